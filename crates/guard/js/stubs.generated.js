// Generated from crates/core/src/calls/table.rs by `cargo xtask codegen`.
// @ts-nocheck
import { cellOf, enter, locationOf, pass, prepare } from './current.js';
import { begin, listOf, R, recordList, recordUniform, size } from './recorder.js';

/**
 * Each method has its own text, so that the JavaScript engine optimises each for the one native that it calls.
 * @type {import('./types.js').Stubs}
 */
export const generatedStubs = {
  drawArrays: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c);
    const p = begin(0, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  drawArraysInstanced: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c, d);
    const p = begin(1, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  drawElements: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c, d);
    const p = begin(2, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = size(d);
  },
  drawElementsInstanced: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c, d, e);
    const p = begin(3, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = size(d); I[p + 5] = e;
  },
  drawRangeElements: (native) => function (a, b, c, d, e, f) {
    if (this !== R.gl && !enter(this) || arguments.length < 6) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c, d, e, f);
    const p = begin(4, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = size(f);
  },
  drawArraysInstancedBaseInstance: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c, d, e);
    const p = begin(5, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  drawElementsInstancedBaseVertexBaseInstance: (native) => function (a, b, c, d, e, f, g) {
    if (this !== R.gl && !enter(this) || arguments.length < 7) return pass(this, native, arguments);
    if (R.careful) prepare(true, true);
    native.call(R.real, a, b, c, d, e, f, g);
    const p = begin(6, 8), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = size(d); I[p + 5] = e; I[p + 6] = f; I[p + 7] = g;
  },
  blitFramebuffer: (native) => function (a, b, c, d, e, f, g, h, i, j) {
    if (this !== R.gl && !enter(this) || arguments.length < 10) return pass(this, native, arguments);
    if (R.careful) prepare(false, true);
    native.call(R.real, a, b, c, d, e, f, g, h, i, j);
    const p = begin(7, 11), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h; I[p + 9] = i; I[p + 10] = j;
  },
  clear: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    if (R.careful) prepare(false, true);
    native.call(R.real, a);
    const p = begin(8, 2), { I, F } = R; I[p + 1] = a;
  },
  clearBufferfi: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    if (R.careful) prepare(false, true);
    native.call(R.real, a, b, c, d);
    const p = begin(9, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; F[p + 3] = c; I[p + 4] = d;
  },
  copyBufferSubData: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a, b, c, d, e);
    const p = begin(10, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = size(c); I[p + 4] = size(d); I[p + 5] = size(e);
  },
  copyTexImage2D: (native) => function (a, b, c, d, e, f, g, h) {
    if (this !== R.gl && !enter(this) || arguments.length < 8) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a, b, c, d, e, f, g, h);
    const p = begin(11, 9), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h;
  },
  copyTexSubImage2D: (native) => function (a, b, c, d, e, f, g, h) {
    if (this !== R.gl && !enter(this) || arguments.length < 8) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a, b, c, d, e, f, g, h);
    const p = begin(12, 9), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h;
  },
  copyTexSubImage3D: (native) => function (a, b, c, d, e, f, g, h, i) {
    if (this !== R.gl && !enter(this) || arguments.length < 9) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a, b, c, d, e, f, g, h, i);
    const p = begin(13, 10), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h; I[p + 9] = i;
  },
  generateMipmap: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a);
    const p = begin(14, 2), { I, F } = R; I[p + 1] = a;
  },
  invalidateFramebuffer: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    const list = listOf(b);
    native.call(R.real, a, list);
    recordList(15, [a], list);
  },
  texStorage2D: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a, b, c, d, e);
    const p = begin(16, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  texStorage3D: (native) => function (a, b, c, d, e, f) {
    if (this !== R.gl && !enter(this) || arguments.length < 6) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a, b, c, d, e, f);
    const p = begin(17, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f;
  },
  beginTransformFeedback: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    if (R.careful) prepare(false, false);
    native.call(R.real, a);
    const p = begin(18, 2), { I, F } = R; I[p + 1] = a;
  },
  activeTexture: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(19, 2), { I, F } = R; I[p + 1] = a;
  },
  attachShader: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const aa = cellOf(a);
    const bb = cellOf(b);
    native.call(R.real, aa.real, bb.real);
    const p = begin(20, 3), { I, F } = R; I[p + 1] = aa.id; I[p + 2] = bb.id;
  },
  bindBuffer: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const bb = cellOf(b);
    native.call(R.real, a, bb.real);
    const p = begin(21, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = bb.id;
  },
  bindBufferBase: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cc = cellOf(c);
    native.call(R.real, a, b, cc.real);
    const p = begin(22, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = cc.id;
  },
  bindBufferRange: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    const cc = cellOf(c);
    native.call(R.real, a, b, cc.real, d, e);
    const p = begin(23, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = cc.id; I[p + 4] = size(d); I[p + 5] = size(e);
  },
  bindFramebuffer: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const bb = cellOf(b);
    native.call(R.real, a, bb.real);
    const p = begin(24, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = bb.id;
  },
  bindRenderbuffer: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const bb = cellOf(b);
    native.call(R.real, a, bb.real);
    const p = begin(25, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = bb.id;
  },
  bindSampler: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const bb = cellOf(b);
    native.call(R.real, a, bb.real);
    const p = begin(26, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = bb.id;
  },
  bindTexture: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const bb = cellOf(b);
    native.call(R.real, a, bb.real);
    const p = begin(27, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = bb.id;
  },
  bindTransformFeedback: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const bb = cellOf(b);
    native.call(R.real, a, bb.real);
    const p = begin(28, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = bb.id;
  },
  bindVertexArray: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    const aa = cellOf(a);
    native.call(R.real, aa.real);
    const p = begin(29, 2), { I, F } = R; I[p + 1] = aa.id;
  },
  blendColor: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(30, 5), { I, F } = R; F[p + 1] = a; F[p + 2] = b; F[p + 3] = c; F[p + 4] = d;
  },
  blendEquation: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(31, 2), { I, F } = R; I[p + 1] = a;
  },
  blendEquationSeparate: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(32, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  blendEquationSeparatei: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(33, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  blendEquationi: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(34, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  blendFunc: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(35, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  blendFuncSeparate: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(36, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  blendFuncSeparatei: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(37, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  blendFunci: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(38, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  clearColor: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(39, 5), { I, F } = R; F[p + 1] = a; F[p + 2] = b; F[p + 3] = c; F[p + 4] = d;
  },
  clearDepth: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(40, 2), { I, F } = R; F[p + 1] = a;
  },
  clearStencil: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(41, 2), { I, F } = R; I[p + 1] = a;
  },
  clipControl: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(42, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  colorMask: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(43, 5), { I, F } = R; I[p + 1] = a ? 1 : 0; I[p + 2] = b ? 1 : 0; I[p + 3] = c ? 1 : 0; I[p + 4] = d ? 1 : 0;
  },
  colorMaski: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(44, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b ? 1 : 0; I[p + 3] = c ? 1 : 0; I[p + 4] = d ? 1 : 0; I[p + 5] = e ? 1 : 0;
  },
  compileShader: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    const aa = cellOf(a);
    native.call(R.real, aa.real);
    const p = begin(45, 2), { I, F } = R; I[p + 1] = aa.id;
  },
  cullFace: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(46, 2), { I, F } = R; I[p + 1] = a;
  },
  depthFunc: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(47, 2), { I, F } = R; I[p + 1] = a;
  },
  depthMask: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(48, 2), { I, F } = R; I[p + 1] = a ? 1 : 0;
  },
  depthRange: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(49, 3), { I, F } = R; F[p + 1] = a; F[p + 2] = b;
  },
  detachShader: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const aa = cellOf(a);
    const bb = cellOf(b);
    native.call(R.real, aa.real, bb.real);
    const p = begin(50, 3), { I, F } = R; I[p + 1] = aa.id; I[p + 2] = bb.id;
  },
  disable: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(51, 2), { I, F } = R; I[p + 1] = a;
  },
  disableVertexAttribArray: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(52, 2), { I, F } = R; I[p + 1] = a;
  },
  disablei: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(53, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  drawBuffers: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    const list = listOf(a);
    native.call(R.real, list);
    recordList(54, [], list);
  },
  drawingBufferStorage: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(55, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  enable: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(56, 2), { I, F } = R; I[p + 1] = a;
  },
  enableVertexAttribArray: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(57, 2), { I, F } = R; I[p + 1] = a;
  },
  enablei: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(58, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  endQuery: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(59, 2), { I, F } = R; I[p + 1] = a;
  },
  endTransformFeedback: (native) => function () {
    if (this !== R.gl && !enter(this) || arguments.length < 0) return pass(this, native, arguments);
    native.call(R.real);
    const p = begin(60, 1), { I, F } = R;
  },
  flush: (native) => function () {
    if (this !== R.gl && !enter(this) || arguments.length < 0) return pass(this, native, arguments);
    native.call(R.real);
    const p = begin(61, 1), { I, F } = R;
  },
  framebufferRenderbuffer: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    const dd = cellOf(d);
    native.call(R.real, a, b, c, dd.real);
    const p = begin(62, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = dd.id;
  },
  framebufferTexture2D: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    const dd = cellOf(d);
    native.call(R.real, a, b, c, dd.real, e);
    const p = begin(63, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = dd.id; I[p + 5] = e;
  },
  framebufferTextureLayer: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    const cc = cellOf(c);
    native.call(R.real, a, b, cc.real, d, e);
    const p = begin(64, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = cc.id; I[p + 4] = d; I[p + 5] = e;
  },
  framebufferTextureMultiview: (native) => function (a, b, c, d, e, f) {
    if (this !== R.gl && !enter(this) || arguments.length < 6) return pass(this, native, arguments);
    const cc = cellOf(c);
    native.call(R.real, a, b, cc.real, d, e, f);
    const p = begin(65, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = cc.id; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f;
  },
  frontFace: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(66, 2), { I, F } = R; I[p + 1] = a;
  },
  hint: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(67, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  lineWidth: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(68, 2), { I, F } = R; F[p + 1] = a;
  },
  pauseTransformFeedback: (native) => function () {
    if (this !== R.gl && !enter(this) || arguments.length < 0) return pass(this, native, arguments);
    native.call(R.real);
    const p = begin(69, 1), { I, F } = R;
  },
  polygonMode: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(70, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  polygonOffset: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(71, 3), { I, F } = R; F[p + 1] = a; F[p + 2] = b;
  },
  polygonOffsetClamp: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(72, 4), { I, F } = R; F[p + 1] = a; F[p + 2] = b; F[p + 3] = c;
  },
  provokingVertex: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(73, 2), { I, F } = R; I[p + 1] = a;
  },
  readBuffer: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(74, 2), { I, F } = R; I[p + 1] = a;
  },
  renderbufferStorage: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(75, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  renderbufferStorageMultisample: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(76, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  resumeTransformFeedback: (native) => function () {
    if (this !== R.gl && !enter(this) || arguments.length < 0) return pass(this, native, arguments);
    native.call(R.real);
    const p = begin(77, 1), { I, F } = R;
  },
  sampleCoverage: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(78, 3), { I, F } = R; F[p + 1] = a; I[p + 2] = b ? 1 : 0;
  },
  samplerParameterf: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const aa = cellOf(a);
    native.call(R.real, aa.real, b, c);
    const p = begin(79, 4), { I, F } = R; I[p + 1] = aa.id; I[p + 2] = b; F[p + 3] = c;
  },
  samplerParameteri: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const aa = cellOf(a);
    native.call(R.real, aa.real, b, c);
    const p = begin(80, 4), { I, F } = R; I[p + 1] = aa.id; I[p + 2] = b; I[p + 3] = c;
  },
  scissor: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(81, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  stencilFunc: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(82, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  stencilFuncSeparate: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(83, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  stencilMask: (native) => function (a) {
    if (this !== R.gl && !enter(this) || arguments.length < 1) return pass(this, native, arguments);
    native.call(R.real, a);
    const p = begin(84, 2), { I, F } = R; I[p + 1] = a;
  },
  stencilMaskSeparate: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(85, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  stencilOp: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(86, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  stencilOpSeparate: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(87, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  texParameterf: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(88, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; F[p + 3] = c;
  },
  texParameteri: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    native.call(R.real, a, b, c);
    const p = begin(89, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  uniformBlockBinding: (native) => function (a, b, c) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const aa = cellOf(a);
    native.call(R.real, aa.real, b, c);
    const p = begin(90, 4), { I, F } = R; I[p + 1] = aa.id; I[p + 2] = b; I[p + 3] = c;
  },
  vertexAttrib4f: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(91, 6), { I, F } = R; I[p + 1] = a; F[p + 2] = b; F[p + 3] = c; F[p + 4] = d; F[p + 5] = e;
  },
  vertexAttribDivisor: (native) => function (a, b) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    native.call(R.real, a, b);
    const p = begin(92, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  vertexAttribI4i: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(93, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  vertexAttribI4ui: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(94, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  vertexAttribIPointer: (native) => function (a, b, c, d, e) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e);
    const p = begin(95, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = size(e);
  },
  vertexAttribPointer: (native) => function (a, b, c, d, e, f) {
    if (this !== R.gl && !enter(this) || arguments.length < 6) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d, e, f);
    const p = begin(96, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d ? 1 : 0; I[p + 5] = e; I[p + 6] = size(f);
  },
  viewport: (native) => function (a, b, c, d) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    native.call(R.real, a, b, c, d);
    const p = begin(97, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  uniform1fv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 36, list, offset, length);
  },
  uniform1f: (native) => function (at, x) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x);
    const p = begin(118, 4), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 36; F[p + 3] = x;
  },
  uniform2fv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 40, list, offset, length);
  },
  uniform2f: (native) => function (at, x, y) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y);
    const p = begin(118, 5), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 40; F[p + 3] = x; F[p + 4] = y;
  },
  uniform3fv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 44, list, offset, length);
  },
  uniform3f: (native) => function (at, x, y, z) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y, z);
    const p = begin(118, 6), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 44; F[p + 3] = x; F[p + 4] = y; F[p + 5] = z;
  },
  uniform4fv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 48, list, offset, length);
  },
  uniform4f: (native) => function (at, x, y, z, w) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y, z, w);
    const p = begin(118, 7), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 48; F[p + 3] = x; F[p + 4] = y; F[p + 5] = z; F[p + 6] = w;
  },
  uniform1iv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 37, list, offset, length);
  },
  uniform1i: (native) => function (at, x) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x);
    const p = begin(118, 4), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 37; I[p + 3] = x;
  },
  uniform2iv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 41, list, offset, length);
  },
  uniform2i: (native) => function (at, x, y) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y);
    const p = begin(118, 5), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 41; I[p + 3] = x; I[p + 4] = y;
  },
  uniform3iv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 45, list, offset, length);
  },
  uniform3i: (native) => function (at, x, y, z) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y, z);
    const p = begin(118, 6), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 45; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z;
  },
  uniform4iv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 49, list, offset, length);
  },
  uniform4i: (native) => function (at, x, y, z, w) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y, z, w);
    const p = begin(118, 7), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 49; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z; I[p + 6] = w;
  },
  uniform1uiv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 38, list, offset, length);
  },
  uniform1ui: (native) => function (at, x) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x);
    const p = begin(118, 4), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 38; I[p + 3] = x;
  },
  uniform2uiv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 42, list, offset, length);
  },
  uniform2ui: (native) => function (at, x, y) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y);
    const p = begin(118, 5), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 42; I[p + 3] = x; I[p + 4] = y;
  },
  uniform3uiv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 46, list, offset, length);
  },
  uniform3ui: (native) => function (at, x, y, z) {
    if (this !== R.gl && !enter(this) || arguments.length < 4) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y, z);
    const p = begin(118, 6), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 46; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z;
  },
  uniform4uiv: (native) => function (at, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 2) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, list);
    else native.call(R.real, cell.real, list, offset, length);
    recordUniform(cell.id, 50, list, offset, length);
  },
  uniform4ui: (native) => function (at, x, y, z, w) {
    if (this !== R.gl && !enter(this) || arguments.length < 5) return pass(this, native, arguments);
    const cell = locationOf(at);
    native.call(R.real, cell.real, x, y, z, w);
    const p = begin(118, 7), { I, F } = R; I[p + 1] = cell.id; I[p + 2] = 50; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z; I[p + 6] = w;
  },
  uniformMatrix2fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 72 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix2x3fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 76 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix2x4fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 80 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix3x2fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 104 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix3fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 108 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix3x4fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 112 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix4x2fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 136 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix4x3fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 140 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix4fv: (native) => function (at, transpose, list, offset, length) {
    if (this !== R.gl && !enter(this) || arguments.length < 3) return pass(this, native, arguments);
    const cell = locationOf(at);
    list = listOf(list);
    if (offset === undefined && length === undefined) native.call(R.real, cell.real, transpose, list);
    else native.call(R.real, cell.real, transpose, list, offset, length);
    recordUniform(cell.id, 144 | (transpose ? 256 : 0), list, offset, length);
  },
};
