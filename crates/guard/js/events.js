// Tells the page what happens, from a worker too.

import { onPage, patch, scope, watchConstructor } from './platform.js';

export const events = new EventTarget();

/** Marks a message from a worker's guard. */
const MARK = 'rekindle:event';
/** @type {Set<string>} */
const warned = new Set();
/** @type {((message: unknown) => void) | undefined} */
let tellPage;

/** @param {string} message Said once, however often it comes up. */
export function warn(message) {
  if (!warned.has(message)) console.warn(`rekindle: ${message}`);
  warned.add(message);
}

/** @param {string} type @param {{ context: unknown }} detail */
export function emit(type, detail) {
  events.dispatchEvent(new CustomEvent(type, { detail }));
  tellPage?.({ [MARK]: type, detail });
}

/**
 * A worker may only send its events once it knows that a guard on the page will take them out of the app's messages.
 * So it asks on a side channel, and a page answers if it has started a worker from that address.
 */
export function greetPage() {
  if (onPage || tellPage || !scope.DedicatedWorkerGlobalScope) return;
  const channel = new BroadcastChannel(MARK);
  const post = scope.postMessage.bind(scope);
  /** @type {unknown[]} */
  const early = [];
  tellPage = (message) => early.length < 64 && early.push(message);
  channel.onmessage = ({ data }) => {
    if (data.heard !== location.href) return;
    channel.close();
    for (const message of early) post(message);
    tellPage = post;
  };
  channel.postMessage({ from: location.href });
}

/** On a page: passes on the events of its workers' guards. */
export function listenToWorkers() {
  /** @type {Set<string>} */
  const urls = new Set();
  let count = 0;
  /** @type {BroadcastChannel | undefined} */
  let channel;
  /** @type {WeakMap<Worker, () => void>} */
  const endings = new WeakMap();

  /** @param {Worker} worker @param {string | URL} url */
  const adopt = (worker, url) => {
    const name = `worker-${++count}:`;
    /** @type {Set<string>} */
    const contexts = new Set();
    worker.addEventListener('message', (event) => {
      const type = event.data?.[MARK];
      if (!type) return;
      event.stopImmediatePropagation();
      const context = name + event.data.detail.context;
      contexts.add(context);
      emit(type, { ...event.data.detail, context });
    });
    endings.set(worker, () => {
      for (const context of contexts) emit('disposed', { context });
    });
    urls.add(new URL(url, document.baseURI).href);
    channel ??= Object.assign(new BroadcastChannel(MARK), {
      onmessage: (/** @type {MessageEvent} */ { data }) =>
        urls.has(data.from) && channel?.postMessage({ heard: data.from }),
    });
  };

  patch(
    scope.Worker?.prototype,
    'terminate',
    (native) =>
      function () {
        endings.get(this)?.();
        endings.delete(this);
        native.call(this);
      },
  );
  watchConstructor('Worker', (worker, [url]) => adopt(worker, url));
}
