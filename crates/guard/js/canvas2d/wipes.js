// A crash wipes 2D canvases at once, but tells them only after it has told WebGL. This says when that may have happened.

import { isAlive } from '../../../host/js/context.js';
import { cancel, later } from '../platform.js';
import { R } from '../recorder.js';

/** By this long after a loss, every canvas has been told. */
const NEWS_MS = 1000;

let timer = 0;
/** @type {WeakSet<object>} */
let examined = new WeakSet();

export function noteLoss() {
  cancel(timer);
  examined = new WeakSet();
  timer = later(() => {
    timer = 0;
    examined = new WeakSet();
  }, NEWS_MS);
}

/** @param {boolean} [mayStall] Only asking the GPU shows a crash in the task during which it happened. */
export function mayBeWiped(mayStall) {
  const { session } = R;
  if (timer || !session || session.away) return !!timer;
  return mayStall ? !isAlive(session.api) : session.api.isContextLost();
}

/** True once for each content and loss, since looking for a wipe waits for the GPU. @param {object} moment */
export const isUnexamined = (moment) => !examined.has(moment) && !!examined.add(moment);
