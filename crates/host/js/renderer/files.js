// Fetches and decodes files.

/**
 * A value for the store, and the way to make it again once the store has dropped it.
 * @typedef {{ value: any, reload?: () => Promise<unknown> }} Loaded
 */

/**
 * @param {string | Blob} source
 * @param {string} base
 * @returns {Promise<Blob>}
 */
async function download(source, base) {
  if (typeof source !== 'string') return source;
  const response = await fetch(new URL(source, base));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.blob();
}

/**
 * @param {string | Blob} source @param {string} base @param {boolean} refetch
 * @returns {Promise<Loaded>}
 */
export async function loadBytes(source, base, refetch) {
  const load = async () => new Uint8Array(await (await download(source, base)).arrayBuffer());
  const value = await load();
  return { value, reload: refetch ? unchanged(load, (bytes) => bytes.length, value, source) : undefined };
}

/**
 * @param {string | Blob} source @param {string} base @param {boolean} premultiply @param {boolean} refetch
 * @returns {Promise<Loaded>}
 */
export async function loadImage(source, base, premultiply, refetch) {
  // A dropped file is only a reference to the disk, and stops being readable if the user edits or moves it.
  const kept = refetch ? source : new Blob([await (await download(source, base)).arrayBuffer()]);
  const load = async () =>
    createImageBitmap(await download(kept, base), {
      premultiplyAlpha: premultiply ? 'premultiply' : 'none',
      colorSpaceConversion: 'none',
    });
  const value = await load();
  return { value, reload: unchanged(load, ({ width, height }) => `${width}x${height}`, value, source) };
}

/**
 * What is fetched again has to fit the storage that was made for it.
 * @template T
 * @param {() => Promise<T>} load @param {(value: T) => unknown} measure @param {T} first @param {unknown} source
 */
function unchanged(load, measure, first, source) {
  const size = measure(first);
  return async () => {
    const value = await load();
    if (measure(value) !== size) throw new Error(`${source} has changed its size`);
    return value;
  };
}

/**
 * Writes the RGBA texels of a square thumbnail.
 * @param {Loaded} image @param {number} side @param {Uint8Array} into
 */
export function shrink({ value }, side, into) {
  const context = new OffscreenCanvas(side, side).getContext('2d', { willReadFrequently: true });
  context?.drawImage(value, 0, 0, side, side);
  into.set(context?.getImageData(0, 0, side, side).data ?? []);
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const blobOf = (bytes) => new Blob([bytes]);
