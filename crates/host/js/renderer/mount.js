// The page's side of an app: its element, its canvas, and what the page can ask of it.

import { requestedLossDelay } from '../page/dev.js';
import { showNotices } from '../page/notice.js';
import { showOverlay } from '../page/overlay.js';
import { portal, webAudio, whilePaused } from '../page/pause.js';
import { forwardInput } from './input.js';
import { CANVAS, CUSTOM, FILES, REPORT, SIMULATE, STOP, VIEW } from './messages.js';

/** A worker's first frame on a new canvas reaches the page a little after the news of it. */
const PICTURE_LINGER_MS = 200;
/** As long as a real one. */
const REQUESTED_OUTAGE_MS = 1000;

function createCanvas() {
  const canvas = document.createElement('canvas');
  Object.assign(canvas.style, { display: 'block', width: '100%', height: '100%' });
  return prepare(canvas);
}

/** @param {HTMLCanvasElement} canvas */
function prepare(canvas) {
  // Without containment its size on the page would follow its size in pixels, which follows its size on the page.
  const containIntrinsicSize = `${canvas.width}px ${canvas.height}px`;
  Object.assign(canvas.style, { contain: 'size', containIntrinsicSize, touchAction: 'none' });
  return canvas;
}

export class Mount {
  #listening = new AbortController();
  /** @type {HTMLCanvasElement | undefined} Takes the canvas's place if the app adopts it. */
  #spare;
  #away = false;
  /** @type {unknown} The detail of the last loss, which names the context. */
  #loss = {};

  /**
   * @param {HTMLElement & { rekindle?: object }} element
   * @param {(message: import('./messages.js').ToApp) => void} send
   * @param {boolean} notice
   * @param {boolean} devTools
   */
  constructor(element, send, notice, devTools) {
    const { signal } = this.#listening;
    this.element = element;
    this.send = send;
    this.owned = !(element instanceof HTMLCanvasElement);
    this.canvas = element instanceof HTMLCanvasElement ? prepare(element) : element.appendChild(createCanvas());
    if (!element.hasAttribute('tabindex')) element.tabIndex = 0;
    forwardInput(element, () => this.canvas, send, signal);

    const sendView = () => send([VIEW, this.view()]);
    this.resizes = new ResizeObserver(sendView);
    this.resizes.observe(this.canvas);
    document.addEventListener('visibilitychange', sendView, { signal });
    const watchRatio = () =>
      matchMedia(`(resolution:${devicePixelRatio}dppx)`).addEventListener(
        'change',
        () => {
          watchRatio();
          sendView();
        },
        { signal, once: true },
      );
    watchRatio();

    /** @type {import('../page/notice.js').NoticeTexts} */
    const texts = {};
    const controls = {
      texts,
      send: (/** @type {string} */ name, /** @type {unknown} */ value) => send([CUSTOM, [], `${name}`, value]),
      drop: (/** @type {Iterable<Blob>} */ files) => send([FILES, [], '', [...files]]),
      simulateLoss: (outageMs = 0) => send([SIMULATE, [outageMs]]),
      stop: () => send([STOP]),
      /** @returns {Promise<any>} */
      report: () =>
        new Promise((resolve) => {
          const take = (/** @type {any} */ event) => resolve(event.detail);
          element.addEventListener('report', take, { once: true, signal });
          signal.addEventListener('abort', resolve);
          element.addEventListener('report', () => signal.removeEventListener('abort', resolve), { once: true });
          send([REPORT]);
        }),
      whilePaused: (/** @type {import('../page/pause.js').Pausable} */ hooks) => whilePaused(element, hooks),
      webAudio,
      portal,
    };
    element.rekindle = controls;

    /** @param {() => void} stop */
    const untilDisposed = (stop) => signal.addEventListener('abort', stop);
    if (notice) untilDisposed(showNotices(element, texts));
    const query = new URLSearchParams(devTools ? location.search : '');
    if (query.has('overlay'))
      untilDisposed(showOverlay(element, async () => ({ contexts: [await controls.report()] })));
    const delay = devTools && requestedLossDelay();
    if (delay) {
      const timer = setTimeout(controls.simulateLoss, delay, REQUESTED_OUTAGE_MS);
      untilDisposed(() => clearTimeout(timer));
    }
  }

  view() {
    const { width, height, boxSizing, paddingLeft, paddingRight, paddingTop, paddingBottom } = getComputedStyle(
      this.canvas,
    );
    const { clientWidth, clientHeight } = this.canvas;
    /** @param {number} padded @param {string[]} paddings */
    const inside = (padded, ...paddings) => paddings.reduce((size, padding) => size - parseFloat(padding), padded);
    const size =
      boxSizing === 'content-box' && clientWidth
        ? [width, height].map(parseFloat)
        : [inside(clientWidth, paddingLeft, paddingRight), inside(clientHeight, paddingTop, paddingBottom)];
    return [...size, devicePixelRatio, +!document.hidden];
  }

  /** @param {import('./messages.js').ToPage} message */
  receive(message) {
    switch (message[0]) {
      case 'emit':
        if (message[1] === 'lost') this.#loss = message[2];
        if (message[1] === 'lost' || message[1] === 'restored') this.#cover(message[1] === 'lost');
        return this.element.dispatchEvent(new CustomEvent(message[1], { detail: message[2] }));
      case 'picture':
        return this.#setBackground(URL.createObjectURL(message[1]));
      case 'canvas':
        this.#spare = createCanvas();
        return this.send([CANVAS, [], '', this.#spare]);
      case 'adopt':
        return this.#adopt();
      case 'dispose':
        this.release();
        return this.element.dispatchEvent(new CustomEvent('disposed', { detail: this.#loss }));
    }
  }

  /** Frees the element for another app. */
  release() {
    if (this.#listening.signal.aborted) return;
    this.#listening.abort();
    this.#cover(false);
    this.resizes.disconnect();
    if (this.owned) this.canvas.remove();
    delete this.element.rekindle;
  }

  #adopt() {
    if (!this.#spare) return;
    this.#spare.style.cssText = this.canvas.style.cssText;
    this.resizes.disconnect();
    this.canvas.replaceWith(this.#spare);
    this.canvas = this.#spare;
    this.resizes.observe(this.canvas);
  }

  /**
   * A lost canvas may show white, so its content is moved out of its box, which leaves its background to be seen.
   * @param {boolean} away
   */
  #cover(away) {
    this.#away = away;
    this.canvas.style.objectPosition = away ? '-99999px' : '';
    if (!away && this.canvas.style.backgroundImage.includes('blob:')) {
      setTimeout(() => this.#away || this.#setBackground(''), PICTURE_LINGER_MS);
    }
  }

  /** @param {string} url */
  #setBackground(url) {
    const { style } = this.canvas;
    URL.revokeObjectURL(style.backgroundImage.slice(5, -2));
    style.backgroundImage = url && `url("${url}")`;
    style.backgroundSize = url && '100% 100%';
  }
}
