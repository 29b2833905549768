// Writes the calls of the current context into the core's inbox. Every guarded call passes through here.

import { Uniform } from '../../host/js/calls.generated.js';
import { mail, memory } from './wasm.js';

/** More values than any uniform takes, and a multiple of the size of each type. */
const LONGEST_LIST = 144 * 400;

/** Up to this many values, a loop copies faster than `set`. */
const SHORT_LIST = 32;

/** Stands for no context. Unlike `null`, it cannot be the `this` of a call. */
export const NOBODY = {};

/**
 * What a new context is known to have: its active texture unit, each unit's 2D texture and sampler, and the last call
 * for a few capabilities.
 * @param {number} units
 */
export const knownState = (units) => ({
  unit: 0,
  /** @type {(import('./handles.js').Cell | undefined)[]} */
  textures: Array.from({ length: units }),
  /** @type {unknown[]} */
  samplers: Array.from({ length: units }),
  switches: [0, 0, 0, 0],
  /** Whether the `parameters` of its textures can be trusted. */
  knowsParameters: true,
});

/** The stubs' registers. */
export const R = {
  /** The context that the app is calling, until the end of the task. @type {unknown} */
  gl: NOBODY,
  /** The same, if its calls can go straight to it. @type {unknown} */
  direct: NOBODY,
  /** The context that its calls go to: itself, or another during an outage. @type {unknown} */
  real: null,
  /** @type {import('./session.js').Session} */
  session: /** @type {any} */ (null),
  /** @type {object | undefined} */
  owner: undefined,
  known: knownState(0),
  webgl2: false,
  /** Some objects are yet to be restored. */
  careful: false,
  I: new Int32Array(),
  F: new Float32Array(),
  /** The next free word of the inbox, and the word at which it has to be emptied. */
  p: 0,
  end: 0,
};

let inbox = /** @type {number[] | undefined} */ (undefined);
/** The words left until `onFuse` is called. */
let fuse = Infinity;
let onFuse = () => {};

/** Makes the views of the inbox. The first time, the core has just posted where it is. */
export function mapInbox() {
  inbox ??= [mail[0], mail[1]];
  R.I = new Int32Array(memory.buffer, inbox[0], inbox[1]);
  R.F = new Float32Array(memory.buffer, inbox[0], inbox[1]);
  R.end = Math.min(fuse, inbox[1]);
}

/** Has the core take what is in the inbox. */
export function flush() {
  const words = R.p;
  if (!words) return;
  R.p = 0;
  fuse = Math.max(fuse - words, 0);
  R.end = Math.min(fuse, R.I.length);
  R.session.record(words);
}

/** Calls `callback` in the midst of the app's calls, after this many more words. @param {number} words @param {() => void} callback */
export function setFuse(words, callback) {
  fuse = R.p + words;
  onFuse = callback;
  R.end = Math.min(fuse, R.I.length);
}

/** @param {number} words */
function makeRoom(words) {
  flush();
  if (fuse >= words) return;
  const burnt = onFuse;
  setFuse(Infinity, () => {});
  burnt();
}

/**
 * Starts a call of this many words, and returns where.
 * @param {number} op @param {number} words
 */
export function begin(op, words) {
  if (R.p + words > R.end) makeRoom(words);
  const { p } = R;
  R.I[p] = op | (words << 8);
  R.p = p + words;
  return p;
}

/** @param {number} op @param {ArrayLike<number>} args */
export function record(op, args) {
  const p = begin(op, args.length + 1) + 1;
  for (let i = 0; i < args.length; i++) R.I[p + i] = args[i];
}

/**
 * @param {number} op @param {number[]} args
 * @param {ArrayLike<number>} list @param {boolean} [floats]
 */
export function recordList(op, args, list, floats) {
  if (list.length > LONGEST_LIST) return;
  const p = begin(op, 1 + args.length + list.length);
  R.I.set(args, p + 1);
  (floats ? R.F : R.I).set(list, p + 1 + args.length);
}

/**
 * @param {number} location @param {number} shape
 * @param {ArrayLike<number>} list @param {any} offset @param {any} length
 */
export function recordUniform(location, shape, list, offset, length) {
  if (!location) return;
  let start = 0;
  let count = list.length;
  if ((offset !== undefined || length !== undefined) && R.webgl2) {
    start = offset >>> 0;
    count = length >>> 0 || count - start;
    if (count <= 0 || start + count > list.length) return;
  }
  if (count > LONGEST_LIST) count = LONGEST_LIST + (count % 144);
  const p = begin(Uniform, count + 3) + 3;
  const { I, F } = R;
  I[p - 2] = location;
  I[p - 1] = shape;
  if (count > SHORT_LIST && ArrayBuffer.isView(list))
    (shape & 3 ? I : F).set(count < list.length ? /** @type {any} */ (list).subarray(start, start + count) : list, p);
  else if (shape & 3) for (let i = 0; i < count; i++) I[p + i] = list[start + i];
  else for (let i = 0; i < count; i++) F[p + i] = list[start + i];
}

/**
 * Where a uniform's values start in their list, if there are just `count` of them. Otherwise it is negative.
 * @param {number} count @param {ArrayLike<number>} list @param {any} offset @param {any} length
 */
export function startOf(count, list, offset, length) {
  if (offset === undefined && length === undefined) return list.length === count ? 0 : -1;
  return length === count && offset === offset >>> 0 && offset + count <= list.length && R.webgl2 ? offset : -1;
}

/** WebGL takes any iterable for a list, and some can be read only once. @param {any} value */
export const listOf = (value) => (value?.length === undefined && value?.[Symbol.iterator] ? [...value] : value);

/** An array of each length up to that of 16 matrices, once it has been needed. @type {Float32Array[]} */
const typedLists = [];

/** As `listOf`, for floats. Browsers take a typed array ten times as fast as a plain one. @param {any} value */
export function floatsOf(value) {
  if (value instanceof Float32Array) return value;
  if (!Array.isArray(value) || value.length > 256) return listOf(value);
  const floats = (typedLists[value.length] ??= new Float32Array(value.length));
  for (let i = 0; i < floats.length; i++) floats[i] = value[i];
  return floats;
}

/** A 64-bit offset or size as a word: negative if it is out of range. @param {any} value */
export const size = (value) => (value > 0x7fffffff || value < -0x7fffffff ? -1 : value | 0);
