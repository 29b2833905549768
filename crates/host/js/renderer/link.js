// Joins an app to its element, on the page or from a worker. This file is also that worker's script.

import { CANVAS, deliver } from './messages.js';
import { Mount } from './mount.js';

/** @typedef {import('./messages.js').Link} Link */

const WORKER_NAME = 'rekindle';

/**
 * Holds what the page started this worker with. It is global because WebKit evaluates a worker's own script a second
 * time when it is imported.
 * @type {{ rekindleWorker?: { selector: string, base: string, search: string, link: Link } }}
 */
const scope = /** @type {object} */ (globalThis);

/** The element that this worker draws to. Nothing, on the page. */
export const workerSelector = () => scope.rekindleWorker?.selector;

export const baseUrl = () => scope.rekindleWorker?.base ?? document.baseURI;

/** @param {string} name */
export const query = (name) => new URLSearchParams(scope.rekindleWorker?.search ?? location.search).get(name);

/** @param {string} selector @returns {HTMLElement | undefined} */
function findFree(selector) {
  try {
    const element = document.querySelector(selector);
    if (element instanceof HTMLElement && !('rekindle' in element)) return element;
  } catch {
    // A malformed selector matches nothing, and neither does any in a worker.
  }
}

/**
 * For an app on this thread.
 * @param {string} selector @param {boolean} notice @param {boolean} devTools
 * @returns {Link | undefined}
 */
export function connect(selector, notice, devTools) {
  if (scope.rekindleWorker?.selector === selector) return scope.rekindleWorker.link;
  const element = findFree(selector);
  if (!element) return;
  // Each side hears of the other later, so that a listener cannot call into Rust while Rust is calling it.
  const mount = new Mount(element, (message) => queueMicrotask(() => deliver(link, message)), notice, devTools);
  /** @type {Link} */
  const link = {
    ...describe(mount),
    toPage(message) {
      if (message[0] === 'dispose') mount.release();
      queueMicrotask(() => mount.receive(message));
    },
  };
  return link;
}

/** @param {Mount} mount */
const describe = (mount) => ({
  canvas: mount.canvas,
  owned: mount.owned,
  view: mount.view(),
  inbox: [],
});

/**
 * Runs the wasm module again in a worker, for this element. Says whether there is one.
 * @param {string} selector @param {boolean} notice @param {boolean} devTools
 * @param {string} glue The URL of wasm-bindgen's JavaScript.
 * @param {WebAssembly.Module} module
 */
export function startWorker(selector, notice, devTools, glue, module) {
  const element = findFree(selector);
  if (!element) return false;
  const worker = new Worker(import.meta.url, { type: 'module', name: WORKER_NAME });
  /** @param {import('./messages.js').ToApp} message */
  const send = (message) => {
    if (message[0] !== CANVAS) return worker.postMessage(message);
    const canvas = message[3].transferControlToOffscreen();
    worker.postMessage([CANVAS, [], '', canvas], [canvas]);
  };
  const mount = new Mount(element, send, notice, devTools);
  /** @param {string} kind @param {string} message */
  const fail = (kind, message) => queueMicrotask(() => mount.receive(['emit', 'error', { kind, message }]));
  worker.onerror = ({ message }) => fail('Worker', message ?? 'the worker could not be loaded');
  worker.onmessage = ({ data }) => {
    mount.receive(data);
    if (data[0] === 'dispose') worker.terminate();
  };
  try {
    const link = { ...describe(mount), canvas: mount.canvas.transferControlToOffscreen() };
    worker.postMessage({ selector, base: baseUrl(), search: location.search, link, glue, module }, [link.canvas]);
  } catch (error) {
    worker.terminate();
    fail('Refused', `${error}`);
    queueMicrotask(() => mount.receive(['dispose']));
  }
  return true;
}

if (!globalThis.document && globalThis.self?.name === WORKER_NAME && !scope.rekindleWorker) {
  globalThis.onmessage = ({ data }) => {
    scope.rekindleWorker = data;
    data.link.toPage = (/** @type {unknown} */ message) => postMessage(message);
    globalThis.onmessage = (event) => deliver(data.link, event.data);
    import(/* @vite-ignore */ data.glue)
      .then((glue) => glue.default({ module_or_path: data.module }))
      .catch(reportError);
  };
}
