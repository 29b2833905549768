// Questions and reads.

import { GetBufferSubData, HEAP, KINDS, PIXEL_BUFFER, ReadPixels } from '../../../host/js/calls.generated.js';
import { SIGNALED, SYNC_STATUS } from '../../../host/js/executor.js';
import { cellOf, prepare, stub } from '../current.js';
import { handleOf, realOf } from '../handles.js';
import { later } from '../platform.js';
import { flush, R, record, size } from '../recorder.js';
import { noticeLoss } from '../recovery.js';
import { spareOf } from '../spare.js';
import { ask, takeError } from './ask.js';
import { recall } from './recall.js';

const GPU_DISJOINT = 0x8fbb;
const COMPLETION_STATUS = 0x91b1;
const DELETE_STATUS = 0x8b80;
const ALREADY_SIGNALED = 0x911a;
const QUERY_RESULT = 0x8866;
const QUERY_RESULT_AVAILABLE = 0x8867;
const ANY_SAMPLES_TARGETS = [0x8c2f, 0x8d6a];

/** @typedef {import('../session.js').Session} Session */

/** Questions that the browser answers without the GPU process, or whose wrong answer does no harm. */
const TRUSTED = /^(isEnabled|getQuery|getSync|clientWait|wait|validate|invalidate|finish)|InfoLog$|Offset$/;
/** The same for a last argument. */
const TRUSTED_NAMES = [
  GPU_DISJOINT,
  COMPLETION_STATUS,
  DELETE_STATUS,
  // Settings of a vertex attribute.
  ...[0x8622, 0x8624, 0x886a, 0x889f, 0x88fd],
  // Settings for unpacking and packing.
  ...[0x9240, 0x9241, 0xcf2, 0xcf3, 0xcf4, 0x806d, 0x806e, 0xd03, 0xd04],
];
/** `IMPLEMENTATION_COLOR_READ_TYPE` and `_FORMAT`, the only parameters that a crash turns to `null`. */
const READ_FORM = [0x8b9a, 0x8b9b];
/** What a GPU process that is gone answers, as text: zeros, no index, an unsupported framebuffer, or an empty version. */
const BLANK = /^(null|0|false|,)*$|^(-1|4294967295|36061$)|\(\)$/;

/** Making text of a WebGL object takes longer than asking for it, and only a list can be blank. @param {any} answer */
const isBlank = (answer) => (Object(answer) !== answer || answer.length >= 0) && BLANK.test(`${answer}`);

/**
 * The stub for a method that the model need not know about.
 * @param {string} name
 */
export function query(name) {
  const trusted = TRUSTED.test(name);
  return stub((args, _, session) => askPlainly(session, name, args, trusted));
}

/** @param {Session} session @param {string} name @param {any[]} args @param {boolean} [trusted] */
function askPlainly(session, name, args, trusted) {
  /** @param {unknown} answer */
  const isSuspect = (answer) =>
    answer === null && name === 'getParameter'
      ? READ_FORM.includes(args[0])
      : !TRUSTED_NAMES.includes(args.at(-1)) && isBlank(answer);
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

/**
 * @param {Session} session @param {string} name @param {any[]} args @param {number} op @param {number[]} words
 * @param {any} into A GPU process that is gone writes nothing, so a change at its end spares asking whether it is.
 */
function read(session, name, args, op, words, into) {
  const end = () => `${into?.subarray?.(-4)}`;
  const before = into?.byteLength && end();
  // After a restore, content may be stale; the app is then told of the loss before it can take that for data.
  const question = (/** @type {any} */ gl) => {
    if (session.generation && session.enter()) {
      record(op, words);
      flush();
    }
    gl[name](...args);
  };
  ask(session, question, () => !before || end() === before, true);
}

/** @type {import('../types.js').Stubs} */
export const queryStubs = {
  isContextLost: stub(() => false),
  getError: stub((_, __, session) => takeError(session)),
  getParameter: stub((args, _, session) => {
    const answer = recall(session, args[0]) ?? askPlainly(session, 'getParameter', args);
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
      const result = notes.result ?? Number(ANY_SAMPLES_TARGETS.includes(notes.target));
      // WebGL has no result in the task that issued the query, which may be this one.
      later(() => (notes.result = result));
      return name === QUERY_RESULT ? result : 'result' in notes;
    }
    const answer = askPlainly(session, 'getQueryParameter', args, true);
    if (notes && name === QUERY_RESULT_AVAILABLE && answer)
      notes.result = askPlainly(session, 'getQueryParameter', [handle, QUERY_RESULT], true);
    return answer;
  }),
  readPixels: stub((args, call, session) => {
    const [x, y, width, height, format, scalar, into] = args;
    if (!session.webgl2 || into === null || typeof into === 'object')
      return read(session, 'readPixels', args, ReadPixels, [0, 0, 0, 0, 0, 0, HEAP, 0], into);
    if (R.careful) prepare(false, false);
    call(...args);
    record(ReadPixels, [x, y, width, height, format, scalar, PIXEL_BUFFER, size(into)]);
  }),
  getBufferSubData: stub((args, _, session) =>
    read(session, 'getBufferSubData', args, GetBufferSubData, [args[0], 0, HEAP, 0, 0], args[2]),
  ),
};
// These wait for the GPU process, and a yes holds until the object is deleted.
for (const name of KINDS.map((kind) => `is${kind}`)) {
  queryStubs[name] = stub((args, _, session) => {
    const cell = cellOf(args[0]);
    if (cell.confirmedBy === name && !cell.deleted) return true;
    const answer = askPlainly(session, name, args);
    if (answer) cell.confirmedBy = name;
    return answer;
  });
}
