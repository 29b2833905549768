// Carries out the core's moves on a page with more canvases than the browser has contexts.

import { expose } from './exposure.js';
import { IS_CHROMIUM, isElement, later, now, onCanvas } from './platform.js';
import { cover } from './poster.js';
import { advance } from './recovery.js';
import { leave, sessionIn, sessions } from './session.js';
import { letGo, releaseSpare, standIn } from './spare.js';
import { core, mail } from './wasm.js';

/** @typedef {import('./session.js').Session} Session */

const [REST, WAIT, PARK, WAKE] = [0, 1, 2, 3];
const WAIT_MS = 16;
/** Moves are made for this long before the page gets a turn. */
const SLICE_MS = 8;
let scheduled = false;

/** Parks contexts until there is a place for `wanted` more. @param {number} wanted */
export function makeRoom(wanted) {
  leave();
  for (let session; (session = sessionIn(core.victim(wanted)))?.guarding;) park(session);
}

/** @param {Session} session */
function park(session) {
  const { canvas, slot } = session;
  const fresh = letGo(session);
  const url = fresh && isElement(canvas) && onCanvas(canvas, 'toDataURL');
  session.loser?.loseContext();
  if (url) {
    cover(canvas, url);
    core.note_shown(slot, true);
  } else if (isElement(canvas)) {
    showPoster(session);
  }
  scheduleMoves();
}

/** @param {Session} session */
function showPoster(session) {
  const hasFrame = core.note_shown(session.slot, session.store.isWarm);
  if (hasFrame && !session.store.isWarm) {
    // Asked for again by the next move, once the data is in memory.
    session.store.warm().catch(() => core.note_shown(session.slot, true));
    return false;
  }
  const spare = hasFrame && standIn(session, true);
  cover(session.canvas, spare ? onCanvas(spare.canvas, 'toDataURL') : undefined);
  releaseSpare(session);
  return true;
}

export function scheduleMoves(delay = 0) {
  if (!scheduled) later(move, delay);
  scheduled = true;
}

function move() {
  scheduled = false;
  const deadline = now() + SLICE_MS;
  for (let next; (next = core.next_move(now())) !== REST;) {
    const session = sessionIn(mail[0]);
    if (next === WAIT || !session?.guarding) return scheduleMoves(WAIT_MS);
    if (next === PARK) {
      park(session);
    } else if (next === WAKE) {
      session.parked = false;
      core.wake(session.slot, now());
      advance(session);
    } else if (!showPoster(session)) {
      return scheduleMoves(WAIT_MS);
    }
    if (now() > deadline) return scheduleMoves();
  }
}

/** A crash wipes what parked contexts had presented, unless that is a poster. */
export function repaintParked() {
  for (const session of sessions().filter(({ parked, canvas }) => parked && !isElement(canvas))) {
    // After a crash, Chromium reconnects a transferred canvas to its element only if it had a context at the time.
    if (session.shown && IS_CHROMIUM) {
      expose(
        session,
        'the GPU crashed while its transferred canvas was parked, and the browser will not show it again',
      );
    } else core.note_shown(session.slot, false);
  }
  scheduleMoves();
}
