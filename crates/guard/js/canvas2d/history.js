// What is known of each 2D canvas: a copy that was taken at its last upload, and the calls since.

import { scope } from '../platform.js';
import { Moment } from './moment.js';

/** @typedef {import('./moment.js').Step} Step */

/**
 * @typedef {object} History
 * @property {any} context
 * @property {any} attributes
 * @property {ImageData} [copy] Its pixels when `steps` began; blank if there is none.
 * @property {Step[]} steps
 * @property {number} weight Counts the steps, and the pictures that they keep alive.
 * @property {boolean} complete Whether `steps` has every call since, with arguments that cannot have changed.
 * @property {boolean} [fragile] A step drew what may move on or be closed: a video, a frame of one, or a bitmap.
 * @property {boolean} [fed] It feeds WebGL or is fed by it, so an inexact healing is better than none.
 * @property {number} reads How often the app has read its pixels, for which the browser may take it off the GPU.
 * @property {number} [timer] Waits to copy it, so that it is complete again.
 * @property {boolean} [lapsed] Its calls are not being kept.
 * @property {boolean} [stirred] It has had a call since that was last looked at.
 * @property {Moment} [moment] What it holds now, if that has been asked for.
 * @property {boolean} [lost] It is lost, and is to be healed.
 * @property {any} [twin] The context that takes its calls meanwhile.
 */

/** A canvas that takes more calls than this between uploads is being redrawn, and is copied once that stops. */
const MOST_STEPS = 4000;
/** @type {WeakMap<object, History>} */
export const histories = new WeakMap();

/** @param {unknown} canvas */
export const is2d = (canvas) => histories.has(/** @type {object} */ (canvas));

/** Whether `steps` is still being added to. @param {History} history */
export const hasRoom = (history) => history.weight <= MOST_STEPS;

/** What a 2D canvas holds now, if its calls can draw that again. @param {object} canvas */
export function momentOf(canvas) {
  const history = histories.get(canvas);
  if (history?.complete && !history.lost) return (history.moment ??= new Moment(history));
}

/**
 * Whether a replay is as good as a copy. It must have nothing to differ by: the page's styles, a font that is on its
 * way, or another rasteriser. And the history must last until the next upload.
 * @param {any} canvas
 */
export function mayGoUncopied(canvas) {
  const history = histories.get(canvas);
  const isSettled = !canvas.isConnected && (scope.document ?? scope).fonts?.status !== 'loading';
  return isSettled && !!history && !history.reads && history.weight < MOST_STEPS / 2;
}
