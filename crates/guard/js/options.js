// The guard's settings, and their form as attributes of its script tag.

/** @type {import('../rekindle.js').Options} */
export const options = {};

/** @type {Record<string, (value: any) => boolean>} */
const checks = {
  journalBytes: isAmount,
  residentBytes: isAmount,
  retainedBytes: isAmount,
  deadlineMs: isAmount,
  restoreBudgetMs: isAmount,
  mode: (value) => typeof value === 'function' || ['guard', 'observe', 'off'].includes(value),
  notice: (value) => typeof value === 'boolean' || Object(value) === value,
  overlay: (value) => typeof value === 'boolean',
  dev: (value) => typeof value === 'boolean',
  chaos: isAmount,
  seed: isAmount,
};

/** @param {unknown} value */
function isAmount(value) {
  return typeof value === 'number' && value >= 0;
}

/**
 * Takes all of `changes`, or throws and takes none.
 * @param {import('../rekindle.js').Options} changes
 */
export function setOptions(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (!Object.hasOwn(checks, name))
      throw new TypeError(`rekindle has no option "${name}"; it has ${Object.keys(checks).join(', ')}`);
    if (!checks[name](value)) throw new TypeError(`rekindle's option "${name}" cannot be ${JSON.stringify(value)}`);
  }
  Object.assign(options, changes);
}

/**
 * The options among a script tag's `data-` attributes. Values are JSON or plain words, and an empty one is `true`.
 * @param {DOMStringMap} dataset
 */
export function optionsOf(dataset) {
  /** @param {string} text */
  const parse = (text) => {
    try {
      return JSON.parse(text || 'true');
    } catch {
      return text;
    }
  };
  return Object.keys(checks).flatMap((name) => (name in dataset ? [{ [name]: parse(dataset[name] ?? '') }] : []));
}
