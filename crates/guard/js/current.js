// What each stub does before it calls the browser.

import { warn } from './events.js';
import { Cell, Handle, handleOf, Location, realOf } from './handles.js';
import { flush, listOf, R } from './recorder.js';
import { sessionOf } from './session.js';
import { core } from './wasm.js';

const NULL = new Cell(0, null);

/**
 * Makes `gl` the current context, if it is guarded.
 * @param {any} gl
 */
export function enter(gl) {
  const session = sessionOf.get(gl);
  if (session) return session.enter();
  if (session === undefined && gl?.canvas) disown(gl);
  return false;
}

/** @param {object} gl A context that the guard did not see being made. */
export function disown(gl) {
  sessionOf.set(gl, null);
  warn(
    'a WebGL context was made before the guard loaded, so it is not guarded. Load rekindle.js before any other script.',
  );
}

/**
 * Makes a call without recording it.
 * @param {any} gl @param {Function} native @param {ArrayLike<unknown>} args
 */
export function pass(gl, native, args) {
  // After a restore, a handle is no longer the object that it stands for.
  return sessionOf.get(gl)?.generation ? handleOf(native.apply(gl, Array.from(args, realOf))) : native.apply(gl, args);
}

/** The cell of an argument. What is not an object of this context gets one with a negative id. @param {unknown} value */
export function cellOf(value) {
  if (value === null || value === undefined) return NULL;
  const cell = Handle.cell(value);
  return cell !== undefined && cell.owner === R.owner ? cell : new Cell(-1, realOf(value));
}

/** As `cellOf`, given what a faster lookup has found. @param {Cell | undefined} cell @param {unknown} value */
const checked = (cell, value) => (cell !== undefined && cell.owner === R.owner ? cell : cellOf(value));
/** @param {unknown} value */
export const locationOf = (value) => checked(Location.cell(value), value);
/** @param {unknown} value A texture, sampler or program. */
export const materialOf = (value) => checked(Handle.material(value), value);
/** @param {unknown} value A buffer or vertex array. */
export const geometryOf = (value) => checked(Handle.geometry(value), value);

/**
 * Restores what the next call needs.
 * @param {boolean} draws @param {boolean} writes Whether it writes to the draw framebuffer.
 */
export function prepare(draws, writes) {
  const { session } = R;
  flush();
  core.prepare(session.slot, draws, writes);
  session.run();
  session.load();
}

/**
 * Makes a call of a generated stub in every case but the usual one. Gives its arguments if it is to be recorded.
 * @param {any} gl @param {Function} native @param {unknown[]} params
 * @param {number} count How many the app gave. Handing `arguments` on would have it allocated for every call.
 * @param {boolean} touchesContent @param {boolean} draws @param {boolean} writes
 */
export function detour(gl, native, params, count, touchesContent = false, draws = false, writes = false) {
  const args = params.slice(0, count);
  if ((gl !== R.gl && !enter(gl)) || args.length < native.length) return pass(gl, native, args);
  if (touchesContent && R.careful) prepare(draws, writes);
  const given = args.map(listOf);
  native.apply(R.real, given.map(realOf));
  return given;
}

/**
 * A stub for a method that is written by hand. `body` gets the arguments, and a function that makes the call.
 * @param {(args: any[], call: (...args: any[]) => any, session: import('./session.js').Session) => any} body
 * @returns {import('./types.js').Stub}
 */
export const stub = (body) => (native) => {
  /** @param {...unknown} args */
  const call = (...args) => native.apply(R.real, args);
  // Reading a function's length is a call into the browser.
  const { length } = native;
  return function (...args) {
    if ((this !== R.gl && !enter(this)) || args.length < length) return pass(this, native, args);
    return body(args, call, R.session);
  };
};
