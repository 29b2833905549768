// A GPU crash blanks the bitmaps and patterns that came from canvases. A copy in the page's memory is safe.

import { is2d, momentOf } from './canvas2d/history.js';
import { safeCopyOf } from './canvas2d/pixels.js';
import { STREAM_END_MS } from './canvas2d/recording.js';
import { events } from './events.js';
import { cancel, later, now, patch, scope } from './platform.js';

/** What has been copied for this long, with no gap, is a stream, whose next picture will be whole again. */
const STREAM_AFTER_MS = 500;
/** Of a stream's bitmaps, no more than its last few can be meant to be kept. */
const MOST_WAITING = 32;

const makeBitmap = scope.createImageBitmap?.bind(scope);
/** When each run of copies began, and when it had its last. @type {WeakMap<object, number[]>} */
const runs = new WeakMap();
/** Each canvas's bitmaps that are to be copied once it is still. @type {WeakMap<object, { timer: number, bitmaps: WeakRef<ImageBitmap>[] }>} */
const waiting = new WeakMap();
/** Their copies, and how many losses there had been by then. @type {WeakMap<object, { copy: ImageBitmap, losses: number }>} */
const copies = new WeakMap();
let losses = 0;
/** @typedef {{ timer: number, copy?: ImageBitmap }} Still */
/** @type {WeakMap<object, Still>} */
const stills = new WeakMap();
/** @type {Set<WeakRef<object>>} */
const renderers = new Set();

/** Nothing, if it shows a picture from another origin or is gone already. @param {ImageBitmap} [bitmap] */
function copyOf(bitmap) {
  try {
    return bitmap?.width ? structuredClone(bitmap) : undefined;
  } catch {}
}

/** @param {ImageBitmap} bitmap */
function moveToMemory(bitmap) {
  const copy = copyOf(bitmap);
  if (copy) bitmap.close();
  return copy;
}

/**
 * What `copy` gives, unless it is called for `key` in a stream, whose every frame would then wait for the GPU.
 * @template T
 * @param {object} key @param {() => T} copy
 */
function unlessStreaming(key, copy) {
  const time = now();
  const [first, last] = runs.get(key) ?? [time, time];
  const since = time - last < STREAM_END_MS ? first : time;
  const made = time - since < STREAM_AFTER_MS ? copy() : undefined;
  // The copy's own time is no sign of a stream.
  const copying = now() - time;
  runs.set(key, [since + copying, time + copying]);
  return made;
}

/**
 * What the app is to get for a bitmap that has just been made of a canvas.
 * @param {ImageBitmap} bitmap @param {object} canvas
 */
export function secured(bitmap, canvas) {
  const moved = is2d(canvas) && unlessStreaming(canvas, () => moveToMemory(bitmap));
  if (moved) return moved;
  // Most are shown or closed at once, so only those that are left are copied.
  const before = waiting.get(canvas);
  cancel(before?.timer);
  const bitmaps = [...(before?.bitmaps ?? []), new WeakRef(bitmap)].slice(-MOST_WAITING);
  const copyAll = () => {
    for (const left of bitmaps.splice(0).flatMap((entry) => entry.deref() ?? [])) {
      const copy = copyOf(left);
      if (copy) copies.set(left, { copy, losses });
    }
  };
  waiting.set(canvas, { bitmaps, timer: later(copyAll, STREAM_END_MS) });
  return bitmap;
}

/** The copy of a bitmap that a loss may have blanked. Any other value is itself. @param {any} source */
export function wholeBitmap(source) {
  const kept = copies.get(source);
  return kept && kept.losses < losses && source.width ? kept.copy : source;
}

/**
 * A way to get what a pattern's canvas holds now, whatever becomes of the GPU.
 * @param {object} context @param {any} canvas
 * @returns {import('./canvas2d/patterns.js').Recipe['source'] | undefined}
 */
export function patternSource(context, canvas) {
  const moment = momentOf(canvas);
  if (moment && !moment.fragile) return (withoutGpu) => moment.canvas(withoutGpu);
  const copy = unlessStreaming(context, () => safeCopyOf(canvas, canvas.width, canvas.height).canvas);
  return copy && (() => copy);
}

/** A crash blanks a `bitmaprenderer` canvas too, and raises no event on it. So one that has gone still is copied. */
export function installBitmaps() {
  events.addEventListener('lost', () => losses++);
  patch(scope.ImageBitmapRenderingContext?.prototype, 'transferFromImageBitmap', (native) => {
    events.addEventListener('restored', () => {
      for (const entry of renderers) {
        const renderer = entry.deref();
        const copy = renderer && stills.get(renderer)?.copy;
        if (copy) native.call(renderer, structuredClone(copy));
        if (!renderer) renderers.delete(entry);
      }
    });
    return function (...args) {
      const [bitmap] = args;
      native.apply(this, args.map(wholeBitmap));
      bitmap?.close();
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
  still.copy = bitmap && moveToMemory(bitmap);
}
