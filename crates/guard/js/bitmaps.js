// A GPU crash blanks the bitmaps that came from canvases. A clone is in the page's memory, where it is safe.

import { is2d, STREAM_END_MS } from './canvas2d.js';
import { events } from './events.js';
import { cancel, later, now, patch, scope } from './platform.js';

/** A canvas that gives bitmaps for this long, with no gap, is a stream, whose next bitmap will be whole again. */
const STREAM_AFTER_MS = 500;

const makeBitmap = scope.createImageBitmap?.bind(scope);
/** When each canvas began to give bitmaps, and when it gave the last. @type {WeakMap<object, number[]>} */
const runs = new WeakMap();
/** @typedef {{ timer: number, copy?: ImageBitmap }} Still */
/** @type {WeakMap<object, Still>} */
const stills = new WeakMap();
/** @type {Set<WeakRef<object>>} */
const renderers = new Set();

/** @param {ImageBitmap} bitmap */
function moveToMemory(bitmap) {
  try {
    const clone = structuredClone(bitmap);
    bitmap.close();
    return clone;
  } catch {
    // It shows a picture from another origin, or is gone already.
    return bitmap;
  }
}

/**
 * What the app is to get for a bitmap that has just been made.
 * @param {ImageBitmap} bitmap @param {object} source
 */
export function secured(bitmap, source) {
  if (!is2d(source)) return bitmap;
  const time = now();
  const [first, last] = runs.get(source) ?? [time, time];
  const since = time - last < STREAM_END_MS ? first : time;
  const safe = time - since < STREAM_AFTER_MS ? moveToMemory(bitmap) : bitmap;
  // The clone's own time is no sign of a stream.
  const cloning = now() - time;
  runs.set(source, [since + cloning, time + cloning]);
  return safe;
}

/** A crash blanks a `bitmaprenderer` canvas too, and raises no event on it. So one that has gone still is copied. */
export function installBitmaps() {
  patch(scope.ImageBitmapRenderingContext?.prototype, 'transferFromImageBitmap', (native) => {
    events.addEventListener('restored', () => {
      for (const entry of renderers) {
        const renderer = entry.deref();
        const copy = renderer && stills.get(renderer)?.copy;
        if (copy) native.call(renderer, structuredClone(copy));
        if (!renderer) renderers.delete(entry);
      }
    });
    return function (bitmap) {
      native.apply(this, arguments);
      const before = stills.get(this);
      if (!before) renderers.add(new WeakRef(this));
      cancel(before?.timer);
      before?.copy?.close();
      /** @type {Still} */
      const still = { timer: bitmap ? later(() => copyCanvas(this.canvas, still), STREAM_END_MS) : 0 };
      stills.set(this, still);
    };
  });
}

/** @param {import('./types.js').Canvas} canvas @param {Still} still */
async function copyCanvas(canvas, still) {
  const bitmap = await makeBitmap(canvas).catch(() => {});
  const copy = bitmap && moveToMemory(bitmap);
  if (copy !== bitmap) still.copy = copy;
}
