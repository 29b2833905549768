// Takes the browser's lost and restored events before the app can.

import { exposedLoss, exposedReturn } from './exposure.js';
import { makeRoom, repaintParked, scheduleMoves } from './parking.js';
import { isHidden, later, now } from './platform.js';
import { advance, noticeLoss, noticeReturn } from './recovery.js';
import { sessionOf } from './session.js';
import { letGo } from './spare.js';
import { core } from './wasm.js';

/** @typedef {import('./session.js').Session} Session */

/** Each event passes the guard twice: at the window, and at the canvas. @type {WeakSet<Event>} */
const seen = new WeakSet();

/** @param {EventTarget} target */
export function listen(target) {
  for (const type of ['webglcontextlost', 'webglcontextrestored']) target.addEventListener(type, intercept, true);
}

/** @param {Event} event */
function intercept(event) {
  const session = event.isTrusted && !seen.has(event) && sessionOf.get(event.target ?? {});
  if (!session) return;
  seen.add(event);
  const lost = event.type === 'webglcontextlost';
  const { exposure } = session;
  session.announced = lost;
  if (lost) session.statusMessage = /** @type {WebGLContextEvent} */ (event).statusMessage ?? '';
  if (session.observing) return observe(session, lost);
  if (exposure ? (lost ? exposedLoss(session, exposure, event) : exposedReturn(session, exposure)) : !session.guarding)
    return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (exposure) return;
  if (lost) {
    onLost(session);
  } else {
    noticeReturn(session);
    makeRoom(0);
    scheduleMoves();
  }
}

/** @param {Session} session */
function onLost(session) {
  // With no place free, this was an eviction, and asking for the context back would only evict another.
  if (!session.gone && core.victim(0) >= 0) {
    letGo(session);
    core.note_shown(session.slot, false);
  }
  if (!session.gone) repaintParked();
  noticeLoss(session);
  // The browser takes no request for the context until this event is over.
  session.recoveryTimer = later(() => advance(session));
  scheduleMoves();
}

/** @param {Session} session @param {boolean} lost */
function observe(session, lost) {
  const { slot } = session;
  if (lost) {
    core.lose(slot, now(), session.simulated, isHidden());
    if (session.simulated) later(() => session.loser?.restoreContext());
  } else {
    core.returned(slot, now());
    core.rebuilt(slot, now());
    core.revive(slot);
  }
  session.simulated = false;
  session.signal();
}
