// A context, the executor that runs on it, and the timers of its loop, on the app's thread.

import { isAlive, profile } from '../context.js';
import { Executor } from '../executor.js';
import { Store } from '../store.js';
import { CANVAS, LOST, RETURNED, SIMULATE } from './messages.js';
import { LastPicture } from './picture.js';
import { linkOutcome } from './programs.js';

/** Takes the calls of an outage. The context may come back blank at any time, and must stay so until the rebuild. */
const NOWHERE = new Proxy({}, { get: () => () => null });
const OPEN_TRIES = 3;
const OPEN_RETRY_MS = 100;

/** @type {WeakMap<object, WEBGL_lose_context | null>} A lost context gives no extensions, so this one is kept. */
const losers = new WeakMap();
let surfaces = 0;

/** @param {WebGL2RenderingContext} gl */
function release(gl) {
  // Cancelling lets a later device on the same canvas have the context back.
  if (!gl.isContextLost())
    gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault(), { once: true });
  losers.get(gl)?.loseContext();
}

export class Surface {
  /** @type {WebGL2RenderingContext} */
  #gl = /** @type {any} */ (null);
  #listening = new AbortController();
  #link;
  #executor;
  #store = new Store();
  /** Loading in the background has failed, so nothing is to wait for it. */
  #loadFailed = false;
  #attributes;
  /** @type {string[]} */
  #extensions = [];
  /** @type {(timestamp: number) => void} */
  #turn = () => {};
  /** @type {(...message: Required<import('./messages.js').ToApp>) => void} */
  #tell = () => {};
  #frame = 0;
  /** @type {any} */
  #timer;
  #timerDue = Infinity;
  /** When a simulated outage may end; nothing, if the outage is a real one. @type {number | undefined} */
  #simulatedUntil;
  #askedForCanvas = false;
  /** The lost event has come. A request for the context before that is an error. */
  #heardLoss = false;
  #picture = new LastPicture();
  /** Why the browser last refused a context, or took it. */
  status = '';

  /**
   * @param {import('./messages.js').Link} link
   * @param {WebAssembly.Memory} memory
   * @param {boolean} alpha @param {boolean} depth @param {boolean} stencil @param {boolean} antialias
   */
  constructor(link, memory, alpha, depth, stencil, antialias) {
    this.#link = link;
    this.#attributes = { alpha, depth, stencil, antialias };
    this.#executor = new Executor(memory, this.#store);
    surfaces++;
  }

  /** How many devices this thread has. */
  static count() {
    return surfaces;
  }

  /** Gives the words of the profile; or none if there is no context, and then `status` says why, if it can. */
  async open() {
    for (let refusals = 0; refusals < OPEN_TRIES && globalThis.WebGL2RenderingContext;) {
      // Just after a crash the browser may refuse a context, or give one that is already dead.
      const gl = this.#gl ?? this.#create(this.#link.canvas);
      if (gl) {
        this.#use(gl);
        const words = this.attach();
        if (words.length) return words;
        losers.get(gl)?.restoreContext();
      } else refusals++;
      await new Promise((resolve) => setTimeout(resolve, OPEN_RETRY_MS));
    }
    return [];
  }

