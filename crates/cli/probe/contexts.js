// The real WebGL contexts of this page or worker, seen from below the guard, and what happens to them.
import { afterCall, afterWebGlCalls, DRAWING_CALL, inWorker, real, scope } from './realm.js';

/**
 * @typedef {object} Watched
 * @property {HTMLCanvasElement | OffscreenCanvas} canvas
 * @property {() => boolean} isLost
 * @property {() => void} lose
 * @property {() => void} restore
 * @property {boolean} released the app lost it on purpose
 * @property {boolean} sabotaged
 * @property {Event[]} lostEvents
 * @property {number} restores
 * @property {number} draws
 * @property {number} drawsWhileLost
 * @property {Set<string>} staleCalls
 */

/** @type {Map<object, Watched>} */
const watched = new Map();
/**
 * How often its context had been restored when each WebGL object was made.
 * @type {WeakMap<object, number>}
 */
const bornAfter = new WeakMap();
/**
 * Every canvas that can show a picture, including those that `querySelectorAll` cannot reach.
 * @type {Set<HTMLCanvasElement>}
 */
export const knownCanvases = new Set();
/** @type {string | undefined} */
let refusal;

const natives = [WebGLRenderingContext, WebGL2RenderingContext].map((type) => ({
  type,
  getExtension: /** @type {(name: string) => any} */ (type.prototype.getExtension),
  isContextLost: type.prototype.isContextLost,
}));

/** @param {Watched} context */
function countDraw(context) {
  if (context.isLost()) context.drawsWhileLost++;
  else context.draws++;
}

/**
 * @param {any} gl
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {() => void} onLost
 * @returns {boolean} whether this is a WebGL context not seen before
 */
function watchContext(gl, canvas, onLost) {
  const native = natives.find(({ type }) => gl instanceof type);
  if (!native || watched.has(gl)) return false;
  const extension = native.getExtension.call(gl, 'WEBGL_lose_context');
  /** @type {Watched} */
  const context = {
    canvas,
    isLost: native.isContextLost.bind(gl),
    lose: extension?.loseContext.bind(extension),
    restore: extension?.restoreContext.bind(extension),
    released: false,
    sabotaged: false,
    lostEvents: [],
    restores: 0,
    draws: 0,
    drawsWhileLost: 0,
    staleCalls: new Set(),
  };
  watched.set(gl, context);
  afterCall(extension, 'loseContext', () => {
    context.released = true;
  });
  for (const type of ['webglcontextlost', 'webglcontextrestored']) {
    canvas.addEventListener(type, (event) => noteEvent(context, event, onLost), true);
  }
  return true;
}

/** @type {WeakSet<Event>} */
const notedEvents = new WeakSet();

/**
 * @param {Watched} context
 * @param {Event} event
 * @param {() => void} onLost
 */
function noteEvent(context, event, onLost) {
  if (!event.isTrusted || notedEvents.has(event)) return;
  notedEvents.add(event);
  if (event.type === 'webglcontextlost') {
    context.lostEvents.push(event);
    real.setTimeout(onLost, 0);
  } else {
    context.restores++;
    context.released = false;
  }
}

/** @param {string} name */
function callObserver(name) {
  const draws = DRAWING_CALL.test(name);
  const makes = /^create|^fenceSync$|^getUniformLocation$/.test(name);
  // Asking about a dead object, or deleting it, is how an app cleans up.
  const mayBeStale = /^is|^delete/.test(name);
  return (/** @type {object} */ gl, /** @type {any[]} */ args, /** @type {any} */ result) => {
    const context = watched.get(gl);
    if (!context) return;
    if (draws) countDraw(context);
    if (makes && result) bornAfter.set(result, context.restores);
    if (name === 'getExtension' && result) watchExtension(result, context);
    if (context.restores === 0 || mayBeStale) return;
    if (args.some((arg) => (bornAfter.get(arg) ?? Infinity) < context.restores)) context.staleCalls.add(name);
  };
}

/** @type {WeakMap<object, Watched>} */
const extensionOwners = new WeakMap();
/** @type {Set<object>} */
const watchedPrototypes = new Set();

/**
 * @param {object} extension
 * @param {Watched} context
 */
function watchExtension(extension, context) {
  const prototype = Object.getPrototypeOf(extension);
  extensionOwners.set(extension, context);
  if (watchedPrototypes.has(prototype)) return;
  watchedPrototypes.add(prototype);
  for (const name of Object.keys(prototype).filter((name) => DRAWING_CALL.test(name))) {
    afterCall(prototype, name, (receiver) => {
      const owner = extensionOwners.get(receiver);
      if (owner) countDraw(owner);
    });
  }
}

/** @param {{ onCreated: () => void, onLost: () => void }} hooks */
export function watchContexts({ onCreated, onLost }) {
  for (const type of [scope.HTMLCanvasElement, OffscreenCanvas]) {
    afterCall(type?.prototype, 'getContext', (canvas, [kind], gl) => {
      if (!gl && /webgl/.test(kind)) refusal = `getContext("${kind}") gave null`;
      if (!watchContext(gl, canvas, onLost)) return;
      if (type !== OffscreenCanvas) knownCanvases.add(canvas);
      onCreated();
    });
  }
  afterCall(scope.HTMLCanvasElement?.prototype, 'transferControlToOffscreen', (canvas) => knownCanvases.add(canvas));
  afterWebGlCalls(callObserver);
  if (inWorker) return;
  // The guard stops these events on their way down, before they reach a listener on the canvas.
  for (const type of ['webglcontextlost', 'webglcontextrestored']) {
    const note = (/** @type {Event} */ event) => {
      const context = [...watched.values()].find(({ canvas }) => canvas === event.target);
      if (context) noteEvent(context, event, onLost);
    };
    addEventListener(type, note, true);
  }
}

export function anyContextLost() {
  return [...watched.values()].some((context) => !context.released && context.isLost() && isInUse(context));
}

/**
 * A context that only answered a feature test is of no interest.
 * @param {Watched} context
 */
function isInUse({ canvas, draws }) {
  return draws > 0 || ('isConnected' in canvas && canvas.isConnected);
}

export function loseContexts() {
  for (const context of watched.values()) {
    context.sabotaged = !context.isLost();
    if (context.sabotaged) context.lose();
  }
}

export function restoreContexts() {
  for (const context of watched.values()) {
    const cancelled = context.lostEvents.at(-1)?.defaultPrevented;
    if (context.sabotaged && cancelled && !context.released && context.isLost()) context.restore();
    context.sabotaged = false;
  }
}

export function describeContexts() {
  const contexts = [...watched.values()].map((context) => ({
    onPage: 'isConnected' in context.canvas && context.canvas.isConnected,
    lost: context.isLost(),
    released: context.released,
    lostEvents: context.lostEvents.length,
    cancelled: context.lostEvents.at(-1)?.defaultPrevented ?? false,
    draws: context.draws,
    drawsWhileLost: context.drawsWhileLost,
    staleCalls: [...context.staleCalls],
  }));
  return { contexts, refusal };
}
