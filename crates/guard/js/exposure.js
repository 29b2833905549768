// Lets the app see a loss: one that it asked for, or one that can no longer be hidden.

import { profile } from '../../host/js/context.js';
import { warn } from './events.js';
import { holdFrames } from './frames.js';
import { cancel, later } from './platform.js';
import { uncover } from './poster.js';
import { flush, R } from './recorder.js';
import { releaseSpare } from './spare.js';
import { core } from './wasm.js';

/** @typedef {import('./session.js').Session} Session */

/**
 * @typedef {object} Exposure
 * @property {boolean} wanted The context is to come back if the app cancels the event.
 * @property {Event} [event] The event that the app was given.
 * @property {boolean} [swallowNext] The next lost event is of the guard's making.
 */

const ASK_EVERY_MS = 2000;

/**
 * Stops guarding, frees what was kept, and has the app told that its context is lost.
 * @param {Session} session
 * @param {string} [reason] Why recovery cannot work. Without one, the app has asked for this.
 */
export function expose(session, reason) {
  if (!session.guarding) return;
  session.guarding = false;
  if (R.session === session) flush();
  session.reason = reason;
  if (reason) {
    session.lastReport = { objects: session.report().objects };
    warn(`the app is told that its context is lost, because ${reason}.`);
  }
  core.stop(session.slot, !reason);
  session.signal();
  cancel(session.recoveryTimer);
  session.gone = true;
  releaseSpare(session);
  session.parked = session.away = false;
  session.real = session.gl;
  session.reset([]);
  session.load();
  holdFrames(session, 'back');
  uncover(session.canvas);
  const exposure = (session.exposure = { wanted: !!reason });
  if (!session.api.isContextLost()) {
    session.announced = false;
    session.loser?.loseContext();
  } else if (session.announced) {
    // The browser's own event was hidden, and will not come again.
    later(() => {
      const event = new WebGLContextEvent('webglcontextlost', {
        cancelable: true,
        statusMessage: session.statusMessage,
      });
      session.canvas.dispatchEvent(event);
      told(session, exposure, event);
    });
  }
}

/** @param {Session} session @param {Exposure} exposure @param {Event} event */
function told(session, exposure, event) {
  exposure.event = event;
  const ask = () => {
    if (session.exposure !== exposure || !event.defaultPrevented) return;
    session.loser?.restoreContext();
    later(ask, ASK_EVERY_MS);
  };
  if (exposure.wanted) later(ask);
}

/**
 * The browser's lost event, for a session that is exposed. Says whether the app is to get it.
 * @param {Session} session @param {Exposure} exposure @param {Event} event
 */
export function exposedLoss(session, exposure, event) {
  if (exposure.swallowNext) return (exposure.swallowNext = false);
  told(session, exposure, event);
  return true;
}

/**
 * The browser's restored event, for a session that is exposed. Says whether the app is to get it.
 * @param {Session} session @param {Exposure} exposure
 */
export function exposedReturn(session, exposure) {
  const { event, wanted } = exposure;
  // The guard cancelled the browser's event, so the browser does not know that the app wants no context.
  if (!event?.isTrusted && !(event?.defaultPrevented && wanted)) {
    exposure.swallowNext = true;
    session.loser?.loseContext();
    return false;
  }
  session.exposure = session.unfollowed = session.reason = session.lastReport = undefined;
  session.gone = session.announced = false;
  session.extensions.clear();
  session.reset(profile(session.api));
  session.guarding = true;
  core.revive(session.slot);
  session.signal();
  return true;
}

/**
 * The guard has failed. A working context carries on without it.
 * @param {Session} session @param {unknown} error
 */
export function fault(session, error) {
  const reason = `the guard failed (${error})`;
  if (session.away || core.is_careful(session.slot)) return expose(session, reason);
  session.guarding = false;
  session.reason = reason;
  session.load();
  warn(`${reason}, so calls now pass straight through. Please report this.`);
}
