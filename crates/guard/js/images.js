// What the browser does not say of an image element: the size that WebGL takes it to have, and how to keep its file.

import { patch, scope } from './platform.js';

const SVG = 'image/svg+xml';

/** The `blob:` URLs of SVG files. @type {Set<string>} */
const vectorUrls = new Set();
/** Enough for any image that is still to be uploaded. A URL's image outlives its revocation. */
const MOST_VECTOR_URLS = 1000;

export function installImages() {
  patch(
    scope.document && scope.URL,
    'createObjectURL',
    (native) =>
      function (blob) {
        const url = native.apply(this, arguments);
        if (blob.type?.startsWith(SVG)) vectorUrls.add(url);
        if (vectorUrls.size > MOST_VECTOR_URLS) vectorUrls.delete(`${vectorUrls.values().next().value}`);
        return url;
      },
  );
}

/** WebGL draws such an image at its element's size. @param {HTMLImageElement} image */
function isVector({ currentSrc }) {
  const isServedSo = (/** @type {any} */ entry) => entry.contentType === SVG;
  return (
    /^data:image\/svg|\.svgz?([?#]|$)/i.test(currentSrc) ||
    vectorUrls.has(currentSrc) ||
    performance.getEntriesByName(currentSrc).some(isServedSo)
  );
}

/** An element with the same image, which the browser keeps encoded. @param {HTMLImageElement} image */
export function cloneImage(image) {
  const clone = new Image();
  const { crossOrigin, referrerPolicy, currentSrc } = image;
  if (isVector(image)) Object.assign(clone, { width: image.width, height: image.height });
  if (Object.assign(clone, { crossOrigin, referrerPolicy, src: currentSrc }).complete && clone.naturalWidth)
    return clone;
  // The browser no longer has it at hand. This comes in time to stop the request.
  clone.removeAttribute('src');
}

/** @param {HTMLImageElement} image */
export function sizeOfImage(image) {
  if (isVector(image)) return [image.width, image.height];
  // With `srcset`, the natural size is scaled by the pixel density.
  const { naturalWidth, naturalHeight } = (image.srcset && cloneImage(image)) || image;
  return [naturalWidth, naturalHeight];
}

/** @type {WeakMap<object, { url: string, image: HTMLImageElement }>} */
const stills = new WeakMap();

/**
 * An image that goes on showing what this one shows now, where one can be had. Nothing, if it is still loading.
 * @param {HTMLImageElement} image
 */
export function stillOf(image) {
  const { currentSrc: url, naturalWidth } = image;
  if (!naturalWidth) return;
  if (stills.get(image)?.url !== url) stills.set(image, { url, image: (!image.srcset && cloneImage(image)) || image });
  return stills.get(image)?.image;
}
