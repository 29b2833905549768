// Questions and reads.

import { Check, GetBufferSubData, HEAP, PIXEL_BUFFER, ReadPixels } from '../../../host/js/calls.generated.js';
import { cellOf, prepare, stub } from '../current.js';
import { handleOf, realOf } from '../handles.js';
import { flush, R, record, size } from '../recorder.js';
import { noticeLoss } from '../recovery.js';
import { spareOf } from '../spare.js';
import { ask, keepErrors } from './ask.js';

const FRAMEBUFFER_UNSUPPORTED = 0x8cdd;
const CONTEXT_LOST_WEBGL = 0x9242;
const COMPLETION_STATUS = 0x91b1;
const GPU_DISJOINT = 0x8fbb;
const SYNC_STATUS = 0x9114;
const SIGNALED = 0x9119;
const ALREADY_SIGNALED = 0x911a;
const QUERY_RESULT = 0x8866;
const QUERY_RESULT_AVAILABLE = 0x8867;
const ANY_SAMPLES_TARGETS = [0x8c2f, 0x8d6a];

/** @typedef {import('../session.js').Session} Session */

/** These have falsy answers too often to check each with a stall. The browser answers them without the GPU process. */
const TRUSTED =
  /^(is|getVertexAttrib|getAttribLocation|getQuery|getSync|clientWait|waitSync|getFramebufferAtt|validate|invalidate|finish)|InfoLog$/;

/**
 * The stub for a method that the model need not know about.
 * @param {string} name
 */
export function query(name) {
  const trusted = TRUSTED.test(name);
  return stub((args, _, session) => askPlainly(session, name, args, trusted));
}

/** @param {Session} session @param {string} name @param {unknown[]} args @param {boolean} [trusted] */
function askPlainly(session, name, args, trusted) {
  /** @param {any} answer */
  const isSuspect = (answer) =>
    name === 'getParameter'
      ? answer === 0
      : !answer
        ? args[1] !== COMPLETION_STATUS
        : answer === FRAMEBUFFER_UNSUPPORTED;
  return handleOf(
    ask(session, (gl) => (name in gl ? gl[name](...args.map(realOf)) : null), trusted ? undefined : isSuspect),
  );
}

/**
 * Whether a fence or query belongs to a context that is gone. Its work is done by a restore, so it counts as finished.
 * @param {Session} session @param {unknown} handle
 */
function isFromBefore(session, handle) {
  if (session.api.isContextLost()) noticeLoss(session);
  const cell = cellOf(handle);
  return (
    cell.id > 0 && !cell.deleted && (cell.generation !== session.generation || (session.away && !spareOf(session)))
  );
}

/** @param {Session} session @param {string} name @param {any[]} args @param {number} op @param {number[]} words */
function read(session, name, args, op, words) {
  // After a restore, content may be stale; the app is then told of the loss before it can take that for data.
  const question = (/** @type {any} */ gl) => {
    if (session.generation && session.enter()) {
      record(op, words);
      flush();
    }
    gl[name](...args);
  };
  ask(session, question, () => true, true);
}

/** @type {import('../types.js').Stubs} */
export const queryStubs = {
  isContextLost: stub(() => false),
  getError: stub((_, __, session) => {
    keepErrors(session);
    if (!session.guarding) return session.api.getError() || CONTEXT_LOST_WEBGL;
    record(Check, [0, 0]);
    return session.executor.foreignErrors.shift() ?? 0;
  }),
  getParameter: stub((args, _, session) => {
    const answer = askPlainly(session, 'getParameter', args);
    if (args[0] !== GPU_DISJOINT || answer === null) return answer;
    const { disjoint } = session;
    session.disjoint = false;
    return answer || disjoint;
  }),
  getSyncParameter: stub((args, _, session) =>
    args[1] === SYNC_STATUS && isFromBefore(session, args[0])
      ? SIGNALED
      : askPlainly(session, 'getSyncParameter', args, true),
  ),
  clientWaitSync: stub((args, _, session) =>
    isFromBefore(session, args[0]) ? ALREADY_SIGNALED : askPlainly(session, 'clientWaitSync', args, true),
  ),
  getQueryParameter: stub((args, _, session) => {
    const [handle, name] = args;
    const { notes } = cellOf(handle);
    if (notes && (name === QUERY_RESULT || name === QUERY_RESULT_AVAILABLE) && isFromBefore(session, handle)) {
      // Of a result that was never read, "something was visible" is the one that hides nothing.
      return name === QUERY_RESULT_AVAILABLE || (notes.result ?? Number(ANY_SAMPLES_TARGETS.includes(notes.target)));
    }
    const answer = askPlainly(session, 'getQueryParameter', args, true);
    if (notes && name === QUERY_RESULT_AVAILABLE && answer)
      notes.result = askPlainly(session, 'getQueryParameter', [handle, QUERY_RESULT], true);
    return answer;
  }),
  readPixels: stub((args, call, session) => {
    const [x, y, width, height, format, scalar, into] = args;
    if (!session.webgl2 || into === null || typeof into === 'object')
      return read(session, 'readPixels', args, ReadPixels, [0, 0, 0, 0, 0, 0, HEAP, 0]);
    if (R.careful) prepare(false, false);
    call(...args);
    record(ReadPixels, [x, y, width, height, format, scalar, PIXEL_BUFFER, size(into)]);
  }),
  getBufferSubData: stub((args, _, session) =>
    read(session, 'getBufferSubData', args, GetBufferSubData, [args[0], 0, HEAP, 0, 0]),
  ),
};
