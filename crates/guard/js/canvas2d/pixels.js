// Copies of pictures in the page's memory, where no crash reaches them.

import { newCanvas, onCanvas } from '../platform.js';
import { histories } from './history.js';

/** @typedef {import('../types.js').Canvas} Canvas */

/**
 * An offscreen 2D context in the page's memory. Unlike an element's, it survives a crash.
 * @param {number} width @param {number} height @param {PredefinedColorSpace} [colorSpace]
 */
const safeContext = (width, height, colorSpace) =>
  onCanvas(new OffscreenCanvas(width, height), 'getContext', '2d', { willReadFrequently: true, colorSpace });

/** @param {Canvas} canvas */
const colorSpaceOf = (canvas) => histories.get(canvas)?.attributes?.colorSpace;

/**
 * A context in the page's memory that shows a picture, which is not empty.
 * @param {any} source @param {number} width @param {number} height
 */
export function safeCopyOf(source, width, height) {
  const context = safeContext(width, height, colorSpaceOf(source));
  context.drawImage(source, 0, 0, width, height);
  return context;
}

/** @param {any} source @param {number} width @param {number} height @returns {ImageData} */
export function pixelsOf(source, width, height) {
  const context = safeCopyOf(source, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  context.canvas.width = 0;
  return pixels;
}

/**
 * A canvas with these pixels. Its upload rounds translucent colours as the first one's did, which theirs would not.
 * @param {ImageData} pixels @param {boolean} element
 */
export function canvasOf(pixels, element) {
  const { width, height, colorSpace } = pixels;
  const canvas = newCanvas(width, height, element);
  onCanvas(canvas, 'getContext', '2d', { colorSpace }).putImageData(pixels, 0, 0);
  return canvas;
}

/** @param {ImageData} pixels */
export function isBlank(pixels) {
  const words = new Int32Array(pixels.data.buffer);
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return true;
}
