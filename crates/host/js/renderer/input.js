// Forwards what the user does to an element.

import { FILES, KEY, POINTER, WHEEL } from './messages.js';

const PIXELS_PER_DELTA = [1, 16, 800];
const SCROLLING_KEYS = /^(Arrow|Space|Page|Home|End)/;

/**
 * @param {HTMLElement} element
 * @param {() => HTMLCanvasElement} getCanvas
 * @param {(message: import('./messages.js').ToApp) => void} send
 * @param {AbortSignal} signal
 */
export function forwardInput(element, getCanvas, send, signal) {
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, listener: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, listener) =>
    // Controls that the page has put inside the element keep their own events.
    element.addEventListener(
      type,
      (event) => (event.target === element || event.target === getCanvas()) && listener(event),
      { signal, passive: false },
    );

  /** @type {const} */ (['pointerdown', 'pointermove', 'pointerup', 'pointercancel']).forEach((type, action) => {
    on(type, (event) => {
      if (!action && event.isTrusted) element.setPointerCapture(event.pointerId);
      const canvas = getCanvas();
      const box = canvas.getBoundingClientRect();
      const style = getComputedStyle(canvas);
      const [left, top] = [style.paddingLeft, style.paddingTop].map(parseFloat);
      const scale = box.width / canvas.offsetWidth || 1;
      const x = (event.clientX - box.left) / scale - canvas.clientLeft - left;
      const y = (event.clientY - box.top) / scale - canvas.clientTop - top;
      send([POINTER, [action, event.pointerId, x, y, event.buttons, event.pressure]]);
    });
  });
  on('wheel', (event) => {
    // Once the user has clicked it; before that, the page scrolls past.
    if (document.activeElement === element) event.preventDefault();
    send([WHEEL, [event.deltaX, event.deltaY].map((delta) => delta * PIXELS_PER_DELTA[event.deltaMode])]);
  });

  /** @type {Map<string, string>} */
  const held = new Map();
  on('keydown', (event) => {
    if (SCROLLING_KEYS.test(event.code) && !event.altKey && !event.metaKey) event.preventDefault();
    held.set(event.code, event.key);
    send([KEY, [1, +event.repeat], event.code, event.key]);
  });
  /** @param {string} key @param {string} code */
  const release = (key, code) => held.delete(code) && send([KEY, [0, 0], code, key]);
  on('keyup', (event) => release(event.key, event.code));
  on('blur', () => held.forEach(release));

  on('dragover', (event) => event.preventDefault());
  on('drop', (event) => {
    event.preventDefault();
    send([FILES, [], '', [...(event.dataTransfer?.files ?? [])]]);
  });
}
