// What a canvas shows while it has no context. An animation sets the style, so the element itself is not changed.

import { isElement } from './platform.js';

/** @type {WeakMap<object, Animation>} */
const covers = new WeakMap();

/**
 * Hides the browser's mark for a lost canvas, and shows a picture instead if there is one.
 * @param {import('./types.js').Canvas} canvas @param {string} [url]
 */
export function cover(canvas, url) {
  if (!isElement(canvas)) return;
  const { objectFit } = getComputedStyle(canvas);
  const picture = url && {
    backgroundImage: `url("${url}")`,
    backgroundSize: objectFit === 'contain' || objectFit === 'cover' ? objectFit : '100% 100%',
    backgroundPosition: 'center',
    backgroundOrigin: 'content-box',
    backgroundRepeat: 'no-repeat',
  };
  const style = { objectPosition: '-99999px 0', ...picture };
  uncover(canvas);
  covers.set(canvas, canvas.animate([style, style], { fill: 'forwards' }));
}

/** @param {import('./types.js').Canvas} canvas */
export function uncover(canvas) {
  covers.get(canvas)?.cancel();
  covers.delete(canvas);
}
