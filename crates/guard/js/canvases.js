// Meets each context as it is made, and follows what happens to its canvas.

import { Resize } from '../../host/js/calls.generated.js';
import { isAlive, profile } from '../../host/js/context.js';
import { noteResize, watch2d } from './canvas2d.js';
import { disown } from './current.js';
import { greetPage } from './events.js';
import { exposedLoss, exposedReturn } from './exposure.js';
import { options } from './options.js';
import { makeRoom, repaintParked, scheduleMoves } from './parking.js';
import {
  canvasPrototypes,
  isElement,
  isHidden,
  later,
  now,
  patch,
  patchAttribute,
  scope,
  watchConstructor,
} from './platform.js';
import { record } from './recorder.js';
import { advance, noticeLoss, noticeReturn } from './recovery.js';
import { Session, sessionOf } from './session.js';
import { discard, letGo, newContext, spareInUse, spareOf, standIn, watchingEvictions } from './spare.js';
import { core } from './wasm.js';

/** @typedef {import('./types.js').Canvas} Canvas */

/** Bindings that only a context that has been used can have: program, array buffer and 2D texture. */
const SIGNS_OF_USE = [0x8b8d, 0x8894, 0x8069];
/** Offscreen canvases that no element shows. @type {WeakSet<object>} */
const unseen = new WeakSet();
/** Canvases that have a context. @type {WeakSet<object>} */
const taken = new WeakSet();
/** Each event passes the guard twice: at the window, and at the canvas. @type {WeakSet<Event>} */
const seen = new WeakSet();

/** @param {Canvas} canvas */
function modeOf(canvas) {
  const { mode = 'guard' } = options;
  return (isElement(canvas) && canvas.dataset.rekindle) || (typeof mode === 'function' ? mode(canvas) : mode);
}

/** @param {WebGL2RenderingContext} gl @param {Canvas} canvas @param {any} attributes */
function open(gl, canvas, attributes) {
  const mode = modeOf(canvas);
  if (mode === 'off') return void sessionOf.set(gl, null);
  const asked = { ...Object(attributes) };
  const session = new Session(gl, canvas, asked);
  const { api } = session;
  if (SIGNS_OF_USE.some((name) => api.getParameter(name))) {
    session.reason = 'it was made before the guard loaded';
    sessionOf.delete(canvas);
    return disown(gl);
  }
  session.findLoser();
  session.shown = !unseen.has(canvas);
  let words = profile(api);
  session.attributes = api.getContextAttributes() ?? asked;
  const alive = isAlive(api);
  const twin = alive ? undefined : newContext(session, canvas.width, canvas.height);
  if (twin) {
    words = profile(twin.api);
    discard(twin.api);
  }
  session.reset(words);
  session.observing = mode === 'observe';
  session.guarding = !session.observing && (alive || !!twin);
  if (!alive) noticeLoss(session);
  listen(canvas);
  greetPage();
}

/** @param {EventTarget} target */
function listen(target) {
  for (const type of ['webglcontextlost', 'webglcontextrestored']) target.addEventListener(type, intercept, true);
}

/** @param {Event} event */
function intercept(event) {
  const session = event.isTrusted && !seen.has(event) && sessionOf.get(event.target ?? {});
  if (!session) return;
  seen.add(event);
  const lost = event.type === 'webglcontextlost';
  const { exposure } = session;
  session.announced = lost;
  if (lost) session.statusMessage = /** @type {WebGLContextEvent} */ (event).statusMessage ?? '';
  if (session.observing) return observe(session, lost);
  if (exposure ? (lost ? exposedLoss(session, exposure, event) : exposedReturn(session, exposure)) : !session.guarding)
    return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (exposure) return;
  if (lost) {
    onLost(session);
  } else {
    noticeReturn(session);
    makeRoom(0);
    scheduleMoves();
  }
}

