// A GPU crash wipes 2D canvases too, and an app that uploads one again would turn a good texture blank.
// So each is healed as a WebGL context is: from a copy, and the calls since. These are the events in its life.

import { sessionOf } from '../session.js';
import { hasRoom, histories } from './history.js';
import { Moment, settingsOf, stateOf, take } from './moment.js';
import { noteWipe } from './patterns.js';
import { isBlank, pixelsOf } from './pixels.js';
import { noteUnrepeatable, restart, setRecording } from './recording.js';
import { isInOutage } from './steps.js';
import { twinFor } from './twins.js';

/** @typedef {import('../types.js').Canvas} Canvas */
/** @typedef {import('./history.js').History} History */

/** @param {any} context A new 2D context. */
export function watch2d(context) {
  const { canvas } = context;
  /** @type {History} */
  const history = {
    context,
    attributes: context.getContextAttributes?.(),
    steps: [],
    weight: 0,
    reads: 0,
    complete: true,
  };
  histories.set(context, history).set(canvas, history);
  setRecording(context, true);
  canvas.addEventListener(
    'contextlost',
    (/** @type {Event} */ event) => {
      if (event.isTrusted) noteWipe();
      if (!event.isTrusted || !(history.complete || history.fed)) return;
      history.lost = true;
      setRecording(context, true);
      if (history.complete) event.stopImmediatePropagation();
    },
    true,
  );
  canvas.addEventListener(
    'contextrestored',
    (/** @type {Event} */ event) => {
      const { complete } = history;
      const twin = twinFor(history);
      if (!twin) return;
      history.lost = false;
      setRecording(context, false);
      context.reset();
      const copy = canvas.width && canvas.height ? twin.getImageData(0, 0, canvas.width, canvas.height) : undefined;
      if (copy) context.putImageData(copy, 0, 0);
      const known = complete && hasRoom(history) ? history.steps : undefined;
      for (const step of known ? settingsOf(known) : stateOf(twin, [])) take(context, step);
      restart(history, copy, stateOf(context, known ?? []));
      // An app that hears of the loss takes the canvas to be blank, so it only hears if the healing may be inexact.
      if (complete) event.stopImmediatePropagation();
    },
    true,
  );
}

/** Setting a canvas's size clears it, and its drawing state. @param {Canvas} canvas */
export function noteResize(canvas) {
  const history = histories.get(canvas);
  if (history) restart(history, undefined, []);
}

/** Giving its bitmap away clears a canvas too, but leaves its drawing state. @param {Canvas} canvas */
export function noteEmptied(canvas) {
  const history = histories.get(canvas);
  if (history && !history.lost) restart(history);
}

/**
 * The pixels of a canvas that is being uploaded, which are also what it will be healed from.
 * @param {Canvas} canvas
 * @param {() => boolean} gpuWorks Asked after the copy: the browser wipes a canvas some time before it says so.
 */
export function pixelsForUpload(canvas, gpuWorks) {
  const { width, height } = canvas;
  const history = histories.get(canvas);
  const pixels = pixelsOf(canvas, width, height);
  if (!history || history.lost) return pixels;
  history.fed = true;
  if (isBlank(pixels) && !gpuWorks()) return new Moment(history).draw(true).getImageData(0, 0, width, height);
  restart(history, pixels);
  return pixels;
}

/** A canvas is uploaded with no copy. If its calls are too many to keep, it is copied once that stops. @param {Canvas} canvas */
export function noteUncopied(canvas) {
  const history = histories.get(canvas);
  if (history) history.fed = true;
  if (history?.complete === false) noteUnrepeatable(canvas);
}

/** A WebGL canvas's frame is copied for a replay only in an outage, when a wipe may be due. @param {Canvas} canvas @param {any} source */
export function noteDrawn(canvas, source) {
  if (sessionOf.has(source) && !isInOutage(source)) noteUnrepeatable(canvas);
}
