// Questions about a context that both ways in have to ask.

import { LIMITS } from './calls.generated.js';

export const IS_FIREFOX = navigator.userAgent.includes('Firefox');

const GENERATE_MIPMAP_HINT = 0x8192;
const MAX_DRAW_BUFFERS = 0x8824;

/** @param {WebGLRenderingContext | WebGL2RenderingContext} gl */
export const isWebGL2 = (gl) => 'texStorage2D' in gl;

/**
 * The words of the core's `Profile`. They mean nothing unless `isAlive` holds afterwards.
 * @param {WebGL2RenderingContext} gl
 * @returns {number[]}
 */
export function profile(gl) {
  const webgl2 = isWebGL2(gl);
  const { alpha, depth, stencil, preserveDrawingBuffer } = gl.getContextAttributes() ?? {};
  // WebGL 1 tells its number of draw buffers only with an extension on; no GPU has more than this.
  const limits = LIMITS.map((name, index) =>
    webgl2 || index < 5 ? gl.getParameter(name) : name === MAX_DRAW_BUFFERS && 16,
  );
  return [
    webgl2,
    gl.drawingBufferWidth,
    gl.drawingBufferHeight,
    alpha,
    depth,
    stencil,
    preserveDrawingBuffer,
    ...limits,
  ].map((value) => Number(value) | 0);
}

/**
 * Whether the context really works. From a GPU crash until the end of the running task, Chromium says that it
 * does, and answers every question with zero; so this asks one whose answer is never zero. It stalls.
 * @param {WebGL2RenderingContext} gl
 */
export const isAlive = (gl) => !gl.isContextLost() && !!gl.getParameter(GENERATE_MIPMAP_HINT);
