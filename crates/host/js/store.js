// Holds what the core retains, outside linear memory. The core decides what is kept, spilled and freed.

import { Deferred, isShared, readTogether } from './deferred.js';

/** Smaller arrays are not worth pooling. */
const POOLED_BYTES = 4096;
/** About as long as from the end of one checkpoint of a painting to the start of the next. */
const POOL_MS = 2500;
/** About this much is read at a time, twice over. A picture counts for half of it. */
const BATCH_BYTES = 32 << 20;
/** How long no part of a batch has been let go of, before the rest is taken to stay. */
const UNSHARE_MS = 1000;
const { setTimeout: later, clearTimeout: cancel } = globalThis;

/** Rounds up by at most an eighth, so that arrays of nearly the same length can be reused. @param {number} length */
function capacityFor(length) {
  const step = length < POOLED_BYTES ? 1 : 2 ** (28 - Math.clz32(length));
  return Math.ceil(length / step) * step;
}

export class Store {
  /** @type {any[]} */
  #values = [];
  /** @type {Map<number, () => Promise<unknown>>} */
  #reloads = new Map();
  /**
   * Freed arrays by capacity. Fresh memory costs twenty times what a copy into used memory does.
   * @type {Map<number, ArrayBufferLike[]>}
   */
  #pool = new Map();
  /** As much of each array as is in a `Blob` already. @type {WeakMap<Uint8Array, Blob>} */
  #spilled = new WeakMap();
  /** @type {Set<number>} */
  #wanted = new Set();
  #paused = false;
  /** @type {any} */
  #unshareTimer;

  /**
   * @param {number} blob
   * @param {unknown} value A function is called for the value at each use. An `ImageBitmap` is closed when freed.
   * @param {() => Promise<unknown>} [reload] Makes the value again, so that it can be dropped while cold.
   *   Its `peek`, if it has one, may give an equal value at once.
   */
  put(blob, value, reload) {
    this.#values[blob] = value;
    if (reload) this.#reloads.set(blob, reload);
  }

  /** Gives `blob` the picture that `other` has. @param {number} blob @param {number} other */
  share(blob, other) {
    this.#values[blob] = this.#values[other];
  }

  /** @param {number} blob */
  get(blob) {
    const value = this.#values[blob];
    if (!(value instanceof Deferred)) return typeof value === 'function' ? value() : value;
    const borrowed = /** @type {{ peek?: () => unknown }} */ (value.base).peek?.();
    if (borrowed) return borrowed;
    this.#values[blob] = value.loadNow();
    return this.#values[blob];
  }

  /**
   * Makes `blob` an array of bytes, which are arbitrary unless `zeroed`.
   * @param {number} blob @param {number} length @param {boolean} [zeroed]
   */
  reserve(blob, length, zeroed) {
    const capacity = capacityFor(length);
    const used = this.#pool.get(capacity)?.pop();
    const bytes = new Uint8Array(used ?? new ArrayBuffer(capacity), 0, length);
    this.#values[blob] = used && zeroed ? bytes.fill(0) : bytes;
    return bytes;
  }

  /**
   * The array that the core has found room in. It is made if that room is at its start.
   * @param {number} blob @param {number} at @param {number} size
   * @returns {Uint8Array}
   */
  room(blob, at, size) {
    return at ? this.#values[blob] : this.reserve(blob, size);
  }

  /** Whether `reserve` would reuse an array. @param {number} length */
  hasSpare(length) {
    return !!this.#pool.get(capacityFor(length))?.length;
  }

  /**
   * Copies `rows` runs of `length` bytes between entries.
   * @param {number} to @param {number} toAt @param {number} toStride
   * @param {number} from @param {number} fromAt @param {number} fromStride
   * @param {number} length @param {number} rows
   */
  copy(to, toAt, toStride, from, fromAt, fromStride, length, rows) {
    let target = this.#values[to];
    let source = this.#values[from];
    this.#spilled.delete(target);
    /** @type {import('./deferred.js').Edit['apply']} */
    const apply = (into, bytes) => copyRows(into, toAt, toStride, bytes, fromAt, fromStride, length, rows);
    if (!(target instanceof Deferred || source instanceof Deferred)) return apply(target, source);
    if (source instanceof Deferred && source.edits.length) {
      source = new Deferred(source.base, [...source.edits]);
    } else {
      const last = fromAt + (rows - 1) * fromStride;
      const range = [Math.min(fromAt, last), Math.max(fromAt, last) + length];
      source =
        source instanceof Deferred
          ? new Deferred(/** @type {Blob} */ (source.base).slice(...range))
          : source.slice(...range);
      fromAt -= range[0];
    }
    if (!(target instanceof Deferred)) target = new Deferred(target);
    this.#values[to] = target;
    target.edits.push({ source, apply });
    // A failure shows when the store is next warmed.
    this.#thaw(to, target).catch(() => {});
  }

