// Gets a question answered by a context that works, whatever has become of the app's.

import { isAlive } from '../../../host/js/context.js';
import { prepare } from '../current.js';
import { expose } from '../exposure.js';
import { R } from '../recorder.js';
import { noticeLoss } from '../recovery.js';
import { releaseSpare, standIn } from '../spare.js';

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
    if (suspect && (answer === null || answer === undefined)) session.executor.drainErrors(true);
    if (suspect ? isAlive(gl) : !gl.isContextLost()) return answer;
    if (session.away) releaseSpare(session);
    else noticeLoss(session);
  }
  return question(session.api);
}

/**
 * For a call that WebGL rejects and that the journal cannot hold: has its error raised where a loss cannot take it.
 * @param {import('../session.js').Session} session @param {() => void} repeat Makes the call again.
 */
export function keepError(session, repeat) {
  const { executor } = session;
  if (session.parked) return;
  ask(session, () => {
    repeat();
    executor.drainErrors(true);
  });
}