  /** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
  #create(canvas) {
    const note = (/** @type {any} */ event) => (this.status = event.statusMessage || this.status);
    this.status = 'the canvas may have a context of another kind';
    canvas.addEventListener('webglcontextcreationerror', note);
    try {
      return /** @type {WebGL2RenderingContext | null} */ (canvas.getContext('webgl2', this.#attributes));
    } catch (error) {
      this.status = `${error}`;
    } finally {
      canvas.removeEventListener('webglcontextcreationerror', note);
    }
  }

  /** @param {WebGL2RenderingContext} gl */
  #use(gl) {
    this.#gl = gl;
    if (!losers.get(gl)) losers.set(gl, gl.getExtension('WEBGL_lose_context'));
    this.#listening.abort();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    /** @param {any} event */
    const onLost = (event) => {
      event.preventDefault();
      this.#heardLoss = true;
      this.status = event.statusMessage ?? '';
      this.#tell(LOST, [], '', undefined);
    };
    gl.canvas.addEventListener('webglcontextlost', onLost, { signal });
    gl.canvas.addEventListener('webglcontextrestored', () => this.#tell(RETURNED, [], '', undefined), { signal });
  }

  /**
   * Starts the loop.
   * @param {(timestamp: number) => void} turn Gets the time of an animation frame, or -1 from a timer.
   * @param {(...message: Required<import('./messages.js').ToApp>) => void} tell
   */
  listen(turn, tell) {
    this.#turn = turn;
    this.#tell = tell;
    this.#link.receive = ([kind, numbers = [], text = '', value]) => {
      if (kind === SIMULATE) this.simulateLoss(numbers[0]);
      else if (kind === CANVAS) this.#tryCanvas(value);
      else this.#tell(kind, numbers, text, value);
    };
    this.#link.inbox.splice(0).forEach(this.#link.receive);
  }

  get view() {
    return this.#link.view;
  }

  /**
   * Asks for a turn at the next animation frame, and for one within `delay` milliseconds unless that is negative.
   * @param {boolean} frame @param {number} delay
   */
  schedule(frame, delay) {
    if (frame) this.#frame ||= requestAnimationFrame(this.#onFrame);
    if (delay < 0) return;
    const due = performance.now() + delay;
    if (due > this.#timerDue - 1) return;
    clearTimeout(this.#timer);
    this.#timerDue = due;
    this.#timer = setTimeout(this.#onTimer, Math.ceil(delay));
  }

  /** @param {number} timestamp */
  #onFrame = (timestamp) => {
    this.#frame = 0;
    this.#turn(timestamp);
  };

  #onTimer = () => {
    this.#timerDue = Infinity;
    this.#turn(-1);
  };

  /** @param {number} address @param {number} words */
  run(address, words) {
    this.#executor.run(address, words);
  }

  /** Runs later calls on the context, and gives the words of its profile; or none, if it is not alive. */
  attach() {
    const words = profile(this.#gl);
    const extensions = this.#gl.getSupportedExtensions();
    if (!extensions || !isAlive(this.#gl)) return [];
    this.#extensions = extensions;
    this.#simulatedUntil = undefined;
    this.#heardLoss = false;
    this.#executor.attach(this.#gl);
    return words;
  }

  /** For an outage: runs later calls on the store alone, and has the page show the last picture. */
  detach() {
    this.#executor.gl = NOWHERE;
    const file = this.#picture.file();
    if (file) this.#link.toPage(['picture', file]);
  }

  /** Asks the browser for the context. After a crash it waits a second to answer, but gives a new canvas one at once. */
  ask() {
    if (performance.now() < (this.#simulatedUntil ?? 0)) return this.schedule(false, 16);
    if (!this.#gl.isContextLost()) return;
    if (this.#heardLoss) losers.get(this.#gl)?.restoreContext();
    if (this.#link.owned && !this.isSimulated() && !this.#askedForCanvas) {
      this.#askedForCanvas = true;
      this.#link.toPage(['canvas']);
    }
  }

  /** @param {HTMLCanvasElement | OffscreenCanvas} canvas */
  #tryCanvas(canvas) {
    this.#askedForCanvas = false;
    const old = this.#gl;
    if (!old.isContextLost()) return;
    canvas.width = old.canvas.width;
    canvas.height = old.canvas.height;
    const { status } = this;
    const gl = this.#create(canvas);
    if (!gl || !isAlive(gl)) return;
    this.status = status;
    old.canvas.addEventListener('webglcontextrestored', () => losers.get(old)?.loseContext(), { once: true });
    this.#use(gl);
    this.#link.toPage(['adopt']);
    this.#tell(RETURNED, [], '', undefined);
  }

  isLost() {
    return this.#gl.isContextLost();
  }

  isAlive() {
    return isAlive(this.#gl);
  }

  isSimulated() {
    return this.#simulatedUntil !== undefined;
  }

  /** @param {number} outageMs */
  simulateLoss(outageMs) {
    if (this.#gl.isContextLost()) return;
    this.#simulatedUntil = performance.now() + outageMs;
    losers.get(this.#gl)?.loseContext();
  }

  /** @param {string} extension */
  supports(extension) {
    return this.#extensions.includes(extension);
  }

  get fault() {
    return this.#executor.fault;
  }

  get isWarm() {
    return this.#loadFailed || this.#store.isWarm;
  }

  get isReady() {
    return this.#store.isReady;
  }

  /** Resolves once what the first frame needs is in memory. */
  ready() {
    return this.#store.ready();
  }

  /** @param {boolean} on Whether the rest is to load in the background. A failure shows at its first use. */
  warm(on) {
    if (on) this.#store.warm().catch(() => (this.#loadFailed = true));
    else this.#store.pause();
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    Object.assign(this.#gl.canvas, { width, height });
  }

  /** @param {number} program */
  linkOutcome(program) {
    return linkOutcome(this.#gl, this.#executor.objects.get(program));
  }

  /** @param {number} blob @param {import('./files.js').Loaded} loaded */
  put(blob, { value, reload }) {
    this.#store.put(blob, value, reload);
  }

  /** @param {number} buffer @param {number} width @param {number} height @param {number} row @param {number} rows */
  keepPicture(buffer, width, height, row, rows) {
    this.#picture.fetch(this.#gl, this.#executor.objects.get(buffer), width, height, row, rows);
  }

  /** @param {string} name @param {unknown} detail */
  emit(name, detail) {
    try {
      this.#link.toPage(['emit', name, detail]);
    } catch (error) {
      // An exception must not unwind through Rust.
      reportError(error);
    }
  }

  /** @param {string} name @param {string} json @param {string} reason */
  emitJson(name, json, reason) {
    this.emit(name, { ...JSON.parse(json), statusMessage: this.status, ...(reason && { reason }) });
  }

  /** @param {string} kind @param {string} message */
  emitError(kind, message) {
    this.emit('error', { kind, message });
  }

  dispose() {
    surfaces--;
    this.#listening.abort();
    this.#turn = this.#tell = this.#link.receive = () => {};
    if (this.#gl) release(this.#gl);
    this.#executor.gl = NOWHERE;
    this.#link.toPage(['dispose']);
  }
}
