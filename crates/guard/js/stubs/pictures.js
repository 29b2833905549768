// Retains the pictures that an app uploads, each in a form that survives a GPU crash and uploads the same again.

import { DRAFT_BLOB, ENCODED_BLOB, PICTURE_BLOB } from '../../../host/js/calls.generated.js';
import { isAlive } from '../../../host/js/context.js';
import { patternSource, secured, wholeBitmap } from '../bitmaps.js';
import { noteDrawn, noteUncopied, pixelsForUpload } from '../canvas2d/healing.js';
import { mayGoUncopied, momentOf } from '../canvas2d/history.js';
import { keepPattern } from '../canvas2d/patterns.js';
import { canvasOf, pixelsOf } from '../canvas2d/pixels.js';
import { expectWipes } from '../canvas2d/recording.js';
import { holderOfPicture } from '../canvases.js';
import { events } from '../events.js';
import { cloneImage, sizeOfImage } from '../images.js';
import { isElement, now, patch, scope } from '../platform.js';
import { flush } from '../recorder.js';
import { sessionOf } from '../session.js';
import { core, mail } from '../wasm.js';

/** How to decode each bitmap that came from a file again. @type {WeakMap<object, () => Promise<ImageBitmap>>} */
const recipes = new WeakMap();

/** What has the pixels of a source: another canvas or bitmap, if a loss has taken its own. @param {any} source */
export const pictureOf = (source) => wholeBitmap(holderOfPicture(source));

export function installPictures() {
  events.addEventListener('lost', expectWipes);
  for (const type of [scope.CanvasRenderingContext2D, scope.OffscreenCanvasRenderingContext2D]) {
    patch(
      type?.prototype,
      'drawImage',
      (native) =>
        function (...args) {
          const [source] = args;
          if (args.length) args[0] = pictureOf(source);
          native.apply(this, args);
          noteDrawn(this.canvas, source);
        },
    );
    patch(
      type?.prototype,
      'createPattern',
      (native) =>
        function (...args) {
          if (args.length) args[0] = pictureOf(args[0]);
          const pattern = native.apply(this, args);
          const source = args[0].getContext && patternSource(this, args[0]);
          if (source) keepPattern(pattern, { source, repetition: args[1] });
          return pattern;
        },
    );
  }
  patch(
    scope,
    'createImageBitmap',
    (native) =>
      function (...args) {
        const made = native.apply(this, args.length ? args.with(0, pictureOf(args[0])) : args);
        if (args[0]?.getContext) return made.then((/** @type {ImageBitmap} */ bitmap) => secured(bitmap, args[0]));
        // A `File` is not ours to keep: it can change on disk.
        if (kindOf(args[0]) !== 'Blob') return made;
        const frozen = args.map((arg, index) => (index && Object(arg) === arg ? { ...arg } : arg));
        return made.then((/** @type {ImageBitmap} */ bitmap) => {
          recipes.set(bitmap, () => native.apply(scope, frozen));
          return bitmap;
        });
      },
  );
}

/** Unlike `instanceof`, this works on an object from another frame. @param {any} value */
export const kindOf = (value) => value?.[Symbol.toStringTag];

/** The size that WebGL takes a source to have. @param {any} source @returns {number[]} */
export function sizeOf(source) {
  if (kindOf(source) === 'HTMLImageElement') return sizeOfImage(source);
  return [
    source.videoWidth ?? source.displayWidth ?? source.width,
    source.videoHeight ?? source.displayHeight ?? source.height,
  ];
}

/**
 * Puts a picture in the store, and returns its entry.
 * @param {import('../session.js').Session} session
 * @param {any} source
 * @param {number[]} place The target, level, offset and size of the upload.
 */
export function retain(session, source, place) {
  const kind = kindOf(source);
  const recipe = recipes.get(source);
  const clone = kind === 'HTMLImageElement' && cloneImage(source);
  // These cannot be copied exactly, or not cheaply, so a checkpoint soon replaces what is kept of them.
  const inexact = !clone && (/Video|ImageElement/.test(kind) || sessionOf.has(source));
  flush();
  mail.set(place);
  const held = momentOf(source);
  const moment = held?.fragile ? undefined : held;
  const time = now();
  const uncopied =
    moment && mayGoUncopied(source) && core.spares_copy(session.slot, source.width * source.height, time);
  const form = recipe || clone ? ENCODED_BLOB : inexact || uncopied ? DRAFT_BLOB : PICTURE_BLOB;
  core.new_picture(session.slot, form, !!moment, time);
  const [blob, earlier] = mail;
  const { store } = session;
  if (recipe) {
    const original = new WeakRef(source);
    const peek = () => (original.deref()?.width ? original.deref() : undefined);
    store.put(
      blob,
      undefined,
      Object.assign(() => recipe(), { peek }),
    );
    store.spill(blob);
  } else if (earlier || uncopied) {
    noteUncopied(source);
    if (moment) store.put(blob, () => moment.draw().canvas);
    else if (kind === 'HTMLVideoElement') store.put(blob, source);
    else store.share(blob, earlier);
  } else {
    store.put(blob, clone || copyOf(session, source, kind));
  }
  return blob;
}

/** @param {import('../session.js').Session} session @param {any} source @param {string} kind */
function copyOf(session, source, kind) {
  if (kind === 'ImageBitmap' || kind === 'ImageData') {
    try {
      return structuredClone(source);
    } catch {
      // Its pixels were on a context that is gone, so there is nothing to copy.
      return () => source;
    }
  }
  const [width, height] = sizeOf(source);
  const pixels =
    source.getContext && !sessionOf.has(source)
      ? pixelsForUpload(source, () => !session.away && isAlive(session.api))
      : pixelsOf(source, width, height);
  const { currentSrc } = source;
  // An image that cannot be cloned is itself more exact than its copy, for as long as it shows the same file.
  if (kind === 'HTMLImageElement')
    return () => (source.currentSrc === currentSrc && source.complete ? source : canvasOf(pixels, true));
  return canvasOf.bind(null, pixels, isElement(source));
}
