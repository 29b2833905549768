// Puts a stub on every method of WebGL and of its extensions.

import { EXTENSIONS, Extension, NO_DATA, PixelStorei, UNPACK_COLOR_SPACE } from '../../host/js/calls.generated.js';
import { plainName } from '../../host/js/executor.js';
import { stub } from './current.js';
import { expose } from './exposure.js';
import { handleOf, realOf } from './handles.js';
import { contextMembers, contextPrototypes, nativeKey, patch, patchAttribute } from './platform.js';
import { R, record } from './recorder.js';
import { sessionOf } from './session.js';
import { spareOf } from './spare.js';
import { ask } from './stubs/ask.js';
import { objectStubs } from './stubs/objects.js';
import { programStubs } from './stubs/programs.js';
import { query, queryStubs } from './stubs/queries.js';
import { repeatStubs } from './stubs/repeats.js';
import { uploadStubs } from './stubs/uploads.js';
import { generatedStubs } from './stubs.generated.js';

/** @typedef {import('./session.js').Session} Session */

const SURE_SIDE = 4096;
const LOSE_CONTEXT = 'WEBGL_lose_context';

/** @type {import('./types.js').Stubs} */
const stubs = {
  ...generatedStubs,
  ...objectStubs,
  ...programStubs,
  ...queryStubs,
  ...repeatStubs,
  ...uploadStubs,
  getExtension: stub(([given], _, session) => {
    // Some apps ask before every draw.
    if (session.extensions.has(given)) return session.extensions.get(given);
    const wanted = `${given}`.toLowerCase();
    const same = (/** @type {string} */ name) => name.toLowerCase() === wanted;
    const name =
      [...session.extensions.keys()].find(same) ?? ask(session, (gl) => gl.getSupportedExtensions())?.find(same);
    return name ? (session.extensions.get(name) ?? enable(session, name)) : null;
  }),
};

/** The methods that need no stub of their own: they change nothing that a restore has to bring back. */
const isQuestion = (/** @type {string} */ name) =>
  /^(get|is|check|validate|clientWait|waitSync|finish|invalidateSub)/.test(name);

/**
 * Makes a stub. If it takes a key, puts the browser's method on the prototype under that key.
 * @param {import('./types.js').Stub} make @param {object} prototype @param {string} name
 * @param {Function} native @param {Function} [member]
 */
function withKey(make, prototype, name, native, member = native) {
  const key = nativeKey(name);
  // With `in`, V8 would lay the whole prototype out again after each new key.
  if (make.length > 1 && !Object.hasOwn(prototype, key)) Object.defineProperty(prototype, key, { value: member });
  return make(native, key);
}

/** @param {Session} session @param {string} name */
function enable(session, name) {
  const own = name === LOSE_CONTEXT && session.loser?.extension;
  const extension =
    own ||
    ask(
      session,
      () => session.executor.enable(name),
      (answer) => !answer,
    );
  if (!extension || !session.enter()) return null;
  session.extensions.set(name, extension);
  if (name === LOSE_CONTEXT) return guardLoser(session, extension);
  const index = EXTENSIONS.indexOf(name.replace(/^(WEBKIT|MOZ)_/, ''));
  if (index < 0) session.unknownExtensions.add(name);
  record(Extension, [index, index < 0 ? session.keep(name) : NO_DATA]);
  for (const method of Object.keys(Object.getPrototypeOf(extension))) {
    if (typeof extension[method] === 'function')
      patch(extension, method, (native) => extensionMethod(session, name, extension, method, native));
  }
  return extension;
}

/**
 * An extension's method goes through the stub of its plain name, to whichever object stands for the extension now.
 * @param {Session} session @param {string} name @param {object} extension @param {string} method @param {Function} native
 */
function extensionMethod(session, name, extension, method, native) {
  const plain = plainName(method);
  /** @param {...unknown} args */
  const current = (...args) => native.apply(session.executor.extensions.get(name) ?? extension, args);
  const unknown = !isQuestion(plain) && (!stubs[plain] || session.unknownExtensions.has(name));
  if (unknown) session.unknownExtensions.add(name);
  Object.defineProperty(current, 'length', { value: native.length });
  /** @this {object} @param {...unknown} args */
  function onAnyContext(...args) {
    return sessionOf.get(this)?.executor.gl[plain](...args);
  }
  const prototype = contextPrototypes[Number(session.webgl2)];
  const guarded = withKey(stubs[plain] ?? query(plain), prototype, plain, current, onAnyContext);
  return (/** @type {unknown[]} */ ...args) => {
    if (session.extensions.get(name) !== extension) return native.apply(extension, args);
    if (unknown) session.unfollowed = method;
    return session.guarding ? guarded.apply(session.gl, args) : handleOf(current(...args.map(realOf)));
  };
}

/**
 * An app that loses its own context is done with it.
 * @param {Session} session @param {any} extension
 */
function guardLoser(session, extension) {
  patch(extension, 'loseContext', () => () => (session.guarding ? expose(session) : session.loser?.loseContext()));
  patch(extension, 'restoreContext', () => () => {
    if (session.exposure) session.exposure.wanted = true;
    if (!session.away) session.loser?.restoreContext();
  });
  return extension;
}

export function installStubs() {
  for (const [version, prototype] of contextPrototypes.entries()) {
    for (const [name, { value }] of contextMembers[version]) {
      const make =
        typeof value === 'function' && (Object.hasOwn(stubs, name) ? stubs[name] : isQuestion(name) && query(name));
      if (make) patch(prototype, name, (native) => withKey(make, prototype, name, native));
    }
    for (const name of ['drawingBufferWidth', 'drawingBufferHeight', 'drawingBufferFormat']) {
      patchAttribute(
        prototype,
        name,
        'get',
        (native) =>
          function () {
            const session = sessionOf.get(this);
            const value = native.call(this);
            if (value || !session?.guarding) return value;
            // The buffer has the canvas's size, unless that is zero or past the GPU's limit.
            const side = session.canvas[/** @type {'width'} */ (name.slice(13).toLowerCase())];
            return side && side <= SURE_SIDE ? side : ask(session, (gl) => gl[name]);
          },
      );
    }
    patchAttribute(
      prototype,
      'unpackColorSpace',
      'set',
      (native) =>
        function (value) {
          native.call(this, value);
          const session = sessionOf.get(this);
          if (!session?.enter()) return;
          if (spareOf(session)) native.call(R.real, value);
          record(PixelStorei, [UNPACK_COLOR_SPACE, Number(this.unpackColorSpace !== 'srgb')]);
        },
    );
  }
}
