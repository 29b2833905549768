// Patches canvases: sees each context being made, and follows resizes and reads of the picture.

import { Resize } from '../../host/js/calls.generated.js';
import { IS_FIREFOX } from '../../host/js/context.js';
import { secured } from './bitmaps.js';
import { noteEmptied, noteResize, watch2d } from './canvas2d/healing.js';
import { twinOf } from './canvas2d/twins.js';
import { listen } from './losses.js';
import { open, survivable } from './opening.js';
import { makeRoom } from './parking.js';
import { canvasPrototypes, contextPrototypes, patch, patchAttribute, scope, watchConstructor } from './platform.js';
import { record } from './recorder.js';
import { noticeLoss } from './recovery.js';
import { sessionOf } from './session.js';
import { matchDrawingBuffer, spareInUse, spareOf, standIn, watchingEvictions } from './spare.js';
import { core } from './wasm.js';

/** @typedef {import('./types.js').Canvas} Canvas */

/** Offscreen canvases that no element shows. @type {WeakSet<object>} */
const unseen = new WeakSet();
/** Canvases that have a context. @type {WeakSet<object>} */
const taken = new WeakSet();

/** The drawing buffer is blank, and may have a new size or colour space. @param {Canvas} canvas */
function noteBlank(canvas) {
  const session = sessionOf.get(canvas);
  if (!session?.enter()) return;
  const spare = spareOf(session);
  if (spare) matchDrawingBuffer(spare, session);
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

/** What has a canvas's picture: itself or, during an outage, the spare or its twin. @param {any} canvas */
export function holderOfPicture(canvas) {
  const session = sessionOf.get(canvas);
  if (!session?.guarding) return twinOf(canvas);
  session.copied = true;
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
          const make = () =>
            webgl ? native.call(this, kind, survivable(this, attributes)) : native.apply(this, arguments);
          const { made, evicted } = webgl ? watchingEvictions(make) : { made: make(), evicted: false };
          if (!made) return made;
          taken.add(this);
          if (kind === '2d') watch2d(made);
          if (webgl && !sessionOf.has(made)) open(made, this, attributes, !unseen.has(this));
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
            return native.apply(holderOfPicture(this), arguments);
          },
      );
    }
  }
  for (const prototype of contextPrototypes) {
    patchAttribute(
      prototype,
      'drawingBufferColorSpace',
      'set',
      (native) =>
        function (value) {
          const before = this.drawingBufferColorSpace;
          native.call(this, value);
          // Against the specification, Firefox keeps the picture.
          if (before !== this.drawingBufferColorSpace && !IS_FIREFOX) noteBlank(this.canvas);
        },
    );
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
  patch(
    element,
    'captureStream',
    (native) =>
      function () {
        holderOfPicture(this);
        return native.apply(this, arguments);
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
        noteEmptied(this);
        if (session) session.shown = false;
        return secured(bitmap, this);
      },
  );
}
