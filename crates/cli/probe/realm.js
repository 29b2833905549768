// What every part of the probe needs to know about the page or worker that it runs in.

/** The global object, for patching by name. */
export const scope = /** @type {any} */ (globalThis);

export const inWorker = typeof document === 'undefined';

/** The browser's own clock and timers, taken before anything is faked. */
export const real = {
  now: performance.now.bind(performance),
  setTimeout: /** @type {(callback: () => void, delay: number) => number} */ (scope.setTimeout.bind(scope)),
  clearTimeout: /** @type {(id: number | undefined) => void} */ (scope.clearTimeout.bind(scope)),
  queueMicrotask: /** @type {(callback: () => void) => void} */ (scope.queueMicrotask.bind(scope)),
};

/** @type {(() => void)[]} */
const taskWaiters = [];
const taskChannel = new MessageChannel();
taskChannel.port1.onmessage = () => taskWaiters.shift()?.();

/** @returns {Promise<void>} settles in a later task, without a timer's minimum delay */
export function nextTask() {
  return new Promise((resolve) => {
    taskWaiters.push(resolve);
    taskChannel.port2.postMessage(0);
  });
}

/**
 * Tells `observe` of each call of a method, once it has returned. A missing method is left alone.
 * @param {any} owner
 * @param {string} name
 * @param {(receiver: any, args: any[], result: any) => void} observe
 */
export function afterCall(owner, name, observe) {
  const original = owner?.[name];
  if (typeof original !== 'function') return;
  /**
   * @this {unknown}
   * @param {any[]} args
   */
  function observed(...args) {
    const result = original.apply(this, args);
    observe(this, args, result);
    return result;
  }
  owner[name] = Object.defineProperties(observed, { name: { value: name }, length: { value: original.length } });
}

/**
 * Tells `observe` of each call of every WebGL method.
 * @param {(name: string) => ((gl: any, args: any[], result: any) => void) | undefined} observerOf
 */
export function afterWebGlCalls(observerOf) {
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      const observe = typeof value === 'function' && name !== 'constructor' && observerOf(name);
      if (observe) afterCall(prototype, name, observe);
    }
  }
}

/** The calls that put pixels in a framebuffer, those of extensions included. */
export const DRAWING_CALL = /^(multiD|d)raw(Arrays|Elements|RangeElements)|^clear$|^clearBuffer|^blitFramebuffer$/;
