// Starts the core, and carries values to and from it.

import moduleText from 'rekindle:wasm';

/** @type {import('./types.js').Core} */
export const core = /** @type {any} */ ({});
/** @type {WebAssembly.Memory} */
export let memory;
/** The core's few words for arguments and results. */
export let mail = new Uint32Array();

/** Undoes `as_text` of the build, in place. @param {string} text */
function fromText(text) {
  const [firstDigit, lastDigit, digits] = [32, 124, 93];
  const bytes = new TextEncoder().encode(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const high = bytes[at] > lastDigit ? bytes[at++] - lastDigit : 0;
    bytes[length++] = high * digits + bytes[at] - firstDigit;
  }
  return bytes.subarray(0, length);
}

/**
 * Throws if the page's policy forbids WebAssembly.
 * @param {() => void} onGrow Linear memory has moved, and views of it have to be made again.
 * @param {(error: unknown) => void} onTrap The core is broken. From now on each of its functions returns zero.
 */
export function startCore(onGrow, onTrap) {
  const { exports } = /** @type {any} */ (new WebAssembly.Instance(new WebAssembly.Module(fromText(moduleText))));
  memory = exports.memory;
  let broken = false;
  for (const [name, run] of Object.entries(exports)) {
    /** @type {any} */ (core)[name] = (/** @type {unknown[]} */ ...args) => {
      try {
        return broken ? 0 : run(...args);
      } catch (error) {
        broken = true;
        onTrap(error);
        return 0;
      } finally {
        if (!mail.length) {
          mail = new Uint32Array(memory.buffer, exports.mailbox(), 32);
          onGrow();
        }
      }
    };
  }
  core.inbox();
}

/** The text that the core has just posted. */
export const postedText = () => new TextDecoder().decode(new Uint8Array(memory.buffer, mail[0], mail[1]));
