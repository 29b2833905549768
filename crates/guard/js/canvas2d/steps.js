// Adds a call to a canvas's history, with arguments that cannot change.

import { stillOf } from '../images.js';
import { sessionOf } from '../session.js';
import { hasRoom, momentOf } from './history.js';
import { copyOfArgument } from './moment.js';
import { safeCopyOf } from './pixels.js';

/** @typedef {import('./moment.js').Step} Step */
/** @typedef {import('./history.js').History} History */

const PIXELS_PER_STEP = 4096;
/** Image data has to be cloned, so it weighs more. */
const DATA_PIXELS_PER_STEP = 512;

/** Says whether there was room for it. @param {History} history @param {Step} step */
export function keep(history, step) {
  history.moment = undefined;
  if (step[1]?.length) freezeSource(history, step[1]);
  history.weight++;
  return hasRoom(history) && history.steps.push(step) > 0;
}

/** Replaces a call's first argument with what cannot change, where there is such a thing. @param {History} history @param {any[]} args */
function freezeSource(history, args) {
  const [source] = args;
  history.weight += (source?.width * source?.height) / (source?.data ? DATA_PIXELS_PER_STEP : PIXELS_PER_STEP) || 0;
  if (source?.getContext || source?.data) {
    const still = hasRoom(history) && stillOfPixels(source);
    history.complete &&= !!(still || history.lost);
    history.weight += still?.weight ?? 0;
    args[0] = still || source;
  } else {
    args[0] = source?.naturalWidth === undefined ? copyOfArgument(source) : stillOf(source);
  }
  history.fragile ||= !!(source?.close || source?.videoWidth || args[0]?.fragile);
}

/** @param {any} source Image data or a canvas. */
function stillOfPixels(source) {
  if (source.data) return structuredClone(source);
  return isInOutage(source) ? safeCopyOf(source, source.width, source.height).canvas : momentOf(source);
}

/** Whether it is a WebGL canvas that waits for its context. @param {object} source */
export function isInOutage(source) {
  const session = sessionOf.get(source);
  return session?.away && !session.parked;
}
