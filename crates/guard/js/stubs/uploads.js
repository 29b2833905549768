// Uploads to buffers and textures: sorts out the overloads, and keeps exactly the bytes that WebGL read.

import * as Op from '../../../host/js/calls.generated.js';
import { arrayType, LAYERED_TARGETS } from '../../../host/js/executor.js';
import { copyRows } from '../../../host/js/store.js';
import { wholeBitmap } from '../bitmaps.js';
import { enter, pass, prepare, stub } from '../current.js';
import { begin, flush, R, record, size } from '../recorder.js';
import { core, mail } from '../wasm.js';
import { keepErrors } from './ask.js';
import { kindOf, pictureOf, retain, sizeOf } from './pictures.js';

/**
 * The bytes of a view or buffer, from the element at `offset`. Nothing if WebGL rejects the range.
 * @param {any} data @param {any} offset @param {any} length Zero is all the rest.
 */
function bytesOf(data, offset, length) {
  if (!data.byteLength) return new Uint8Array();
  if (data instanceof Uint8Array && !offset && !length) return data;
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  const element = /** @type {Uint8Array} */ (data).BYTES_PER_ELEMENT ?? 1;
  const start = R.session.webgl2 ? (Math.trunc(offset) || 0) * element : 0;
  const count = (R.session.webgl2 && (length >>> 0) * element) || data.byteLength - start;
  if (start >= 0 && count >= 0 && start + count <= data.byteLength)
    return new Uint8Array(data.buffer, data.byteOffset + start, count);
}

/** Lets the GPU process take a large upload during a copy into fresh memory, which is slow. @param {number} bytes */
function overlap(bytes) {
  if (bytes >= Op.WORTH_A_FLUSH && !R.session.store.hasSpare(bytes)) R.session.executor.gl.flush();
}

/** The array in which to keep an upload. Its entry and the offset in it are then in the mail. @param {number} length */
function room(length) {
  overlap(length);
  core.room(R.session.slot, length);
  return R.session.store.room(mail[0], mail[1], mail[2]);
}

/** Keeps the bytes of a buffer upload, and records the call. @param {number} op @param {number} target @param {number} second @param {number} usage @param {Uint8Array} bytes */
function recordBytes(op, target, second, usage, bytes) {
  room(bytes.length).set(bytes, mail[1]);
  const blob = mail[0];
  const at = mail[1];
  const p = begin(op, 6);
  const { I } = R;
  const whole = op === Op.BufferData;
  I[p + 1] = target;
  I[p + 2] = second;
  I[p + 3] = whole ? usage : blob;
  I[p + 4] = whole ? blob : at;
  I[p + 5] = whole ? at : bytes.length;
}

/**
 * Keeps the error of a call that WebGL has rejected. A closure in the stub would cost every call an allocation.
 * @param {Function} native @param {ArrayLike<unknown>} args
 */
const keepRefusal = (native, args) => keepErrors(R.session, () => native.apply(R.real, args));

/**
 * Keeps the texels of an upload from an array, tightly packed. Gives the last three words of its call.
 * @param {any} view @param {any} offset @param {Upload} upload @param {boolean} layered
 */
function keepTexels(view, offset, { width, height, depth, format, scalar }, layered) {
  const type = arrayType(scalar);
  const suits = view instanceof type || kindOf(view)?.replace('Clamped', '') === type.name;
  const bytes = suits && bytesOf(view, offset, 0);
  flush();
  if (!bytes || !core.layout(R.session.slot, format, scalar, width, height, depth, layered)) return;
  const { 0: skip, 1: row, 2: rowStride, 3: layerStride, 4: span } = mail;
  if (skip + span > bytes.length) return;
  const length = row * height * depth;
  const tight = room(length);
  for (let layer = 0; span && layer < depth; layer++) {
    copyRows(tight, mail[1] + layer * row * height, row, bytes, skip + layer * layerStride, rowStride, row, height);
  }
  return [mail[0], mail[1], length];
}

/** @param {any} view @param {any} offset @param {any} length */
function keepCompressed(view, offset, length) {
  const bytes = bytesOf(view, offset, length);
  if (!bytes) return;
  room(bytes.length).set(bytes, mail[1]);
  return [mail[0], mail[1], bytes.length];
}

/**
 * The forms of `texImage2D` and its seven relatives.
 * @typedef {{ layered: boolean, whole: boolean, compressed: boolean }} Form
 * @typedef {NonNullable<ReturnType<typeof describe>>} Upload
 */

/**
 * Sorts a call's arguments. Nothing if WebGL rejects what the call table has no room for.
 * @param {Form} form @param {any[]} args @param {number[]} [pictureSize] For the forms that give no size.
 */
