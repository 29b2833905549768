// While a 2D canvas is wiped, a twin that is drawn from its history has its pixels.

import { histories, momentOf } from './history.js';
import { Moment } from './moment.js';
import { noteWipe } from './patterns.js';
import { isBlank, pixelsOf } from './pixels.js';
import { isUnexamined, mayBeWiped } from './wipes.js';

/** @typedef {import('../types.js').Canvas} Canvas */
/** @typedef {import('./history.js').History} History */

/** After this many reads Chromium, by default, has moved a canvas to memory, where no crash reaches it. */
const MOST_GPU_READS = 3;

/** The twin of a canvas that is lost. It is made when first needed, and again if another crash wipes it. @param {History} [history] */
export function twinFor(history) {
  if (!history?.lost) return;
  if (!history.twin || history.twin.isContextLost()) {
    // Its steps may draw the canvas itself.
    history.lost = false;
    history.twin = new Moment(history).draw();
    history.lost = true;
  }
  return history.twin;
}

/** What has a canvas's pixels: its twin while it is lost, and otherwise itself. @param {any} canvas */
export function twinOf(canvas) {
  const history = histories.get(canvas);
  if (history && mayBeWiped()) noticeWipe(history);
  return twinFor(history)?.canvas ?? canvas;
}

/** Takes a canvas to be lost, ahead of its event, if it is blank and should not be. @param {History} history */
function noticeWipe(history) {
  const { canvas } = history.context;
  const moment = momentOf(canvas);
  if (!moment || moment.fragile || !isUnexamined(moment)) return;
  const isEmpty = (/** @type {Canvas} */ source) => isBlank(pixelsOf(source, canvas.width, canvas.height));
  try {
    history.lost = isEmpty(canvas) && !isEmpty(moment.draw(true).canvas);
  } catch {
    // It is empty, or shows a picture from another origin.
  }
  if (history.lost) noteWipe();
}

/** What the app has read, or its twin's pixels if it read a wiped canvas. @param {History} history @param {ImageData} pixels @param {unknown[]} args */
export function wholePixels(history, pixels, args) {
  if (history.attributes?.willReadFrequently) return pixels;
  if (isBlank(pixels) && mayBeWiped(history.reads < MOST_GPU_READS)) noticeWipe(history);
  history.reads++;
  return twinFor(history)?.getImageData(...args) ?? pixels;
}
