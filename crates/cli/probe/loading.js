// Work that ends at a moment of the browser's choosing. Frames wait for it, so that it ends in the same frame in
// every run. The command watches the network and the workers itself.
import { afterCall, real, scope } from './realm.js';

/** Anything slower is not waited for: it may need a frame in order to end. */
const LONGEST_WAIT_MS = 3000;

/** @type {Set<{ since: number }>} */
const unfinished = new Set();

/** @returns {() => void} says that the work has ended */
function beginWork() {
  const work = { since: real.now() };
  unfinished.add(work);
  return () => unfinished.delete(work);
}

export function watchLoading() {
  const bodyReaders = ['arrayBuffer', 'blob', 'bytes', 'json', 'text'];
  /** @type {[any, string[]][]} */
  const promising = [
    [scope, ['fetch', 'createImageBitmap']],
    [WebAssembly, ['compile', 'compileStreaming', 'instantiate', 'instantiateStreaming']],
    [Response.prototype, bodyReaders],
    [Blob.prototype, bodyReaders],
    [scope.HTMLImageElement?.prototype, ['decode']],
    [scope.BaseAudioContext?.prototype, ['decodeAudioData']],
    [scope.FontFace?.prototype, ['load']],
  ];
  for (const [owner, names] of promising) {
    for (const name of names) {
      afterCall(owner, name, (_, __, promise) => {
        const end = beginWork();
        promise.then(end, end);
      });
    }
  }

  /** @param {string[]} types */
  const untilEvent =
    (...types) =>
    (/** @type {EventTarget} */ target) => {
      const end = beginWork();
      for (const type of types) target.addEventListener(type, end, { once: true });
    };
  afterCall(XMLHttpRequest.prototype, 'send', (request) => {
    if (request.readyState !== XMLHttpRequest.DONE) untilEvent('loadend')(request);
  });
  afterCall(IDBFactory.prototype, 'open', (_, __, request) => untilEvent('success', 'error')(request));
  afterCall(IDBDatabase.prototype, 'transaction', (_, __, transaction) => untilEvent('complete', 'abort')(transaction));

  const source = scope.HTMLImageElement && Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, 'src');
  if (source) {
    afterCall(source, 'set', untilEvent('load', 'error'));
    Object.defineProperty(HTMLImageElement.prototype, 'src', source);
  }
}

export function isLoading() {
  for (const work of unfinished) {
    if (real.now() - work.since > LONGEST_WAIT_MS) unfinished.delete(work);
  }
  return unfinished.size > 0;
}
