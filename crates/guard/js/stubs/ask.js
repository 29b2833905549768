// Gets a question answered by a context that works, whatever has become of the app's.

import { Check } from '../../../host/js/calls.generated.js';
import { isAlive } from '../../../host/js/context.js';
import { CONTEXT_LOST_WEBGL } from '../../../host/js/executor.js';
import { prepare } from '../current.js';
import { expose } from '../exposure.js';
import { flush, R, record } from '../recorder.js';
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
    session.justRefused = false;
    const answer = question(gl);
    const suspect = isSuspect?.(answer);
    if (suspect && answer === null && isRefused(session, question)) return answer;
    if (suspect ? isAlive(gl) : !gl.isContextLost()) return answer;
    if (session.away) releaseSpare(session);
    else noticeLoss(session);
  }
  return question(session.api);
}

/**
 * Whether a question that got `null` is an invalid one, which the browser can tell without the GPU process. Its error
 * is kept, since the journal has no questions and a replay would not raise it.
 * @param {import('../session.js').Session} session @param {(gl: any) => unknown} question
 */
function isRefused(session, question) {
  const { executor } = session;
  const error = executor.drainErrors(true, 1);
  if (!error || error === CONTEXT_LOST_WEBGL) return false;
  // The error may be an earlier call's, but then the question would not raise it again.
  question(executor.gl);
  if (executor.drainErrors(true, 1) !== error) {
    executor.drainErrors(true);
    return false;
  }
  flush();
  return (session.justRefused = true);
}

/**
 * What `getError` is to give.
 * @param {import('../session.js').Session} session
 */
export function takeError(session) {
  const isKept = session.justRefused && !R.p;
  // An error that is both kept and pending has to count once, so then all are fetched.
  const most = () => (session.executor.foreignErrors.length || session.away ? undefined : 1);
  if (!isKept && canAsk(session)) ask(session, () => session.executor.drainErrors(true, most()));
  if (!session.guarding) return session.api.getError() || CONTEXT_LOST_WEBGL;
  record(Check, [0, 0]);
  return session.executor.foreignErrors.shift() ?? 0;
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
 * @param {() => void} repeat Makes a rejected call again. The journal cannot hold it, so no replay would.
 */
export function keepErrors(session, repeat) {
  if (!canAsk(session)) return;
  ask(session, () => {
    repeat();
    session.executor.drainErrors(true);
  });
}
