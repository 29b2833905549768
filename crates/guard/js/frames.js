// Animation frames: holds the app's during an outage, and tells when the browser has presented one.

import { now, patch, scope } from './platform.js';
import { core } from './wasm.js';

/** After this many calm frames, a frame is taken to end where the next begins, which spares each a message. */
const CALM_FRAMES = 8;

const timeline = scope.document?.timeline;
const requestFrame = scope.requestAnimationFrame?.bind(scope);
/** The contexts that are away, and whether each is overdue. @type {Map<object, boolean>} */
const outages = new Map();
/** The app's callbacks that are held, by the id that it was given. @type {Map<number, FrameRequestCallback>} */
const held = new Map();
/** The browser's new ids for those of them that have been released. @type {Map<number, number>} */
const released = new Map();
/** @type {Set<() => void>} */
let waiting = new Set();
/** @type {MessagePort | undefined} */
let afterRendering;
/** The timestamp of the frame whose callbacks are running. @type {number | undefined} */
let openFrame;
let frameRequested = false;
/** Whether the running callback has called WebGL or asked for a frame, in an object that its requests share. */
let running = { draws: false, loops: false };
let inCallback = false;
/** @type {(() => void) | undefined} */
let afterCallback;
/** How many frames in a row had all their WebGL calls inside the app's callbacks. */
let calmFrames = 0;
let watching = false;

/**
 * The app has begun to call WebGL.
 * @param {() => void} [done] Called once its script has run.
 */
export function noteDrawing(done) {
  running.draws = true;
  if (inCallback) {
    afterCallback ??= done;
    return;
  }
  if (done) queueMicrotask(done);
  calmFrames = 0;
  if (watching || openFrame === undefined) return;
  // The timeline stands still until the frame has been rendered.
  if (Math.abs(timeline.currentTime - openFrame) < 1) watchRendering();
  else closeFrame();
}

/** The open frame has been rendered. Call it from a task that is known not to be that frame's. */
export function closeFrame() {
  if (openFrame === undefined) return;
  openFrame = undefined;
  const callbacks = waiting;
  waiting = new Set();
  for (const callback of callbacks) callback();
}

/** @param {number} time */
function noteFrame(time) {
  if (!afterRendering || time === openFrame) return;
  closeFrame();
  openFrame = time;
  watching = false;
  if (++calmFrames <= CALM_FRAMES || !timeline) watchRendering();
}

function watchRendering() {
  // A message that is posted during a frame's callbacks arrives after its rendering.
  if (!watching) afterRendering?.postMessage(openFrame);
  watching = true;
}

/** @param {FrameRequestCallback} callback @param {number} time */
function runCallback(callback, time) {
  noteFrame(time);
  running = { draws: false, loops: false };
  inCallback = true;
  try {
    callback(time);
  } finally {
    const done = afterCallback;
    inCallback = false;
    afterCallback = undefined;
    done?.();
    if (running.draws && !running.loops) watchRendering();
  }
}

/** @param {() => void} callback Called once the browser has rendered what is drawn now. */
export function afterFrame(callback) {
  if (!afterRendering) {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => data === openFrame && closeFrame();
    afterRendering = port2;
  }
  waiting.add(callback);
  if (openFrame !== undefined || frameRequested) return;
  frameRequested = true;
  const since = now();
  requestFrame?.((/** @type {number} */ time) => {
    frameRequested = false;
    noteWait(since, time);
    noteFrame(time);
    watchRendering();
  });
}

/** @param {number} since @param {number} time */
function noteWait(since, time) {
  if (since > shownAt) core.note_frame(time, time - since);
}

/** A hidden page gets no frames, which says nothing about the GPU. */
let shownAt = 0;

/**
 * @param {object} context
 * @param {'away' | 'overdue' | 'back'} state Once it is overdue, only the loops that draw stay held.
 */
export function holdFrames(context, state) {
  if (state === 'back') outages.delete(context);
  else outages.set(context, state === 'overdue');
  if (state === 'away') return;
  for (const [id, callback] of held) released.set(id, requestFrame(callback));
  held.clear();
}

export function installFrames() {
  scope.document?.addEventListener('visibilitychange', () => {
    shownAt = now();
  });
  patch(
    scope,
    'requestAnimationFrame',
    (native) =>
      function (callback) {
        if (typeof callback !== 'function') return native.apply(this, arguments);
        const requester = running;
        requester.loops = true;
        const since = (inCallback && openFrame) || now();
        /** @type {FrameRequestCallback} */
        const run = (time) => {
          const wasHeld = released.delete(id);
          if (outages.size && (requester.draws || [...outages.values()].includes(false))) return void held.set(id, run);
          if (!wasHeld) noteWait(since, time);
          runCallback(callback, time);
        };
        const id = native.call(this, run);
        return id;
      },
  );
  patch(
    scope,
    'cancelAnimationFrame',
    (native) =>
      function (id) {
        native.apply(this, arguments);
        held.delete(id);
        if (released.has(id)) native.call(this, released.get(id));
        released.delete(id);
      },
  );
}
