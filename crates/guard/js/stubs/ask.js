// Gets a question answered by a context that works, whatever has become of the app's.

import { isAlive } from '../../../host/js/context.js';
import { prepare } from '../current.js';
import { expose } from '../exposure.js';
import { R } from '../recorder.js';
import { noticeLoss } from '../recovery.js';
import { releaseSpare, spareOf, standIn } from '../spare.js';

/** A spare can be lost in its turn, but not for ever. */
const TRIES = 4;

/**
 * @template T
 * @param {import('../session.js').Session} session
 * @param {(gl: any) => T} question Gets the browser's own methods, and those of the extensions.
 * @param {(answer: T) => unknown} [isSuspect] Whether a context that has crashed, and not yet said so, would answer so.
 * @param {boolean} [needsContent]
 * @returns {T}
 */
export function ask(session, question, isSuspect, needsContent = false) {
  for (let tries = 0; session.guarding; tries++) {
    if (tries === TRIES || (session.away && !standIn(session, needsContent))) {
      expose(session, 'it needed an answer from WebGL while the browser would give no context');
      break;
    }
    if (R.careful) prepare(false, false);
    const { gl } = session.executor;
    const answer = question(gl);
    const suspect = isSuspect?.(answer);
    // The journal has no questions, so a replay would not raise the error of one that failed.
    if (suspect && answer === null) session.executor.drainErrors(true);
    if (suspect ? isAlive(gl) : !gl.isContextLost()) return answer;
    if (session.away) releaseSpare(session);
    else noticeLoss(session);
  }
  return question(session.api);
}

/**
 * Whether a context is at hand for a question that can go unasked. Building a parked one's objects would cost too much.
 * @param {import('../session.js').Session} session
 */
export function canAsk(session) {
  if (session.api.isContextLost()) noticeLoss(session);
  return !session.away || !!(session.parked ? spareOf(session) : standIn(session, false));
}

/**
 * Moves WebGL's errors to where a loss cannot take them. With no context to be had, there are none to move.
 * @param {import('../session.js').Session} session
 * @param {() => void} [repeat] Makes a rejected call again. The journal cannot hold it, so no replay would.
 */
export function keepErrors(session, repeat) {
  if (!canAsk(session)) return;
  ask(session, () => {
    repeat?.();
    session.executor.drainErrors(true);
  });
}
