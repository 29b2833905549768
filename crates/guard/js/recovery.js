// Carries out what the lifecycle says, from a loss until everything is back.

import { FILL_BUDGET_MS, FILL_PAUSE_MS, LOST_AT_EVERY_RESTORE } from '../../host/js/calls.generated.js';
import { isAlive, profile } from '../../host/js/context.js';
import { pixelsOf } from './canvas2d/pixels.js';
import { expose } from './exposure.js';
import { afterFrame, closeFrame, holdFrames } from './frames.js';
import { options } from './options.js';
import { cancel, isHidden, later, now, setWidth, unguarded } from './platform.js';
import { cover, uncover } from './poster.js';
import { flush, R } from './recorder.js';
import { idleTarget, releaseSpare, spareOf } from './spare.js';
import { core, mail, postedText } from './wasm.js';

/** @typedef {import('./session.js').Session} Session */

const [REST, ASK, REBUILD] = [-1, -2, -3];
const FIRST_FRAME_MS = 500;
/** How long an app has to draw over a last frame that could not be brought back. */
const REDRAW_MS = 1000;

/** The session's context is lost. Saying so again changes nothing. @param {Session} session */
export function noticeLoss(session) {
  if (R.session === session) flush();
  if (session.gone || !session.guarding) return;
  releaseSpare(session);
  session.depart();
  session.real = session.gl;
  const hopeless = core.lose(session.slot, now(), session.simulated, isHidden());
  session.simulated = false;
  session.run();
  session.load();
  holdFrames(session, 'away');
  cover(session.canvas);
  if (hopeless) return expose(session, LOST_AT_EVERY_RESTORE);
  if (session.unfollowed) return expose(session, `the guard cannot repeat its calls of ${session.unfollowed}`);
  session.signal();
  isReady(session);
  // A failure shows when the rebuild or the filling waits for it.
  session.store.warm().catch(() => {});
}

/** The browser has given the context back, blank. @param {Session} session */
export function noticeReturn(session) {
  session.gone = session.announced = session.parked = false;
  session.findLoser();
  core.returned(session.slot, now());
  advance(session);
  if (session.away && !spareOf(session)) session.real = idleTarget(session);
  session.load();
}

/** Whether the store has what the first frame needs. @param {Session} session */
function isReady(session) {
  core.want(session.slot);
  session.run();
  return session.store.isReady;
}

/**
 * Goes on once data is in memory, unless another loss has taken over by then.
 * @param {Session} session @param {Promise<void>} loading @param {(session: Session) => void} next
 */
function afterLoading(session, loading, next) {
  const { recoveryTimer } = session;
  loading.then(
    () => recoveryTimer === session.recoveryTimer && next(session),
    (error) => {
      if (recoveryTimer !== session.recoveryTimer) return;
      const wait = core.load_failed(session.slot);
      if (wait) session.recoveryTimer = later(() => next(session), wait);
      else expose(session, `the retained data could not be read (${error})`);
    },
  );
}

/** Takes the next step. @param {Session} session */
export function advance(session) {
  cancel(session.recoveryTimer);
  if (!session.guarding) return;
  const step = core.poll_step(session.slot, now(), !isHidden());
  if (session.signal()) holdFrames(session, 'overdue');
  if (step === REBUILD) {
    session.store.pause();
    if (isReady(session)) rebuild(session);
    else afterLoading(session, session.store.ready(), advance);
  } else if (step !== REST) {
    if (step === ASK && session.announced) session.loser?.restoreContext();
    session.recoveryTimer = later(() => advance(session), step === ASK ? 0 : Math.ceil(step));
  }
}

/** @param {Session} session */
function rebuild(session) {
  closeFrame();
  const { slot, api, executor } = session;
  const words = profile(api);
  if (api.isContextLost()) return noticeLoss(session);
  mail.set(words);
  if (core.shortfall(slot)) {
    const reason = postedText();
    return isAlive(api) ? expose(session, reason) : noticeLoss(session);
  }
  session.away = false;
  releaseSpare(session);
  session.generation++;
  session.real = session.gl;
  if (session.copied) renewSnapshots(session.canvas);
  executor.attach(unguarded(session.gl, session.webgl2));
  core.restore(slot, now());
  session.run();
  executor.drainErrors(true);
  if (!isAlive(api)) return noticeLoss(session);
  if (executor.fault) return expose(session, executor.fault);
  session.handles.pin(false);
  core.rebuilt(slot, now());
  uncover(session.canvas);
  holdFrames(session, 'back');
  session.signal();
  session.afterCalls();
  // The first frame has the GPU to itself; a hidden page has no first frame.
  const { generation } = session;
  const start = () => {
    if (generation !== session.generation || !session.guarding) return;
    cancel(session.recoveryTimer);
    session.recoveryTimer = later(() => fill(session));
  };
  session.recoveryTimer = later(start, isHidden() ? 0 : FIRST_FRAME_MS);
  afterFrame(start);
}

/**
 * In Chromium, a canvas that was copied before a crash gives blank copies ever after, until it gives one of another size.
 * @param {import('./types.js').Canvas} canvas
 */
function renewSnapshots(canvas) {
  const { width, height } = canvas;
  setWidth(canvas, width + 1);
  if (height) pixelsOf(canvas, 1, 1);
  setWidth(canvas, width);
}

/** Streams in what no frame has needed yet. @param {Session} session */
function fill(session) {
  if (session.away) return;
  if (!session.store.isWarm) return afterLoading(session, session.store.warm(), fill);
  const deadline = now() + (options.restoreBudgetMs ?? FILL_BUDGET_MS);
  let more;
  do {
    if (!session.guarding) return;
    if (session.api.isContextLost()) return noticeLoss(session);
    more = core.fill(session.slot, now());
    session.run();
  } while (more && (now() < deadline || isHidden()));
  session.signal();
  session.recoveryTimer = more
    ? later(() => fill(session), FILL_PAUSE_MS)
    : later(() => checkLastFrame(session), REDRAW_MS);
}

/** @param {Session} session */
function checkLastFrame(session) {
  if (!core.shows_lost_frame(session.slot)) return;
  if (isHidden()) session.recoveryTimer = later(() => checkLastFrame(session), REDRAW_MS);
  else expose(session, 'its last frame could not be brought back, and it has drawn no other');
}

/** Loses the session's context on purpose. @param {Session} session */
export function simulateLoss(session) {
  if (session.api.isContextLost() || !(session.guarding || session.observing)) return;
  session.simulated = true;
  session.loser?.loseContext();
  noticeLoss(session);
}
