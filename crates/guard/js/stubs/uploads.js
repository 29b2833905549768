// Uploads to buffers and textures: sorts out the overloads, and keeps exactly the bytes that WebGL read.

import * as Op from '../../../host/js/calls.generated.js';
import { arrayType } from '../../../host/js/executor.js';
import { copyRows } from '../../../host/js/store.js';
import { twinOf } from '../canvas2d.js';
import { holderOfPicture } from '../canvases.js';
import { enter, pass, prepare, stub } from '../current.js';
import { begin, flush, R, record, size } from '../recorder.js';
import { core, mail } from '../wasm.js';
import { kindOf, retain, sizeOf } from './pictures.js';

const LAYERED_TARGETS = [0x806f, 0x8c1a];

/**
 * The bytes of a view or buffer, from the element at `offset`. Nothing if WebGL rejects the range.
 * @param {any} data @param {any} offset @param {any} length Zero is all the rest.
 */
function bytesOf(data, offset, length) {
  if (!data.byteLength) return new Uint8Array();
  if (!ArrayBuffer.isView(data)) return new Uint8Array(data);
  const element = /** @type {Uint8Array} */ (data).BYTES_PER_ELEMENT ?? 1;
  const start = R.session.webgl2 ? (Math.trunc(offset) || 0) * element : 0;
  const count = (R.session.webgl2 && (length >>> 0) * element) || data.byteLength - start;
  if (start >= 0 && count >= 0 && start + count <= data.byteLength)
    return new Uint8Array(data.buffer, data.byteOffset + start, count);
}

/** Keeps the bytes of a buffer upload, and records the call. @param {number} op @param {number} target @param {number} second @param {number} usage @param {Uint8Array} bytes */
function recordBytes(op, target, second, usage, bytes) {
  const { slot, store } = R.session;
  core.room(slot, bytes.length);
  const blob = mail[0];
  const at = mail[1];
  (at ? store.get(blob) : store.reserve(blob, mail[2])).set(bytes, at);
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
 * Keeps the texels of an upload from an array, tightly packed. Gives the last three words of its call.
 * @param {any} view @param {any} offset @param {number[]} extent @param {number} format @param {number} scalar @param {boolean} layered
 */
function keepTexels(view, offset, [width, height, depth], format, scalar, layered) {
  const { slot, store } = R.session;
  const bytes = kindOf(view)?.replace('Clamped', '') === arrayType(scalar).name && bytesOf(view, offset, 0);
  flush();
  if (!bytes || !core.layout(slot, format, scalar, width, height, depth, layered)) return;
  const [skip, row, rowStride, layerStride, span] = mail;
  if (skip + span > bytes.length) return;
  const blob = core.new_blob(slot, row * height * depth, Op.BYTES_BLOB);
  const tight = store.reserve(blob, row * height * depth);
  for (let layer = 0; span && layer < depth; layer++) {
    copyRows(tight, layer * row * height, row, bytes, skip + layer * layerStride, rowStride, row, height);
  }
  return [blob, 0, tight.length];
}

/** @param {any} view @param {any} offset @param {any} length */
function keepCompressed(view, offset, length) {
  const bytes = bytesOf(view, offset, length);
  if (!bytes) return;
  const blob = core.new_blob(R.session.slot, bytes.length, Op.BYTES_BLOB);
  R.session.store.reserve(blob, bytes.length).set(bytes);
  return [blob, 0, bytes.length];
}

/**
 * @param {2 | 3} dimensions
 * @param {boolean} whole `texImage`, as against `texSubImage`.
 * @param {boolean} compressed
 */
const textureUpload = (dimensions, whole, compressed) =>
  stub((args, call, session) => {
    const layered = dimensions === 3;
    const head = whole ? 3 : 2 + dimensions;
    // The forms for a picture alone leave out the size.
    const short = !compressed && !layered && args.length < 9;
    const dataAt = head + (short ? 0 : dimensions + Number(whole)) + (compressed ? Number(!whole) : 2);
    const data = args[dataAt];
    const isPicture = !compressed && Object(data) === data && !ArrayBuffer.isView(data) && !!kindOf(data);
    if (isPicture) args[dataAt] = twinOf(holderOfPicture(data));
    // That may have worked on another context.
    session.enter();
    if (R.careful) prepare(false, false);
    call(...args);

    const numbers = args.slice(0, dataAt).map((arg) => arg | 0);
    const [target, level, ...offset] = numbers.splice(0, head);
    const picture = isPicture ? sizeOf(data) : [];
    const extent = [...(short ? picture : numbers.splice(0, dimensions)), 1].slice(0, 3);
    const border = whole && !short && numbers.shift();
    const [format = offset[0], scalar = 0] = numbers;
    if (
      border ||
      LAYERED_TARGETS.includes(target) !== layered ||
      (!compressed && !scalar) ||
      extent.some((side) => side < 0)
    )
      return;
    const corner = whole ? [0, 0, 0] : [...offset, 0].slice(0, 3);

    const [next, last] = args.slice(dataAt + 1);
    let source;
    if (isPicture)
      source =
        picture[0] && picture[1]
          ? [retain(session, data, [target, level, ...corner, extent[0], extent[1]]), ...picture]
          : short && [Op.NO_DATA, 0, 0];
    else if (ArrayBuffer.isView(data))
      source = compressed ? keepCompressed(data, next, last) : keepTexels(data, next, extent, format, scalar, layered);
    else if (compressed) source = [Op.PIXEL_BUFFER, size(next), data];
    else source = data === null || data === undefined ? [Op.NO_DATA, 0, 0] : [Op.PIXEL_BUFFER, size(data), 0];
    if (source && session.enter()) {
      record(whole ? Op.TexImage : Op.TexSubImage, [
        target,
        level,
        ...(whole ? offset : corner),
        ...extent,
        format,
        scalar,
        ...source,
      ]);
    }
  });

/** @type {import('../types.js').Stubs} */
export const uploadStubs = {
  bufferData: (native) =>
    function (target, data, usage, offset, length) {
      if (this !== R.gl && !enter(this)) return pass(this, native, arguments);
      if (R.careful) prepare(false, false);
      native.apply(R.real, /** @type {any} */ (arguments));
      if (data === null || data === undefined) return;
      if (data.byteLength === undefined) return record(Op.BufferData, [target, size(data), usage, Op.NO_DATA, 0]);
      const bytes = bytesOf(data, offset, length);
      if (bytes) recordBytes(Op.BufferData, target, bytes.length, usage, bytes);
    },
  bufferSubData: (native) =>
    function (target, at, data, offset, length) {
      if (this !== R.gl && !enter(this)) return pass(this, native, arguments);
      if (R.careful) prepare(false, false);
      native.apply(R.real, /** @type {any} */ (arguments));
      const bytes = bytesOf(data, offset, length);
      if (bytes) recordBytes(Op.BufferSubData, target, size(at), 0, bytes);
    },
  texImage2D: textureUpload(2, true, false),
  texImage3D: textureUpload(3, true, false),
  texSubImage2D: textureUpload(2, false, false),
  texSubImage3D: textureUpload(3, false, false),
  compressedTexImage2D: textureUpload(2, true, true),
  compressedTexImage3D: textureUpload(3, true, true),
  compressedTexSubImage2D: textureUpload(2, false, true),
  compressedTexSubImage3D: textureUpload(3, false, true),
};
