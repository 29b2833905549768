// Hears a 2D canvas's calls. When they are too many or cannot be repeated, it waits for a pause and takes a copy.

import { cancel, later } from '../platform.js';
import { hasRoom, histories } from './history.js';
import { stateOf, take } from './moment.js';
import { wholeStyle } from './patterns.js';
import { isBlank, pixelsOf } from './pixels.js';
import { keep } from './steps.js';
import { twinFor, wholePixels } from './twins.js';
import { noteLoss } from './wipes.js';

/** @typedef {import('../types.js').Canvas} Canvas */
/** @typedef {import('./moment.js').Step} Step */
/** @typedef {import('./history.js').History} History */

/** A canvas that has been still for this long is no longer a stream of pictures. */
export const STREAM_END_MS = 300;
const READS = /^(get|is|measure|create)/;
/** For each prototype of 2D contexts, one that records and inherits from it. @type {Map<object, object>} */
const recorders = new Map();
/** Those that are waiting to be copied, since they show what no replay could. @type {Set<History>} */
const unrepeatable = new Set();

/** @param {any} context @param {boolean} on */
export function setRecording(context, on) {
  const base = context.constructor.prototype;
  if (on && !recorders.has(base)) recorders.set(base, recorderOf(base));
  Object.setPrototypeOf(context, on ? (recorders.get(base) ?? base) : base);
}

/** @param {any} base */
function recorderOf(base) {
  const recorder = Object.create(base);
  for (const [name, { value, get, set }] of Object.entries(Object.getOwnPropertyDescriptors(base))) {
    if (get && set) {
      Object.defineProperty(recorder, name, {
        enumerable: true,
        get() {
          const twin = twinFor(histories.get(this));
          return twin && name in twin ? twin[name] : get.call(this);
        },
        set(next) {
          set.call(this, wholeStyle(this, next));
          note(this, [name, undefined, next]);
        },
      });
    } else if (typeof value === 'function' && name !== 'constructor') {
      const reads = READS.test(name);
      recorder[name] = function (/** @type {unknown[]} */ ...args) {
        const history = reads ? histories.get(this) : undefined;
        const twin = twinFor(history);
        if (twin) return twin[name](...args);
        const result = base[name].apply(this, args);
        if (!reads) note(this, [name, args]);
        return history && name === 'getImageData' ? wholePixels(history, result, args) : result;
      };
    }
  }
  return recorder;
}

/** @param {any} context @param {Step} step */
function note(context, step) {
  const history = histories.get(context);
  if (!history) return;
  history.stirred = true;
  if (history.lost) {
    take(twinFor(history), step);
    return void keep(history, step);
  }
  if (history.lapsed) setRecording(context, false);
  else if (!keep(history, step) || !(history.complete || history.fed)) stopRecording(history);
  if ((history.fragile || !history.complete) && !history.timer) copyWhenStill(history, 0);
}

/** @param {History} history */
function stopRecording(history) {
  history.steps = stateOf(history.context, []);
  history.complete = false;
  history.lapsed = true;
  setRecording(history.context, false);
}

/** Keeps the calls from here on, though some are missing before them. @param {History} history */
function resumeRecording(history) {
  if (!history.lapsed) return;
  const steps = stateOf(history.context, []);
  Object.assign(history, { steps, weight: steps.length, lapsed: false });
  setRecording(history.context, true);
}

/** A crash is announced to WebGL first, and what a 2D canvas is given until its own turn would be lost. */
export function expectWipes() {
  noteLoss();
  unrepeatable.forEach(resumeRecording);
}

/**
 * Starts again from `copy`.
 * @param {History} history @param {ImageData} [copy] @param {Step[]} steps Those that give the drawing state.
 */
export function restart(history, copy, steps = stateOf(history.context, hasRoom(history) ? history.steps : [])) {
  Object.assign(history, { copy, steps, weight: steps.length, complete: true, fragile: false, lapsed: false });
  cancel(history.timer);
  unrepeatable.delete(history);
  history.timer = history.moment = history.twin = undefined;
  setRecording(history.context, true);
}

/** A canvas has been given what no replay could, such as a WebGL canvas's frame. @param {Canvas} canvas */
export function noteUnrepeatable(canvas) {
  const history = histories.get(canvas);
  if (!history || history.lost) return;
  history.fed = true;
  if (!history.lapsed) stopRecording(history);
  cancel(history.timer);
  history.timer = later(() => takeCopy(history), STREAM_END_MS);
  unrepeatable.add(history);
}

/** Listens for a call now and then, which costs less than hearing them all. @param {History} history @param {number} wait */
function copyWhenStill(history, wait) {
  history.timer = later(() => {
    history.stirred = false;
    setRecording(history.context, true);
    const look = () => (history.stirred ? copyWhenStill(history, STREAM_END_MS) : takeCopy(history));
    history.timer = later(look, STREAM_END_MS);
  }, wait);
}

/** @param {History} history */
function takeCopy(history) {
  const { canvas } = history.context;
  history.timer = undefined;
  const wasUnrepeatable = unrepeatable.delete(history);
  try {
    const pixels = !history.lost && pixelsOf(canvas, canvas.width, canvas.height);
    // A blank one may be the work of a crash that has not been announced yet.
    if (pixels && !isBlank(pixels)) restart(history, pixels);
    else if (wasUnrepeatable) resumeRecording(history);
  } catch {
    // It is empty, or shows a picture from another origin.
  }
}
