// What the guard takes from the browser, before the app or the guard itself can replace it.

/** @type {any} */
export const scope = globalThis;
export const onPage = !!scope.document;

export const IS_CHROMIUM = navigator.userAgent.includes('Chrome');

export const now = performance.now.bind(performance);
/** @type {(callback: () => void, delay?: number) => number} */
export const later = setTimeout.bind(scope);
export const cancel = clearTimeout.bind(scope);
export const isHidden = () => !!scope.document?.hidden;

/** The prototypes of WebGL 1 and 2, and of the two kinds of canvas, where they exist. */
export const contextPrototypes = [scope.WebGLRenderingContext?.prototype, scope.WebGL2RenderingContext?.prototype];
export const canvasPrototypes = [scope.HTMLCanvasElement?.prototype, scope.OffscreenCanvas?.prototype];

/** The browser's own methods and attributes of each. Constants, which are most of the members, are in capitals. */
export const contextMembers = contextPrototypes.map((prototype) =>
  Object.keys(prototype ?? {})
    .filter((name) => name >= 'a')
    .map((name) => /** @type {const} */ ([name, Object.getOwnPropertyDescriptor(prototype, name) ?? {}])),
);
const canvasMembers = canvasPrototypes.map((prototype) => Object.getOwnPropertyDescriptors(prototype ?? {}));

/** @param {unknown} canvas @returns {canvas is HTMLCanvasElement} */
export const isElement = (canvas) => onPage && canvas instanceof HTMLCanvasElement;

/**
 * Calls the browser's own method of a canvas.
 * @param {import('./types.js').Canvas} canvas @param {string} name @param {...unknown} args
 */
export const onCanvas = (canvas, name, ...args) =>
  canvasMembers[isElement(canvas) ? 0 : 1][name].value.apply(canvas, args);

/** Sets a canvas's width, unseen by the guard. @param {import('./types.js').Canvas} canvas @param {number} width */
export const setWidth = (canvas, width) => canvasMembers[isElement(canvas) ? 0 : 1].width.set?.call(canvas, width);

/**
 * A canvas that is not the app's.
 * @param {number} width @param {number} height @param {boolean} element
 * @returns {import('./types.js').Canvas}
 */
export const newCanvas = (width, height, element) =>
  element
    ? Object.assign(
        /** @type {HTMLCanvasElement} */ (document.createElementNS('http://www.w3.org/1999/xhtml', 'canvas')),
        { width, height },
      )
    : new OffscreenCanvas(width, height);

/**
 * An object with the browser's own methods and attributes of `gl`.
 * @param {object} gl @param {boolean} webgl2
 * @returns {any}
 */
export function unguarded(gl, webgl2) {
  /** @type {Record<string, unknown>} */
  const api = {};
  for (const [name, { value, get, set }] of contextMembers[Number(webgl2)]) {
    if (value) api[name] = value.bind(gl);
    else Object.defineProperty(api, name, { get: get?.bind(gl), set: set?.bind(gl) });
  }
  return api;
}

/** Where a context's prototype keeps the browser's own method. @param {string} name */
export const nativeKey = (name) => Symbol.for(`rekindle ${name}`);

/**
 * Replaces a method, if it exists, with one of the same name and length.
 * @param {any} holder @param {string} name @param {import('./types.js').Stub} stub
 */
export function patch(holder, name, stub) {
  const native = holder?.[name];
  if (!native) return;
  holder[name] = Object.defineProperties(stub(native), { name: { value: name }, length: { value: native.length } });
}

/**
 * Replaces the getter or setter of an attribute, if it exists.
 * @param {any} holder @param {string} name @param {'get' | 'set'} part @param {import('./types.js').Stub} stub
 */
export function patchAttribute(holder, name, part, stub) {
  const native = holder && Object.getOwnPropertyDescriptor(holder, name)?.[part];
  if (native) Object.defineProperty(holder, name, { [part]: stub(native) });
}

/**
 * Has `visit` see each object that a global constructor makes, if there is such a constructor.
 * @param {string} name @param {(made: any, args: any[]) => void} visit
 */
export function watchConstructor(name, visit) {
  if (!scope[name]) return;
  scope[name] = scope[name].prototype.constructor = new Proxy(scope[name], {
    construct(type, args, subtype) {
      const made = Reflect.construct(type, args, subtype);
      visit(made, args);
      return made;
    },
  });
}
