// A GPU crash wipes 2D canvases too, and an app that uploads one again would turn a good texture blank.
// So each is healed as a WebGL context is: from a copy that was taken at its last upload, and the calls since.

import { newCanvas, onCanvas, scope } from './platform.js';

/** @typedef {import('./types.js').Canvas} Canvas */
/** @typedef {[name: string, args: unknown[] | undefined, value?: unknown]} Step A call, or else an assignment. */

/**
 * @typedef {object} History
 * @property {any} context
 * @property {Canvas} [copy] Its pixels when `steps` began; blank if there is none.
 * @property {Step[]} steps
 * @property {boolean} complete Whether `steps` has every call since, with arguments that cannot have changed.
 * @property {any} [twin] While it is lost, a context in the page's memory that takes its calls.
 */

/** A canvas that takes more calls than this between uploads is being redrawn, and will heal itself. */
const MOST_STEPS = 4000;
const READS = /^(get|is|measure|create)/;

/** @type {WeakMap<object, History>} */
const histories = new WeakMap();
/** For each prototype of 2D contexts, one that records and inherits from it. @type {Map<object, object>} */
const recorders = new Map();

/** A 2D context whose pixels are in the page's memory, where a crash cannot reach them. @param {number} width @param {number} height @param {PredefinedColorSpace} [colorSpace] */
const safeContext = (width, height, colorSpace) =>
  onCanvas(newCanvas(width, height), 'getContext', '2d', { willReadFrequently: true, colorSpace });

/** @param {Canvas} canvas */
const colorSpaceOf = (canvas) => histories.get(canvas)?.context.getContextAttributes?.().colorSpace;

/**
 * Copies a picture to where it survives a crash.
 * @param {any} source @param {number} width @param {number} height
 * @returns {Canvas}
 */
export function safeCopy(source, width, height) {
  const context = safeContext(width, height, colorSpaceOf(source));
  if (width && height) {
    context.drawImage(source, 0, 0, width, height);
    // Until something is read, the canvas holds a reference to the source and not its pixels.
    context.getImageData(0, 0, 1, 1);
  }
  return context.canvas;
}

/** @param {any} context @param {Step} step */
function take(context, [name, args, value]) {
  try {
    if (args) context[name](...args);
    else context[name] = value;
  } catch {
    // Its source is closed by now.
  }
}

/** The steps that give a new context the drawing state of this one. @param {any} context @returns {Step[]} */
function stateOf(context) {
  const members = Object.getOwnPropertyDescriptors(context.constructor.prototype);
  /** @type {Step[]} */
  const values = Object.keys(members).flatMap((name) => (members[name].set ? [[name, undefined, context[name]]] : []));
  return [...values, ['setTransform', [context.getTransform()]], ['setLineDash', [context.getLineDash()]]];
}

/** @param {History} history */
function replay({ context, copy, steps }) {
  const twin = safeContext(context.canvas.width, context.canvas.height, colorSpaceOf(context.canvas));
  if (copy?.width && copy.height) twin.drawImage(copy, 0, 0);
  for (const step of steps) take(twin, step);
  return twin;
}

/** @param {any} context @param {Step} step */
function note(context, step) {
  const history = histories.get(context);
  if (!history) return;
  const source = /** @type {any} */ (step[1]?.[0]);
  if (history.twin)
    return take(
      history.twin,
      step[0] === 'drawImage' ? ['drawImage', [twinOf(source), ...(step[1] ?? []).slice(1)]] : step,
    );
  if (source?.getContext || source?.data) history.complete = false;
  if (history.steps.push(step) > MOST_STEPS) stopRecording(history);
}

/** @param {History} history */
function stopRecording(history) {
  history.steps = [];
  history.complete = false;
  setRecording(history.context, false);
}

/** @param {any} context @param {boolean} on */
function setRecording(context, on) {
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
          return get.call(histories.get(this)?.twin?.constructor.prototype === base ? histories.get(this)?.twin : this);
        },
        set(next) {
          set.call(this, next);
          note(this, [name, undefined, next]);
        },
      });
    } else if (typeof value === 'function' && name !== 'constructor') {
      const reads = READS.test(name);
      recorder[name] = function (/** @type {unknown[]} */ ...args) {
        const twin = reads && histories.get(this)?.twin;
        if (twin) return twin[name](...args);
        const result = base[name].apply(this, args);
        if (!reads) note(this, [name, args]);
        return result;
      };
    }
  }
  return recorder;
}

/** @param {any} context A new 2D context. @param {any} attributes */
export function watch2d(context, attributes) {
  if (attributes?.willReadFrequently || !scope.WebGLRenderingContext) return;
  const { canvas } = context;
  /** @type {History} */
  const history = { context, steps: [], complete: true };
  histories.set(context, history).set(canvas, history);
  setRecording(context, true);
  canvas.addEventListener(
    'contextlost',
    (/** @type {Event} */ event) => {
      if (!event.isTrusted || !(history.complete || history.copy)) return;
      history.twin ??= replay(history);
      setRecording(context, true);
      if (history.complete) event.stopImmediatePropagation();
    },
    true,
  );
  canvas.addEventListener(
    'contextrestored',
    (/** @type {Event} */ event) => {
      const { twin, complete } = history;
      if (!twin) return;
      history.twin = undefined;
      setRecording(context, false);
      context.reset();
      if (canvas.width && canvas.height) context.drawImage(twin.canvas, 0, 0);
      for (const step of stateOf(twin)) take(context, step);
      restart(history, twin.canvas);
      // An app that hears of the loss takes the canvas to be blank, so it only hears if the healing may be inexact.
      if (complete) event.stopImmediatePropagation();
    },
    true,
  );
}

/** @param {History} history @param {Canvas} [copy] */
function restart(history, copy) {
  Object.assign(history, { copy, steps: copy ? stateOf(history.context) : [], complete: true });
  setRecording(history.context, true);
}

/** Setting a canvas's size clears it. @param {Canvas} canvas */
export function noteResize(canvas) {
  const history = histories.get(canvas);
  if (!history) return;
  restart(history);
  if (history.twin) history.twin = replay(history);
}

/** What has a canvas's pixels: its twin while it is lost, and otherwise itself. @param {any} canvas */
export const twinOf = (canvas) => histories.get(canvas)?.twin?.canvas ?? canvas;

/** @param {Canvas} copy */
const isBlank = (copy) =>
  !copy.width ||
  !copy.height ||
  !onCanvas(copy, 'getContext', '2d').getImageData(0, 0, copy.width, copy.height).data.some(Boolean);

/**
 * A safe copy of a canvas that is being uploaded, which is also what it will be healed from.
 * @param {Canvas} canvas
 * @param {() => boolean} gpuWorks Asked after the copy: the browser wipes a canvas some time before it says so.
 */
export function copyForUpload(canvas, gpuWorks) {
  const history = histories.get(canvas);
  const copy = safeCopy(twinOf(canvas), canvas.width, canvas.height);
  if (!history || history.twin) return copy;
  if (!gpuWorks() && isBlank(copy)) return safeCopy(replay(history).canvas, canvas.width, canvas.height);
  restart(history, copy);
  return copy;
}

/** A canvas that is uploaded every frame is redrawn every frame, so its calls are not worth recording. @param {Canvas} canvas */
export function noteStreaming(canvas) {
  const history = histories.get(canvas);
  if (history?.steps.length && !history.twin) stopRecording(history);
}
