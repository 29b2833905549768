// The probe that `rekindle check` runs before every other script of a page or worker. It reports facts and follows
// orders; the command draws the conclusions. These modules are joined into one scope, so their names must differ.
import { fakeChance, reseed } from './chance.js';
import { advanceTime, fakeTime, loopIsWaiting, takeOverTime } from './clock.js';
import { anyContextLost, describeContexts, loseContexts, restoreContexts, watchContexts } from './contexts.js';
import { closeFrame, recentFrames, watchHabits } from './habits.js';
import { isLoading, watchLoading } from './loading.js';
import { describePlayer, locate, pictureAreas, watchPlayer, watchPortals } from './player.js';
import { inWorker, nextTask, real, scope } from './realm.js';

/** How many frames an app is offered while it is lost. */
const OUTAGE_FRAMES = 3;
/** How long to wait for a frame that the guard may be holding back. */
const HELD_FRAME_MS = 50;

let framesRun = 0;
/** Frames run in an outage, which later orders count off so that every run sees the same number. */
let framesAhead = 0;
let lastFrame = Promise.resolve();
let armed = false;

function runFrame() {
  lastFrame = lastFrame.then(async () => {
    if (!inWorker) watchPortals();
    reseed(++framesRun);
    await advanceTime();
    closeFrame();
  });
  return lastFrame;
}

async function runOutage() {
  if (!armed) return;
  armed = false;
  for (let offered = 0; offered < OUTAGE_FRAMES && anyContextLost() && loopIsWaiting(); offered++) {
    framesAhead++;
    await runFrame();
  }
}

async function step() {
  if (framesAhead > 0) framesAhead--;
  else runFrame();
  const patience = anyContextLost() ? [new Promise((resolve) => real.setTimeout(() => resolve(0), HELD_FRAME_MS))] : [];
  await Promise.race([lastFrame, ...patience]);
}

/**
 * The guard needs real time and makes calls of its own, so whatever stands in for the app's view moves above it.
 * Its last act on loading is to set `rekindle`.
 * @param {() => (() => void)[]} install
 */
function stayAboveGuard(install) {
  const retirements = install();
  Object.defineProperty(scope, 'rekindle', {
    configurable: true,
    set(value) {
      Object.defineProperty(scope, 'rekindle', { value, writable: true, enumerable: true, configurable: true });
      for (const retire of retirements) retire();
      install();
    },
  });
}

/** @param {number} epoch the date that every run starts on */
export function startProbe(epoch) {
  const announce = scope.__rekindleAnnounce;
  fakeChance();
  watchLoading();
  if (!inWorker) watchPlayer();
  watchContexts({
    onCreated() {
      takeOverTime();
      if (!inWorker) watchPortals();
      announce('context');
    },
    onLost: runOutage,
  });
  stayAboveGuard(() => [fakeTime(epoch, anyContextLost), watchHabits()]);

  const orders = {
    step,
    isLoading: () => nextTask().then(isLoading),
    arm() {
      armed = true;
    },
    loseContexts,
    restoreContexts,
    pictureAreas,
    locate,
    recentFrames: () => recentFrames,
    describe: () => ({
      ...describeContexts(),
      ...(inWorker ? {} : describePlayer()),
      guard: scope.rekindle?.report?.(),
    }),
  };
  Object.defineProperty(scope, '__rekindleProbe', { value: orders });
  if (inWorker) announce('worker');
  else if (top === self) announce('top');
}
