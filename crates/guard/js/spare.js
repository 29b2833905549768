// A spare context stands in for the app's during an outage, so that its questions get the browser's own answers.

import { isElement, newCanvas, now, onCanvas, unguarded } from './platform.js';
import { flush, R } from './recorder.js';
import { hooks, sessions } from './session.js';
import { core } from './wasm.js';

/** @typedef {import('./session.js').Session} Session */

/** There is one at a time, since the browser has few contexts to give. @type {{ session: Session, api: any, canvas: import('./types.js').Canvas, hasContent: boolean } | undefined} */
let spare;
/** A lost context of each version, which takes calls and does nothing. @type {unknown[]} */
const sinks = [];
/** After a refusal, the browser is left alone for this long. */
const REFUSAL_MS = 250;
let refusedAt = -Infinity;

/**
 * Makes a context, and parks the ones that the browser evicts for it.
 * @template T
 * @param {() => T} make
 */
export function watchingEvictions(make) {
  const before = sessions().filter((session) => session.guarding && !session.away && !session.api.isContextLost());
  const made = make();
  const evicted = before.filter((session) => session.api.isContextLost());
  for (const session of evicted) {
    letGo(session);
    core.note_shown(session.slot, false);
    hooks.parkedUse();
  }
  return { made, evicted: evicted.length > 0 };
}

/**
 * Marks a session as parked. Says whether its drawing buffer still has its last frame.
 * @param {Session} session
 */
export function letGo(session) {
  if (R.session === session) flush();
  session.depart();
  session.parked = true;
  const fresh = core.park(session.slot, now());
  session.load();
  session.signal();
  return !!fresh;
}

export const spareInUse = () => !!spare;

/**
 * A new context like the session's, or nothing if the browser refuses.
 * @param {Session} session @param {number} width @param {number} height
 */
export function newContext({ webgl2, attributes, canvas: own }, width, height) {
  if (now() - refusedAt < REFUSAL_MS) return;
  const canvas = newCanvas(1, 1, isElement(own));
  const { made: gl, evicted } = watchingEvictions(() =>
    onCanvas(canvas, 'getContext', webgl2 ? 'webgl2' : 'webgl', attributes),
  );
  if (evicted) core.evicted(true);
  if (!gl) refusedAt = now();
  // Chromium refuses a context to a canvas past the GPU's limit, but shrinks the buffer of one that grows past it.
  Object.assign(canvas, { width, height });
  return gl ? { gl, canvas, api: unguarded(gl, webgl2) } : undefined;
}

/**
 * Gives a context of ours the size and colour space of the session's.
 * @param {{ api: any, canvas: import('./types.js').Canvas }} ours @param {Session} session
 */
export function matchDrawingBuffer({ api, canvas }, session) {
  Object.assign(canvas, { width: session.canvas.width, height: session.canvas.height });
  if ('drawingBufferColorSpace' in api) api.drawingBufferColorSpace = session.api.drawingBufferColorSpace;
}

/** Gives the browser a context of ours back. @param {any} api */
export function discard(api) {
  const extension = api.getExtension('WEBGL_lose_context');
  // The app may hold this very object, with the guard's own methods on it.
  if (extension) Object.getPrototypeOf(extension).loseContext.call(extension);
}

/** Where the calls of a session with no context go. @param {Session} session */
export function idleTarget(session) {
  if (session.gone || !session.away) return session.gl;
  // Its context is back but blank, and has to stay so until the rebuild.
  const version = Number(session.webgl2);
  if (!sinks[version]) {
    const sink = newContext(session, 1, 1);
    if (sink) discard(sink.api);
    sinks[version] = sink?.gl;
  }
  return sinks[version] ?? session.gl;
}

/** @param {Session} session */
export const spareOf = (session) => (spare?.session === session ? spare : undefined);

/** @param {Session} session */
export function releaseSpare(session) {
  if (spare?.session !== session) return;
  if (R.session === session) flush();
  // The errors of questions are in no journal.
  if (session.executor.gl === spare.api) session.executor.drainErrors(true);
  discard(spare.api);
  spare = undefined;
  core.lose_spare(session.slot, now());
  session.generation++;
  session.real = idleTarget(session);
  session.load();
}

/**
 * Builds the session's objects on the spare context, and sends its calls there. Gives nothing if that cannot be done.
 * @param {Session} session
 * @param {boolean} needsContent Whether the question is about pixels or the bytes of a buffer.
 */
export function standIn(session, needsContent) {
  if (spare?.session === session && (spare.hasContent || !needsContent) && !spare.api.isContextLost()) return spare;
  if (spare) releaseSpare(spare.session);
  if (R.session === session) flush();
  const made = newContext(session, 1, 1);
  if (!made) return;
  const hasContent = needsContent || session.store.isWarm;
  spare = { session, hasContent, ...made };
  session.generation++;
  session.real = made.gl;
  matchDrawingBuffer(made, session);
  session.executor.attach(made.api);
  core.rehearse(session.slot, now(), hasContent);
  session.run();
  session.load();
  return session.guarding ? spareOf(session) : undefined;
}