function describe({ layered, whole, compressed }, args, pictureSize) {
  let next = 0;
  const target = args[next++] | 0;
  const level = args[next++] | 0;
  const internal = whole ? args[next++] | 0 : 0;
  const x = whole ? 0 : args[next++] | 0;
  const y = whole ? 0 : args[next++] | 0;
  const z = whole || !layered ? 0 : args[next++] | 0;
  const width = pictureSize ? pictureSize[0] : args[next++] | 0;
  const height = pictureSize ? pictureSize[1] : args[next++] | 0;
  const depth = layered ? args[next++] | 0 : 1;
  const border = whole && !pictureSize && args[next++] | 0;
  const format = whole && compressed ? internal : args[next++] | 0;
  const scalar = compressed ? 0 : args[next] | 0;
  const isValid = !border && LAYERED_TARGETS.includes(target) === layered && (compressed || scalar);
  if (isValid && (width | height | depth) >= 0)
    return { target, level, internal, x, y, z, width, height, depth, format, scalar };
}

/** @param {Form} form @param {Upload} upload @param {number[]} source The last three words. */
function recordUpload({ whole }, upload, { 0: blob, 1: at, 2: length }) {
  const { target, level, internal, x, y, z, width, height, depth, format, scalar } = upload;
  if (whole) record(Op.TexImage, [target, level, internal, width, height, depth, format, scalar, blob, at, length]);
  else record(Op.TexSubImage, [target, level, x, y, z, width, height, depth, format, scalar, blob, at, length]);
}

/** @param {any} data */
const isPicture = (data) => Object(data) === data && !ArrayBuffer.isView(data) && !!kindOf(data);

/**
 * Keeps an upload's data. Gives the last three words of its call, or nothing if WebGL rejects it.
 * @param {Form} form @param {Upload} upload @param {any} data @param {any} offset @param {any} length
 */
function keepData({ layered, compressed }, upload, data, offset, length) {
  if (ArrayBuffer.isView(data))
    return compressed ? keepCompressed(data, offset, length) : keepTexels(data, offset, upload, layered);
  if (compressed) return [Op.PIXEL_BUFFER, size(offset), data];
  if (data === null || data === undefined) return [Op.NO_DATA, 0, 0];
  if (!isPicture(data)) return [Op.PIXEL_BUFFER, size(data), 0];
  const [width, height] = sizeOf(data);
  const place = [upload.target, upload.level, upload.x, upload.y, upload.z, upload.width, upload.height];
  return width && height ? [retain(R.session, data, place), width, height] : undefined;
}

/** @param {Form} form */
const textureUpload = (form) =>
  stub((args, call) => {
    const { layered, whole, compressed } = form;
    const short = !compressed && !layered && args.length < 9;
    const dataAt = short ? (whole ? 5 : 6) : 8 + (layered ? (whole ? 1 : 2) : 0) - (compressed ? (whole ? 2 : 1) : 0);
    if (kindOf(args[dataAt]) === 'ImageBitmap') args[dataAt] = wholeBitmap(args[dataAt]);
    const data = args[dataAt];
    if (data?.getContext) args[dataAt] = pictureOf(data);
    if (R.careful) prepare(false, false);
    call(...args);
    const upload = describe(form, args, short ? sizeOf(data) : undefined);
    const source = upload && keepData(form, upload, data, args[dataAt + 1], args[dataAt + 2]);
    if (source) recordUpload(form, upload, source);
    else keepRefusal(call, args);
  });

/** @type {import('../types.js').Stubs} */
export const uploadStubs = {
  bufferData: (native) =>
    function (target, data, usage, offset, length) {
      if (this !== R.gl && !enter(this)) return pass(this, native, arguments);
      if (R.careful) prepare(false, false);
      native.apply(R.real, arguments);
      if (data === null || data === undefined) return keepRefusal(native, arguments);
      if (data.byteLength === undefined) return record(Op.BufferData, [target, size(data), usage, Op.NO_DATA, 0]);
      const bytes = bytesOf(data, offset, length);
      if (bytes) recordBytes(Op.BufferData, target, bytes.length, usage, bytes);
      else keepRefusal(native, arguments);
    },
  bufferSubData: (native) =>
    function (target, at, data, offset, length) {
      if (this !== R.gl && !enter(this)) return pass(this, native, arguments);
      if (R.careful) prepare(false, false);
      native.apply(R.real, arguments);
      const bytes = bytesOf(data, offset, length);
      if (bytes) recordBytes(Op.BufferSubData, target, size(at), 0, bytes);
      else keepRefusal(native, arguments);
    },
};
for (const layered of [false, true]) {
  for (const whole of [true, false]) {
    const name = `${whole ? '' : 'Sub'}Image${layered ? 3 : 2}D`;
    uploadStubs[`tex${name}`] = textureUpload({ layered, whole, compressed: false });
    uploadStubs[`compressedTex${name}`] = textureUpload({ layered, whole, compressed: true });
  }
}
