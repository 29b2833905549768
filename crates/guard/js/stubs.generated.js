// Generated from crates/core/src/calls/table.rs by `cargo xtask codegen`.
// @ts-nocheck
import { cellOf, detour, locationOf } from './current.js';
import { begin, listOf, R, recordList, recordUniform, size } from './recorder.js';

/**
 * Each method has its own text, so that the JavaScript engine optimises each for the one native that it calls.
 * @type {import('./types.js').Stubs}
 */
export const generatedStubs = {
  drawArrays: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length, true, true, true); if (!given) return; }
    const p = begin(0, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  drawArraysInstanced: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length, true, true, true); if (!given) return; }
    const p = begin(1, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  drawElements: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length, true, true, true); if (!given) return; }
    const p = begin(2, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = size(d);
  },
  drawElementsInstanced: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length, true, true, true); if (!given) return; }
    const p = begin(3, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = size(d); I[p + 5] = e;
  },
  drawRangeElements: (native) => function (a, b, c, d, e, f) {
    if (this === R.direct && arguments.length >= 6) { native.call(this, a, b, c, d, e, f); }
    else { const given = detour(this, native, [a, b, c, d, e, f], arguments.length, true, true, true); if (!given) return; }
    const p = begin(4, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = size(f);
  },
  drawArraysInstancedBaseInstance: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length, true, true, true); if (!given) return; }
    const p = begin(5, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  drawElementsInstancedBaseVertexBaseInstance: (native) => function (a, b, c, d, e, f, g) {
    if (this === R.direct && arguments.length >= 7) { native.call(this, a, b, c, d, e, f, g); }
    else { const given = detour(this, native, [a, b, c, d, e, f, g], arguments.length, true, true, true); if (!given) return; }
    const p = begin(6, 8), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = size(d); I[p + 5] = e; I[p + 6] = f; I[p + 7] = g;
  },
  blitFramebuffer: (native) => function (a, b, c, d, e, f, g, h, i, j) {
    if (this === R.direct && arguments.length >= 10) { native.call(this, a, b, c, d, e, f, g, h, i, j); }
    else { const given = detour(this, native, [a, b, c, d, e, f, g, h, i, j], arguments.length, true, false, true); if (!given) return; }
    const p = begin(7, 11), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h; I[p + 9] = i; I[p + 10] = j;
  },
  clear: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length, true, false, true); if (!given) return; }
    const p = begin(8, 2), { I, F } = R; I[p + 1] = a;
  },
  clearBufferfi: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length, true, false, true); if (!given) return; }
    const p = begin(9, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; F[p + 3] = c; I[p + 4] = d;
  },
  copyBufferSubData: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length, true); if (!given) return; }
    const p = begin(10, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = size(c); I[p + 4] = size(d); I[p + 5] = size(e);
  },
  copyTexImage2D: (native) => function (a, b, c, d, e, f, g, h) {
    if (this === R.direct && arguments.length >= 8) { native.call(this, a, b, c, d, e, f, g, h); }
    else { const given = detour(this, native, [a, b, c, d, e, f, g, h], arguments.length, true); if (!given) return; }
    const p = begin(11, 9), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h;
  },
  copyTexSubImage2D: (native) => function (a, b, c, d, e, f, g, h) {
    if (this === R.direct && arguments.length >= 8) { native.call(this, a, b, c, d, e, f, g, h); }
    else { const given = detour(this, native, [a, b, c, d, e, f, g, h], arguments.length, true); if (!given) return; }
    const p = begin(12, 9), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h;
  },
  copyTexSubImage3D: (native) => function (a, b, c, d, e, f, g, h, i) {
    if (this === R.direct && arguments.length >= 9) { native.call(this, a, b, c, d, e, f, g, h, i); }
    else { const given = detour(this, native, [a, b, c, d, e, f, g, h, i], arguments.length, true); if (!given) return; }
    const p = begin(13, 10), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f; I[p + 7] = g; I[p + 8] = h; I[p + 9] = i;
  },
  generateMipmap: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length, true); if (!given) return; }
    const p = begin(14, 2), { I, F } = R; I[p + 1] = a;
  },
  invalidateFramebuffer: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { b = listOf(b); native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length, true); if (!given) return; b = given[1]; }
    recordList(15, [a], b);
  },
  texStorage2D: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length, true); if (!given) return; }
    const p = begin(16, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  texStorage3D: (native) => function (a, b, c, d, e, f) {
    if (this === R.direct && arguments.length >= 6) { native.call(this, a, b, c, d, e, f); }
    else { const given = detour(this, native, [a, b, c, d, e, f], arguments.length, true); if (!given) return; }
    const p = begin(17, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f;
  },
  beginTransformFeedback: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length, true); if (!given) return; }
    const p = begin(18, 2), { I, F } = R; I[p + 1] = a;
  },
  attachShader: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { a = cellOf(a); b = cellOf(b); native.call(this, a.real, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; a = cellOf(a); b = cellOf(b); }
    const p = begin(19, 3), { I, F } = R; I[p + 1] = a.id; I[p + 2] = b.id;
  },
  bindBuffer: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { b = cellOf(b); native.call(this, a, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; b = cellOf(b); }
    const p = begin(20, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b.id;
  },
  bindBufferBase: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { c = cellOf(c); native.call(this, a, b, c.real); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; c = cellOf(c); }
    const p = begin(21, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c.id;
  },
  bindBufferRange: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { c = cellOf(c); native.call(this, a, b, c.real, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; c = cellOf(c); }
    const p = begin(22, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c.id; I[p + 4] = size(d); I[p + 5] = size(e);
  },
  bindFramebuffer: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { b = cellOf(b); native.call(this, a, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; b = cellOf(b); }
    const p = begin(23, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b.id;
  },
  bindRenderbuffer: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { b = cellOf(b); native.call(this, a, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; b = cellOf(b); }
    const p = begin(24, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b.id;
  },
  bindSampler: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { b = cellOf(b); native.call(this, a, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; b = cellOf(b); }
    const p = begin(25, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b.id;
  },
  bindTransformFeedback: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { b = cellOf(b); native.call(this, a, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; b = cellOf(b); }
    const p = begin(26, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b.id;
  },
  bindVertexArray: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { a = cellOf(a); native.call(this, a.real); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; a = cellOf(a); }
    const p = begin(27, 2), { I, F } = R; I[p + 1] = a.id;
  },
  blendColor: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(28, 5), { I, F } = R; F[p + 1] = a; F[p + 2] = b; F[p + 3] = c; F[p + 4] = d;
  },
  blendEquation: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(29, 2), { I, F } = R; I[p + 1] = a;
  },
  blendEquationSeparate: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(30, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  blendEquationSeparatei: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(31, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  blendEquationi: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(32, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  blendFunc: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(33, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  blendFuncSeparate: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(34, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  blendFuncSeparatei: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(35, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  blendFunci: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(36, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  clearColor: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(37, 5), { I, F } = R; F[p + 1] = a; F[p + 2] = b; F[p + 3] = c; F[p + 4] = d;
  },
  clearDepth: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(38, 2), { I, F } = R; F[p + 1] = a;
  },
  clearStencil: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(39, 2), { I, F } = R; I[p + 1] = a;
  },
  clipControl: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(40, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  colorMask: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(41, 5), { I, F } = R; I[p + 1] = a ? 1 : 0; I[p + 2] = b ? 1 : 0; I[p + 3] = c ? 1 : 0; I[p + 4] = d ? 1 : 0;
  },
  colorMaski: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(42, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b ? 1 : 0; I[p + 3] = c ? 1 : 0; I[p + 4] = d ? 1 : 0; I[p + 5] = e ? 1 : 0;
  },
  compileShader: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { a = cellOf(a); native.call(this, a.real); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; a = cellOf(a); }
    const p = begin(43, 2), { I, F } = R; I[p + 1] = a.id;
  },
  cullFace: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(44, 2), { I, F } = R; I[p + 1] = a;
  },
  depthFunc: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(45, 2), { I, F } = R; I[p + 1] = a;
  },
  depthMask: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(46, 2), { I, F } = R; I[p + 1] = a ? 1 : 0;
  },
  depthRange: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(47, 3), { I, F } = R; F[p + 1] = a; F[p + 2] = b;
  },
  detachShader: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { a = cellOf(a); b = cellOf(b); native.call(this, a.real, b.real); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; a = cellOf(a); b = cellOf(b); }
    const p = begin(48, 3), { I, F } = R; I[p + 1] = a.id; I[p + 2] = b.id;
  },
  disable: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(49, 2), { I, F } = R; I[p + 1] = a;
  },
  disableVertexAttribArray: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(50, 2), { I, F } = R; I[p + 1] = a;
  },
  disablei: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(51, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  drawBuffers: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { a = listOf(a); native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; a = given[0]; }
    recordList(52, [], a);
  },
  drawingBufferStorage: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(53, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  enable: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(54, 2), { I, F } = R; I[p + 1] = a;
  },
  enableVertexAttribArray: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(55, 2), { I, F } = R; I[p + 1] = a;
  },
  enablei: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(56, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  endQuery: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(57, 2), { I, F } = R; I[p + 1] = a;
  },
  endTransformFeedback: (native) => function () {
    if (this === R.direct && arguments.length >= 0) { native.call(this); }
    else { const given = detour(this, native, [], arguments.length); if (!given) return; }
    const p = begin(58, 1), { I, F } = R;
  },
  flush: (native) => function () {
    if (this === R.direct && arguments.length >= 0) { native.call(this); }
    else { const given = detour(this, native, [], arguments.length); if (!given) return; }
    const p = begin(59, 1), { I, F } = R;
  },
  framebufferRenderbuffer: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { d = cellOf(d); native.call(this, a, b, c, d.real); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; d = cellOf(d); }
    const p = begin(60, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d.id;
  },
  framebufferTexture2D: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { d = cellOf(d); native.call(this, a, b, c, d.real, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; d = cellOf(d); }
    const p = begin(61, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d.id; I[p + 5] = e;
  },
  framebufferTextureLayer: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { c = cellOf(c); native.call(this, a, b, c.real, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; c = cellOf(c); }
    const p = begin(62, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c.id; I[p + 4] = d; I[p + 5] = e;
  },
  framebufferTextureMultiview: (native) => function (a, b, c, d, e, f) {
    if (this === R.direct && arguments.length >= 6) { c = cellOf(c); native.call(this, a, b, c.real, d, e, f); }
    else { const given = detour(this, native, [a, b, c, d, e, f], arguments.length); if (!given) return; c = cellOf(c); }
    const p = begin(63, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c.id; I[p + 4] = d; I[p + 5] = e; I[p + 6] = f;
  },
  frontFace: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(64, 2), { I, F } = R; I[p + 1] = a;
  },
  hint: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(65, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  lineWidth: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(66, 2), { I, F } = R; F[p + 1] = a;
  },
  pauseTransformFeedback: (native) => function () {
    if (this === R.direct && arguments.length >= 0) { native.call(this); }
    else { const given = detour(this, native, [], arguments.length); if (!given) return; }
    const p = begin(67, 1), { I, F } = R;
  },
  polygonMode: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(68, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  polygonOffset: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(69, 3), { I, F } = R; F[p + 1] = a; F[p + 2] = b;
  },
  polygonOffsetClamp: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(70, 4), { I, F } = R; F[p + 1] = a; F[p + 2] = b; F[p + 3] = c;
  },
  provokingVertex: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(71, 2), { I, F } = R; I[p + 1] = a;
  },
  readBuffer: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(72, 2), { I, F } = R; I[p + 1] = a;
  },
  renderbufferStorage: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(73, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  renderbufferStorageMultisample: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(74, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  resumeTransformFeedback: (native) => function () {
    if (this === R.direct && arguments.length >= 0) { native.call(this); }
    else { const given = detour(this, native, [], arguments.length); if (!given) return; }
    const p = begin(75, 1), { I, F } = R;
  },
  sampleCoverage: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(76, 3), { I, F } = R; F[p + 1] = a; I[p + 2] = b ? 1 : 0;
  },
  samplerParameterf: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { a = cellOf(a); native.call(this, a.real, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; a = cellOf(a); }
    const p = begin(77, 4), { I, F } = R; I[p + 1] = a.id; I[p + 2] = b; F[p + 3] = c;
  },
  samplerParameteri: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { a = cellOf(a); native.call(this, a.real, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; a = cellOf(a); }
    const p = begin(78, 4), { I, F } = R; I[p + 1] = a.id; I[p + 2] = b; I[p + 3] = c;
  },
  scissor: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(79, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  stencilFunc: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(80, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  stencilFuncSeparate: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(81, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  stencilMask: (native) => function (a) {
    if (this === R.direct && arguments.length >= 1) { native.call(this, a); }
    else { const given = detour(this, native, [a], arguments.length); if (!given) return; }
    const p = begin(82, 2), { I, F } = R; I[p + 1] = a;
  },
  stencilMaskSeparate: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(83, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  stencilOp: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(84, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  stencilOpSeparate: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(85, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  texParameterf: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(86, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; F[p + 3] = c;
  },
  texParameteri: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { native.call(this, a, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; }
    const p = begin(87, 4), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c;
  },
  uniformBlockBinding: (native) => function (a, b, c) {
    if (this === R.direct && arguments.length >= 3) { a = cellOf(a); native.call(this, a.real, b, c); }
    else { const given = detour(this, native, [a, b, c], arguments.length); if (!given) return; a = cellOf(a); }
    const p = begin(88, 4), { I, F } = R; I[p + 1] = a.id; I[p + 2] = b; I[p + 3] = c;
  },
  vertexAttrib4f: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(89, 6), { I, F } = R; I[p + 1] = a; F[p + 2] = b; F[p + 3] = c; F[p + 4] = d; F[p + 5] = e;
  },
  vertexAttribDivisor: (native) => function (a, b) {
    if (this === R.direct && arguments.length >= 2) { native.call(this, a, b); }
    else { const given = detour(this, native, [a, b], arguments.length); if (!given) return; }
    const p = begin(90, 3), { I, F } = R; I[p + 1] = a; I[p + 2] = b;
  },
  vertexAttribI4i: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(91, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  vertexAttribI4ui: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(92, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = e;
  },
  vertexAttribIPointer: (native) => function (a, b, c, d, e) {
    if (this === R.direct && arguments.length >= 5) { native.call(this, a, b, c, d, e); }
    else { const given = detour(this, native, [a, b, c, d, e], arguments.length); if (!given) return; }
    const p = begin(93, 6), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d; I[p + 5] = size(e);
  },
  vertexAttribPointer: (native) => function (a, b, c, d, e, f) {
    if (this === R.direct && arguments.length >= 6) { native.call(this, a, b, c, d, e, f); }
    else { const given = detour(this, native, [a, b, c, d, e, f], arguments.length); if (!given) return; }
    const p = begin(94, 7), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d ? 1 : 0; I[p + 5] = e; I[p + 6] = size(f);
  },
  viewport: (native) => function (a, b, c, d) {
    if (this === R.direct && arguments.length >= 4) { native.call(this, a, b, c, d); }
    else { const given = detour(this, native, [a, b, c, d], arguments.length); if (!given) return; }
    const p = begin(95, 5), { I, F } = R; I[p + 1] = a; I[p + 2] = b; I[p + 3] = c; I[p + 4] = d;
  },
  uniform1fv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 36, list, offset, length);
  },
  uniform2fv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 40, list, offset, length);
  },
  uniform3fv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 44, list, offset, length);
  },
  uniform4fv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 48, list, offset, length);
  },
  uniform1iv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 37, list, offset, length);
  },
  uniform2iv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 41, list, offset, length);
  },
  uniform3iv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 45, list, offset, length);
  },
  uniform4iv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 49, list, offset, length);
  },
  uniform1uiv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 38, list, offset, length);
  },
  uniform2uiv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 42, list, offset, length);
  },
  uniform3uiv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 46, list, offset, length);
  },
  uniform4uiv: (native) => function (at, list, offset, length) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, list) : native.call(this, at.real, list, offset, length); }
    else { const given = detour(this, native, [at, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[1]; }
    recordUniform(at.id, 50, list, offset, length);
  },
  uniformMatrix2fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 72 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix2x3fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 76 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix2x4fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 80 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix3x2fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 104 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix3fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 108 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix3x4fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 112 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix4x2fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 136 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix4x3fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 140 | (transpose ? 256 : 0), list, offset, length);
  },
  uniformMatrix4fv: (native) => function (at, transpose, list, offset, length) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); list = listOf(list); offset === undefined && length === undefined ? native.call(this, at.real, transpose, list) : native.call(this, at.real, transpose, list, offset, length); }
    else { const given = detour(this, native, [at, transpose, list, offset, length], arguments.length); if (!given) return; at = locationOf(at); list = given[2]; }
    recordUniform(at.id, 144 | (transpose ? 256 : 0), list, offset, length);
  },
  uniform1f: (native) => function (at, x) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); native.call(this, at.real, x); }
    else { const given = detour(this, native, [at, x], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 4), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 36; F[p + 3] = x;
  },
  uniform2f: (native) => function (at, x, y) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); native.call(this, at.real, x, y); }
    else { const given = detour(this, native, [at, x, y], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 5), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 40; F[p + 3] = x; F[p + 4] = y;
  },
  uniform3f: (native) => function (at, x, y, z) {
    if (this === R.direct && arguments.length >= 4) { at = locationOf(at); native.call(this, at.real, x, y, z); }
    else { const given = detour(this, native, [at, x, y, z], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 6), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 44; F[p + 3] = x; F[p + 4] = y; F[p + 5] = z;
  },
  uniform4f: (native) => function (at, x, y, z, w) {
    if (this === R.direct && arguments.length >= 5) { at = locationOf(at); native.call(this, at.real, x, y, z, w); }
    else { const given = detour(this, native, [at, x, y, z, w], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 7), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 48; F[p + 3] = x; F[p + 4] = y; F[p + 5] = z; F[p + 6] = w;
  },
  uniform1i: (native) => function (at, x) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); native.call(this, at.real, x); }
    else { const given = detour(this, native, [at, x], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 4), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 37; I[p + 3] = x;
  },
  uniform2i: (native) => function (at, x, y) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); native.call(this, at.real, x, y); }
    else { const given = detour(this, native, [at, x, y], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 5), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 41; I[p + 3] = x; I[p + 4] = y;
  },
  uniform3i: (native) => function (at, x, y, z) {
    if (this === R.direct && arguments.length >= 4) { at = locationOf(at); native.call(this, at.real, x, y, z); }
    else { const given = detour(this, native, [at, x, y, z], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 6), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 45; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z;
  },
  uniform4i: (native) => function (at, x, y, z, w) {
    if (this === R.direct && arguments.length >= 5) { at = locationOf(at); native.call(this, at.real, x, y, z, w); }
    else { const given = detour(this, native, [at, x, y, z, w], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 7), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 49; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z; I[p + 6] = w;
  },
  uniform1ui: (native) => function (at, x) {
    if (this === R.direct && arguments.length >= 2) { at = locationOf(at); native.call(this, at.real, x); }
    else { const given = detour(this, native, [at, x], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 4), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 38; I[p + 3] = x;
  },
  uniform2ui: (native) => function (at, x, y) {
    if (this === R.direct && arguments.length >= 3) { at = locationOf(at); native.call(this, at.real, x, y); }
    else { const given = detour(this, native, [at, x, y], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 5), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 42; I[p + 3] = x; I[p + 4] = y;
  },
  uniform3ui: (native) => function (at, x, y, z) {
    if (this === R.direct && arguments.length >= 4) { at = locationOf(at); native.call(this, at.real, x, y, z); }
    else { const given = detour(this, native, [at, x, y, z], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 6), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 46; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z;
  },
  uniform4ui: (native) => function (at, x, y, z, w) {
    if (this === R.direct && arguments.length >= 5) { at = locationOf(at); native.call(this, at.real, x, y, z, w); }
    else { const given = detour(this, native, [at, x, y, z, w], arguments.length); if (!given) return; at = locationOf(at); }
    const p = begin(118, 7), { I, F } = R; I[p + 1] = at.id; I[p + 2] = 50; I[p + 3] = x; I[p + 4] = y; I[p + 5] = z; I[p + 6] = w;
  },
};
