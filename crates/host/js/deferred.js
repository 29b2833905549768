// A value of the store that is not in memory, and how it comes back.

/** @typedef {{ source: Deferred | Uint8Array, apply: (target: Uint8Array, source: Uint8Array) => void }} Edit */

/** Where a value is, with the copies into it that wait for it. */
export class Deferred {
  /**
   * @param {Blob | Uint8Array | (() => Promise<unknown>)} base
   * @param {Edit[]} edits
   */
  constructor(base, edits = []) {
    this.base = base;
    this.edits = edits;
    /** @type {Promise<void> | undefined} */
    this.loading = undefined;
  }

  /**
   * @param {(value: any) => void} take Called in the same turn as the last edit, so that none can be missed.
   * @param {Promise<Uint8Array>} [reading] The bytes of `base`, if they are being read with others.
   */
  async load(take, reading) {
    const { base } = this;
    /** @type {any} */
    const value =
      typeof base === 'function'
        ? await base()
        : base instanceof Blob
          ? ((await reading) ?? new Uint8Array(await base.arrayBuffer()))
          : base.slice();
    for (const { source, apply } of this.edits) {
      if (source instanceof Deferred) await source.load((bytes) => apply(value, bytes));
      else apply(value, source);
    }
    take(value);
  }

  /**
   * Blocks. Only a read of content in the first moments of an outage comes to this.
   * @returns {Uint8Array}
   */
  loadNow() {
    const { base } = this;
    if (typeof base === 'function') throw new Error('an image was needed before it was decoded again');
    const value = base instanceof Blob ? readNow(base) : base.slice();
    for (const { source, apply } of this.edits) apply(value, source instanceof Deferred ? source.loadNow() : source);
    return value;
  }
}

/** @type {WeakSet<object>} */
const sharedBuffers = new WeakSet();

/** Whether a value is a part of what was read together, and so holds all of that. @param {any} value */
export const isShared = (value) => sharedBuffers.has(value?.buffer);

/**
 * Starts one read for the `Blob`s of values that are about to be loaded. In Chromium each read costs the thread as
 * much again as a few MiB of its data do.
 * @param {Deferred[]} values
 * @returns {Map<Deferred, Promise<Uint8Array>>} The bytes of each that takes part.
 */
export function readTogether(values) {
  const readings = new Map();
  const waiting = values.filter(({ base, loading }) => base instanceof Blob && !loading);
  if (waiting.length < 2) return readings;
  const parts = waiting.map(({ base }) => /** @type {Blob} */ (base));
  const read = new Blob(parts).arrayBuffer();
  let end = 0;
  for (const [index, { size }] of parts.entries()) {
    const start = end;
    end += size;
    const reading = read.then((buffer) => {
      sharedBuffers.add(buffer);
      return new Uint8Array(buffer, start, size);
    });
    readings.set(waiting[index], reading);
  }
  return readings;
}

/** @param {Blob} blob */
function readNow(blob) {
  const url = URL.createObjectURL(blob);
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  // A blocking request can only give text; this encoding keeps each byte in the low half of a character.
  request.overrideMimeType('text/plain; charset=x-user-defined');
  request.send();
  URL.revokeObjectURL(url);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
}