  /**
   * @param {number} blob
   * @param {number} [end] An array is only copied this far, and stays in memory until a later call has the rest.
   */
  spill(blob, end = Infinity) {
    const value = this.#values[blob];
    /** @type {Deferred['base'] | undefined} */
    let base = this.#reloads.get(blob);
    if (!base && value instanceof Uint8Array) {
      const start = this.#spilled.get(value) ?? new Blob();
      base = new Blob([start, /** @type {BlobPart} */ (value.subarray(start.size, end))]);
      if (base.size < value.length) return void this.#spilled.set(value, base);
    }
    if (!base || value instanceof Deferred) return;
    value?.close?.();
    if (isShared(value)) this.#unshareSoon();
    this.#values[blob] = new Deferred(base);
  }

  /** @param {number} blob */
  free(blob) {
    const value = this.#values[blob];
    this.#values[blob] = undefined;
    this.#reloads.delete(blob);
    if (value instanceof ImageBitmap && !this.#values.includes(value)) value.close();
    if (isShared(value)) return this.#unshareSoon();
    if (!(value instanceof Uint8Array) || value.length < POOLED_BYTES) return;
    if (!this.#pool.size) later(() => this.#pool.clear(), POOL_MS);
    const capacity = value.buffer.byteLength;
    if (!this.#pool.get(capacity)?.push(value.buffer)) this.#pool.set(capacity, [value.buffer]);
  }

  /** Whether everything is in memory. */
  get isWarm() {
    return !this.#values.some((value) => value instanceof Deferred);
  }

  /** Notes that the first frame after a loss needs this entry. @param {number} blob */
  want(blob) {
    if (this.#values[blob] instanceof Deferred) this.#wanted.add(blob);
  }

  /** Whether all that is wanted is in memory. */
  get isReady() {
    for (const blob of this.#wanted) if (!(this.#values[blob] instanceof Deferred)) this.#wanted.delete(blob);
    return !this.#wanted.size;
  }

  /** Brings what is wanted back into memory. */
  async ready() {
    while (!this.isReady) await Promise.all(this.#thawInBatches([...this.#wanted]));
  }

  /** Brings everything back into memory, what is wanted first, unless `pause` is called meanwhile. */
  async warm() {
    this.#paused = false;
    await this.ready();
    const batches = this.#thawInBatches(this.#values.keys());
    const work = async () => {
      for (let batch; !this.#paused && (batch = batches.next().value);) await batch;
    };
    await Promise.all([work(), work()]);
  }

  /** Leaves the processors to the first frame, until `warm` is called again. */
  pause() {
    this.#paused = true;
  }

  /** Starts to load the next batch of these entries at each step. @param {Iterable<number>} blobs */
  *#thawInBatches(blobs) {
    /** @type {number[]} */
    const batch = [];
    let bytes = 0;
    for (const blob of blobs) {
      const value = this.#values[blob];
      if (!(value instanceof Deferred)) continue;
      batch.push(blob);
      bytes += value.base instanceof Blob ? value.base.size : BATCH_BYTES / 2;
      if (bytes < BATCH_BYTES) continue;
      bytes = 0;
      yield this.#thawTogether(batch.splice(0));
    }
    if (batch.length) yield this.#thawTogether(batch);
  }

  /** @param {number[]} blobs */
  async #thawTogether(blobs) {
    const values = blobs.map((blob) => this.#values[blob]);
    const readings = readTogether(values);
    await Promise.all(values.map((value, index) => this.#thaw(blobs[index], value, readings.get(value))));
    // Some may have been freed meanwhile.
    this.#unshareSoon();
  }

  #unshareSoon() {
    cancel(this.#unshareTimer);
    this.#unshareTimer = later(() => this.#unshare(), UNSHARE_MS);
  }

  /** Copies what is left of a batch out of it, if that is less than half. */
  #unshare() {
    /** @type {Map<ArrayBuffer, number>} */
    const used = new Map();
    for (const { buffer, length } of this.#values.filter(isShared)) used.set(buffer, (used.get(buffer) ?? 0) + length);
    for (const [blob, value] of this.#values.entries()) {
      if (!isShared(value) || 2 * (used.get(value.buffer) ?? 0) >= value.buffer.byteLength) continue;
      const spilled = this.#spilled.get(value);
      this.#values[blob] = value.slice();
      if (spilled) this.#spilled.set(this.#values[blob], spilled);
    }
  }

  /** @param {number} blob @param {Deferred} deferred @param {Promise<Uint8Array>} [reading] */
  #thaw(blob, deferred, reading) {
    deferred.loading ??= Promise.resolve()
      .then(() =>
        deferred.load((value) => {
          if (this.#values[blob] === deferred) this.#values[blob] = value;
          if (deferred.base instanceof Blob && !deferred.edits.length) this.#spilled.set(value, deferred.base);
        }, reading),
      )
      .finally(() => {
        deferred.loading = undefined;
      });
    return deferred.loading;
  }
}

/**
 * @param {Uint8Array} to @param {number} toAt @param {number} toStride
 * @param {Uint8Array} from @param {number} fromAt @param {number} fromStride
 * @param {number} length @param {number} rows
 */
export function copyRows(to, toAt, toStride, from, fromAt, fromStride, length, rows) {
  if (toStride === length && fromStride === length) return to.set(from.subarray(fromAt, fromAt + length * rows), toAt);
  for (let row = 0; row < rows; row++) {
    const start = fromAt + row * fromStride;
    to.set(from.subarray(start, start + length), toAt + row * toStride);
  }
}