/** @param {Session} session */
function onLost(session) {
  // With no place free, this was an eviction, and asking for the context back would only evict another.
  if (!session.gone && core.victim(0) >= 0) {
    letGo(session);
    core.note_shown(session.slot, false);
  }
  if (!session.gone) repaintParked();
  noticeLoss(session);
  // The browser takes no request for the context until this event is over.
  session.recoveryTimer = later(() => advance(session));
  scheduleMoves();
}

/** @param {Session} session @param {boolean} lost */
function observe(session, lost) {
  const { slot } = session;
  if (lost) {
    core.lose(slot, now(), session.simulated, isHidden());
    if (session.simulated) later(() => session.loser?.restoreContext());
  } else {
    core.returned(slot, now());
    core.rebuilt(slot, now());
    core.revive(slot);
  }
  session.simulated = false;
  session.signal();
}

/** The drawing buffer is blank, and may have a new size. @param {Canvas} canvas */
function noteBlank(canvas) {
  const session = sessionOf.get(canvas);
  if (!session?.enter()) return;
  const spare = spareOf(session);
  if (spare) Object.assign(spare.canvas, { width: canvas.width, height: canvas.height });
  const { drawingBufferWidth, drawingBufferHeight } = spare?.api ?? session.api;
  record(Resize, [drawingBufferWidth || canvas.width, drawingBufferHeight || canvas.height]);
}

/**
 * Setting the size that it has clears a 2D canvas, but not a drawing buffer.
 * @param {Canvas} canvas @param {() => void} set
 */
function resizing(canvas, set) {
  const { width, height } = canvas;
  set();
  if (width !== canvas.width || height !== canvas.height) noteBlank(canvas);
  noteResize(canvas);
}

/** What has a canvas's picture: itself, or the spare during an outage. @param {any} canvas */
export function holderOfPicture(canvas) {
  const session = sessionOf.get(canvas);
  if (!session?.guarding) return canvas;
  if (session.api.isContextLost()) noticeLoss(session);
  return (session.away && standIn(session, true)?.canvas) || canvas;
}

export function installCanvases() {
  if (scope.document) listen(scope);
  for (const prototype of canvasPrototypes) {
    patch(
      prototype,
      'getContext',
      (native) =>
        function (kind, attributes) {
          if (taken.has(this)) return native.apply(this, arguments);
          const webgl = `${kind}`.includes('webgl');
          if (webgl) makeRoom(1);
          const make = () => native.apply(this, arguments);
          const { made, evicted } = webgl ? watchingEvictions(make) : { made: make(), evicted: false };
          if (!made) return made;
          taken.add(this);
          if (kind === '2d') watch2d(made);
          if (webgl && !sessionOf.has(made)) open(made, this, attributes);
          if (evicted) {
            core.evicted(spareInUse());
            makeRoom(0);
          }
          return made;
        },
    );
    for (const side of ['width', 'height']) {
      patchAttribute(
        prototype,
        side,
        'set',
        (native) =>
          function (value) {
            resizing(this, () => native.call(this, value));
          },
      );
    }
    for (const name of ['toDataURL', 'toBlob', 'convertToBlob']) {
      patch(
        prototype,
        name,
        (native) =>
          function () {
            const holder = holderOfPicture(this);
            return native.apply(isElement(holder) === isElement(this) ? holder : this, arguments);
          },
      );
    }
  }
  const [element, offscreen] = canvasPrototypes;
  patch(
    element,
    'setAttribute',
    (native) =>
      function (name) {
        const set = () => native.apply(this, arguments);
        return /^(width|height)$/i.test(name) ? resizing(this, set) : set();
      },
  );
  watchConstructor('OffscreenCanvas', (canvas) => unseen.add(canvas));
  patch(
    offscreen,
    'transferToImageBitmap',
    (native) =>
      function () {
        const session = sessionOf.get(this);
        const bitmap = native.call(holderOfPicture(this));
        noteBlank(this);
        if (session) session.shown = false;
        return bitmap;
      },
  );
}
