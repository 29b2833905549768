// The app's time. It moves one frame when the command says so, and stands still otherwise.
import { nextTask, real, scope } from './realm.js';

const FRAME_MS = 1000 / 60;
/**
 * Loading takes a different time in each run, so until the first context the clock reads zero. It starts earlier only
 * for an app that is waiting for it: one that has looked this many times, and for this long.
 */
const LOADING_LOOKS = 20;
const LOADING_GRACE_MS = 5000;
/** An app that reads the clock this often in one go is waiting for it to move. */
const BUSY_WAIT_READS = 2000;
const BUSY_WAIT_STEP_MS = 0.05;

/** @typedef {{ run: () => void, delay: number, due: number, repeats: boolean, realId?: number }} Timer */
/** @typedef {{ run: FrameRequestCallback, realId?: number }} Frame */

/** @type {Map<number, Timer>} */
const timers = new Map();
/** @type {Map<number, Frame>} */
const frames = new Map();
/** Far above the browser's own ids, so that one is never taken for the other. */
let lastId = 1e9;
let zeroUntil = real.now() + LOADING_GRACE_MS;
let looks = 0;
let driven = false;
let time = 0;
let reads = 0;
let inApp = false;
/** Whatever lies below the fake: the browser's frames, or the guard's. */
let below = { request: scope.requestAnimationFrame, cancel: scope.cancelAnimationFrame };

function readClock() {
  if (reads++ === 0) {
    if (++looks <= LOADING_LOOKS) zeroUntil = Math.max(zeroUntil, real.now());
    real.queueMicrotask(() => {
      reads = 0;
    });
  }
  if (!driven && looks > LOADING_LOOKS) time = Math.max(time, real.now() - zeroUntil);
  if (reads > BUSY_WAIT_READS) time += BUSY_WAIT_STEP_MS;
  return time;
}

/** @param {number} id */
function fireTimer(id) {
  const timer = timers.get(id);
  if (!timer) return;
  real.clearTimeout(timer.realId);
  timers.delete(id);
  if (timer.repeats) schedule(id, timer, !driven);
  timer.run();
}

/**
 * @param {number} id
 * @param {Timer} timer
 * @param {boolean} inRealTime
 */
function schedule(id, timer, inRealTime) {
  // A chain of immediate timers must use up time, or a frame would never end.
  timer.due = time + Math.max(timer.delay, inApp ? 1 : 0);
  timer.realId = inRealTime ? real.setTimeout(() => fireTimer(id), timer.delay) : undefined;
  timers.set(id, timer);
}

/**
 * @param {number} id
 * @param {number} timestamp
 */
function fireFrame(id, timestamp) {
  const frame = frames.get(id);
  frames.delete(id);
  frame?.run(timestamp);
}

/**
 * Replaces the clocks, timers and animation frames that the app will see.
 * @param {number} epoch the date at time zero, the same in every run
 * @param {() => boolean} inOutage timers set in answer to a loss run in real time, as the outage does
 * @returns {() => void} hands real time to whoever has taken these fakes so far
 */
export function fakeTime(epoch, inOutage) {
  let faking = true;
  /** @type {(() => void)[]} */
  const undo = [];
  /**
   * @param {any} owner
   * @param {string} name
   * @param {(...args: any[]) => unknown} fake
   */
  function replace(owner, name, fake) {
    const original = owner[name];
    const switched = (/** @type {any[]} */ ...args) => (faking ? fake(...args) : original.apply(owner, args));
    owner[name] = switched;
    undo.push(() => {
      if (owner[name] === switched) owner[name] = original;
    });
  }

  below = { request: scope.requestAnimationFrame, cancel: scope.cancelAnimationFrame };
  replace(performance, 'now', readClock);
  replace(Date, 'now', () => Math.floor(epoch + readClock()));
  const RealDate = Date;
  scope.Date = new Proxy(RealDate, {
    construct: (target, args, newTarget) => Reflect.construct(target, args.length ? args : [Date.now()], newTarget),
  });

  for (const [set, clear] of [
    ['setTimeout', 'clearTimeout'],
    ['setInterval', 'clearInterval'],
  ]) {
    const setInRealTime = scope[set].bind(scope);
    replace(scope, set, (callback, delay, ...args) => {
      if (typeof callback !== 'function') return setInRealTime(callback, delay);
      const run = () => callback.apply(scope, args);
      const timer = { run, delay: Math.max(Number(delay) || 0, 0), due: 0, repeats: set === 'setInterval' };
      schedule(++lastId, timer, !driven || (!inApp && inOutage()));
      return lastId;
    });
    replace(scope, clear, (id) => {
      real.clearTimeout(timers.get(id)?.realId ?? id);
      timers.delete(id);
    });
  }

  if (below.request) {
    replace(scope, 'requestAnimationFrame', (run) => {
      const id = ++lastId;
      const realId = driven ? undefined : below.request.call(scope, () => fireFrame(id, readClock()));
      frames.set(id, { run, realId });
      return id;
    });
    replace(scope, 'cancelAnimationFrame', (id) => {
      below.cancel.call(scope, frames.get(id)?.realId ?? id);
      frames.delete(id);
    });
  }

  return () => {
    faking = false;
    scope.Date = RealDate;
    for (const step of undo) step();
  };
}

/** Stops time running by itself. From here on it reads the same in every run, however long loading took. */
export function takeOverTime() {
  if (driven) return;
  time = Math.ceil(time / LOADING_GRACE_MS) * LOADING_GRACE_MS;
  driven = true;
  for (const [id, timer] of timers) {
    real.clearTimeout(timer.realId);
    schedule(id, timer, false);
  }
  for (const frame of frames.values()) below.cancel.call(scope, frame.realId ?? 0);
}

/** Whether the app is waiting for a frame, or for a timer short enough to be its loop. */
export function loopIsWaiting() {
  return frames.size > 0 || earliestTimer(time + 3 * FRAME_MS) !== undefined;
}

/** Whether a timer or a frame of the app is running. */
export function appIsRunning() {
  return inApp;
}

/** @param {number} until */
function earliestTimer(until) {
  /** @type {[number, Timer] | undefined} */
  let earliest;
  for (const entry of timers) {
    if (entry[1].due <= until && (!earliest || entry[1].due < earliest[1].due)) earliest = entry;
  }
  return earliest;
}

/** Runs the waiting frame callbacks in a real frame, each as a callback of its own so that microtasks run between. */
function runFrames() {
  return new Promise((resolve) => {
    const timestamp = time;
    below.request.call(scope, () => {
      inApp = true;
    });
    for (const id of frames.keys()) below.request.call(scope, () => fireFrame(id, timestamp));
    below.request.call(scope, () => {
      inApp = false;
      resolve(undefined);
    });
  });
}

/** Moves time on by one frame: the timers that fall due, in order, and then the frame. */
export async function advanceTime() {
  takeOverTime();
  const end = time + FRAME_MS;
  for (let next = earliestTimer(end); next; next = earliestTimer(end)) {
    time = Math.max(time, next[1].due);
    inApp = true;
    try {
      fireTimer(next[0]);
    } catch (error) {
      reportError(error);
    }
    await nextTask();
    inApp = false;
  }
  time = Math.max(time, end);
  if (frames.size > 0) await runFrames();
  await nextTask();
}
