// Counts, frame by frame, what the app does that causes losses or stalls. The command decides what is too much.
import { appIsRunning } from './clock.js';
import { afterWebGlCalls } from './realm.js';

const FRAMES_KEPT = 30;
/** Calls between two draws that do not stop the two from being one instanced draw. */
const HARMLESS_BETWEEN_DRAWS = /^uniform|^vertexAttrib[1-4]|^get|^is/;
const BYTES_PER_TEXEL = 4;

const emptyFrame = () => ({ getError: 0, readPixels: 0, finish: 0, reallocations: 0, mergeableDraws: 0, gpuBytes: 0 });
let frame = emptyFrame();
/** @type {ReturnType<typeof emptyFrame>[]} */
export const recentFrames = [];
/** @type {WeakMap<object, number>} */
const objectBytes = new WeakMap();
let gpuBytes = 0;
let followsDraw = false;

/**
 * @param {object | null} object
 * @param {number} bytes
 */
function resize(object, bytes) {
  if (!object || !Number.isFinite(bytes)) return;
  gpuBytes += bytes - (objectBytes.get(object) ?? 0);
  objectBytes.set(object, bytes);
}

/**
 * An estimate that is good enough to see growth: vertex and index buffers, and the top level of 2D images.
 * @type {Record<string, (gl: WebGL2RenderingContext, args: any[]) => void>}
 */
const counters = {
  getError: () => frame.getError++,
  finish: () => frame.finish++,
  readPixels(_, args) {
    const intoBuffer = typeof args[6] === 'number';
    if (!intoBuffer) frame.readPixels++;
  },
  bufferData(gl, [target, data, , , length]) {
    if (target !== gl.ARRAY_BUFFER && target !== gl.ELEMENT_ARRAY_BUFFER) return;
    const buffer = gl.getParameter(
      target === gl.ARRAY_BUFFER ? gl.ARRAY_BUFFER_BINDING : gl.ELEMENT_ARRAY_BUFFER_BINDING,
    );
    if (objectBytes.has(buffer)) frame.reallocations++;
    resize(buffer, length ? length * data.BYTES_PER_ELEMENT : (data?.byteLength ?? data));
  },
  texImage2D(gl, args) {
    if (args[0] !== gl.TEXTURE_2D || args[1] !== 0) return;
    const texels = args.length === 6 ? args[5]?.width * args[5]?.height : args[3] * args[4];
    resize(gl.getParameter(gl.TEXTURE_BINDING_2D), texels * BYTES_PER_TEXEL);
  },
  texStorage2D(gl, [target, , , width, height]) {
    if (target === gl.TEXTURE_2D) resize(gl.getParameter(gl.TEXTURE_BINDING_2D), width * height * BYTES_PER_TEXEL);
  },
  renderbufferStorage(gl, [, , width, height]) {
    resize(gl.getParameter(gl.RENDERBUFFER_BINDING), width * height * BYTES_PER_TEXEL);
  },
  deleteBuffer: (_, [buffer]) => resize(buffer, 0),
  deleteTexture: (_, [texture]) => resize(texture, 0),
  deleteRenderbuffer: (_, [renderbuffer]) => resize(renderbuffer, 0),
};

/** @returns {() => void} stops this layer counting, once another lies above the guard */
export function watchHabits() {
  let counting = true;
  afterWebGlCalls((name) => {
    const count = counters[name];
    const isPlainDraw = name === 'drawArrays' || name === 'drawElements';
    const isHarmless = HARMLESS_BETWEEN_DRAWS.test(name);
    if (isHarmless && !count) return undefined;
    return (gl, args) => {
      if (!counting || !appIsRunning()) return;
      count?.(gl, args);
      if (isPlainDraw && followsDraw) frame.mergeableDraws++;
      if (!isHarmless) followsDraw = isPlainDraw;
    };
  });
  return () => {
    counting = false;
  };
}

export function closeFrame() {
  recentFrames.push({ ...frame, gpuBytes });
  if (recentFrames.length > FRAMES_KEPT) recentFrames.shift();
  frame = emptyFrame();
}
