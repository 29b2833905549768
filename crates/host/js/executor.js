// Runs a call stream on a context. It makes no decisions.

import * as Op from './calls.generated.js';
import { IS_FIREFOX, isWebGL2 } from './context.js';
import { conform } from './reflect.js';

export const TEXTURE_2D = 0x0de1;
const UNSIGNED_BYTE = 0x1401;
/** From `BYTE` on. */
const PLAIN_TYPES = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array];
export const LAYERED_TARGETS = [0x806f, 0x8c1a];
export const SYNC_GPU_COMMANDS_COMPLETE = 0x9117;
export const SYNC_STATUS = 0x9114;
export const SIGNALED = 0x9119;
export const CONTEXT_LOST_WEBGL = 0x9242;
/** By kind. A name that is joined at each call is slow to look up. */
const [CREATE, DELETE] = ['create', 'delete'].map((verb) => Op.KINDS.map((kind) => verb + kind));

/** @typedef {{ get(id: number): any, set(id: number, object: any): void, forget(id: number): void }} Objects */

/** The WebGL object of each id. */
class ObjectTable {
  /** @type {any[]} */
  #objects = [null];

  /** @param {number} id */
  get(id) {
    return this.#objects[id] ?? null;
  }

  /** @param {number} id @param {unknown} object */
  set(id, object) {
    this.#objects[id] = object;
  }

  /** @param {number} id */
  forget(id) {
    this.#objects[id] = null;
  }
}

/**
 * The kind of array that WebGL wants for a `type` of pixel.
 * @param {number} scalar
 */
export function arrayType(scalar) {
  const plain = PLAIN_TYPES[scalar - 0x1400];
  if (plain || !scalar) return plain ?? Uint8Array;
  return [0x140b, 0x8d61, 0x8033, 0x8034, 0x8363].includes(scalar) ? Uint16Array : Uint32Array;
}

/**
 * The name that an extension's method has in WebGL 2, and in the call table.
 * @param {string} method
 */
export const plainName = (method) =>
  method === 'getQueryObjectEXT' ? 'getQueryParameter' : method.replace(/(ANGLE|EXT|OES|OVR|WEBGL)$/, '');

export class Executor {
  /**
   * The context, or an object with its methods. Those of its extensions are added under their plain names.
   * @type {any}
   */
  gl = null;
  /** @type {Map<string, any>} */
  extensions = new Map();
  /**
   * Why the context cannot take what was run on it. Ignore it if the context is lost.
   * @type {string | undefined}
   */
  fault;
  /** Errors that a `Check` found pending, and that are not rekindle's own. @type {number[]} */
  foreignErrors = [];
  #webgl2 = true;
  #bytes = new Uint8Array();
  #U = new Uint32Array();
  #I = new Int32Array();
  #F = new Float32Array();

  /**
   * @param {WebAssembly.Memory} memory
   * @param {import('./store.js').Store} store
   * @param {Objects} [objects]
   */
  constructor(memory, store, objects = new ObjectTable()) {
    this.memory = memory;
    this.store = store;
    this.objects = objects;
  }

  /**
   * Runs later calls on `gl`, which is blank.
   * @param {any} gl
   */
  attach(gl) {
    this.gl = gl;
    this.#webgl2 = isWebGL2(gl);
    this.extensions.clear();
    this.fault = undefined;
  }

  /**
   * Turns an extension on.
   * @param {string} name
   */
  enable(name) {
    const extension = this.extensions.get(name) ?? this.gl.getExtension(name);
    if (!extension || this.extensions.has(name)) return extension;
    this.extensions.set(name, extension);
    const methods = Object.getPrototypeOf(extension);
    for (const key of Object.keys(methods)) {
      if (typeof methods[key] === 'function') this.gl[plainName(key)] = methods[key].bind(extension);
    }
    return extension;
  }

  /**
   * @param {number} address Where the stream starts in linear memory.
   * @param {number} words Its length.
   */
  run(address, words) {
    // Growing the memory detaches its views, and WebGL takes a detached view for an empty one.
    if (!this.#U.length) {
      const { buffer } = this.memory;
      this.#bytes = new Uint8Array(buffer);
      this.#U = new Uint32Array(buffer);
      this.#I = new Int32Array(buffer);
      this.#F = new Float32Array(buffer);
    }
    const U = this.#U;
    const end = (address >>> 2) + words;
    for (let p = address >>> 2; p < end;) {
      try {
        p = Op.runGenerated(this.gl, this.objects, this.store, U, this.#I, this.#F, p, end, this.#webgl2);
        if (p < end) this.#runOwn(p);
      } catch (error) {
        // WebKit makes no objects while lost, and throws when it is given the nulls. Only the store matters then.
        if (!this.gl.isContextLost()) throw error;
        for (; p < end; p += U[p] >>> 8) if ((U[p] & 255) >= Op.Keep) this.#runOnStore(p);
      }
      p += U[p] >>> 8;
    }
  }

  /** @param {number} blob */
  #source(blob) {
    return blob === Op.HEAP ? this.#bytes : this.store.get(blob);
  }

  /**
   * The bytes that a call names, as the kind of array that `scalar` needs.
   * @param {number} blob @param {number} at @param {number} length @param {number} scalar
   */
  #data(blob, at, length, scalar) {
    let bytes = this.#source(blob).subarray(at, at + length);
    const type = arrayType(scalar);
    if (bytes.byteOffset % type.BYTES_PER_ELEMENT) bytes = bytes.slice();
    return new type(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / type.BYTES_PER_ELEMENT));
  }

  /** @param {number} p */
  #runOwn(p) {
    const { gl, objects, store } = this;
    const U = this.#U;
    const a = U[p + 1];
    const b = U[p + 2];
    const c = U[p + 3];
    const d = U[p + 4];
    const e = U[p + 5];
    switch (U[p] & 255) {
      case Op.Create:
        return objects.set(b, Op.KINDS[a] === 'Sync' ? gl.fenceSync(SYNC_GPU_COMMANDS_COMPLETE, 0) : gl[CREATE[a]](c));
      case Op.Delete:
        return gl[DELETE[a]](objects.get(b));
      case Op.Extension: {
        const name = Op.EXTENSIONS[a] ?? store.get(b);
        if (!this.enable(name)) this.fault ??= `the new GPU lacks ${name}`;
        return;
      }
      case Op.PixelStorei:
        if (a !== Op.UNPACK_COLOR_SPACE) gl.pixelStorei(a, b | 0);
        else if ('unpackColorSpace' in gl) gl.unpackColorSpace = b ? 'display-p3' : 'srgb';
        return;
      case Op.Linked:
        if (b !== Op.NO_DATA) this.fault ??= conform(gl, objects.get(a), store.get(b));
        return;
      case Op.DetachShaders:
        for (const shader of gl.getAttachedShaders(objects.get(a)) ?? []) gl.detachShader(objects.get(a), shader);
        return;
      case Op.Locate:
        return objects.set(a, gl.getUniformLocation(objects.get(b), store.get(c)));
      case Op.Uniform: {
        const range = [p + 3, p + (U[p] >>> 8)];
        const [I, F] = [this.#I.subarray(...range), this.#F.subarray(...range)];
        return Op.setUniform(gl, objects.get(a), b, U, I, F, 0, F.length);
      }
      case Op.BufferData:
        return gl.bufferData(a, d === Op.NO_DATA ? b | 0 : this.#data(d, e, b, 0), c);
      case Op.BufferSubData:
        // With a length of zero, the long form would upload all the rest of the array.
        if (e && this.#webgl2) return gl.bufferSubData(a, b | 0, this.#source(c), d, e);
        return gl.bufferSubData(a, b | 0, this.#data(c, d, e, 0));
      case Op.TexImage:
        return this.#upload(p, this.#source(U[p + 9]));
      case Op.TexSubImage: {
        const source = this.#source(U[p + 11]);
        // What a stream does every frame is spared the allocations of the general form.
        if (a === TEXTURE_2D && U[p + 10] === UNSIGNED_BYTE && source instanceof Uint8Array && this.#webgl2)
          return gl.texSubImage2D(a, b, c, d, U[p + 6], U[p + 7], U[p + 9], UNSIGNED_BYTE, source, U[p + 12]);
        return this.#upload(p, source);
      }
      case Op.ReadPixels: {
        const [x, y, width, height, format, scalar, into, at] = this.#I.subarray(p + 1, p + 9);
        const target = into === Op.PIXEL_BUFFER ? at : this.#data(into, at >>> 0, width * height * 16, scalar);
        return gl.readPixels(x, y, width, height, format, scalar, target);
      }
      case Op.GetBufferSubData:
        return gl.getBufferSubData(a, b, this.#data(c, d, e, 0));
      case Op.MultiDraw: {
        const { method, args } = store.get(a);
        return gl[method](...args);
      }
      case Op.Poll:
        U[p + 1] = Number(gl.getSyncParameter(objects.get(b), SYNC_STATUS) === SIGNALED);
        return;
      case Op.Check:
        U[p + 1] = this.drainErrors(!!b);
        return;
      default:
        return this.#runOnStore(p);
    }
  }

  /**
   * Clears GL's errors, and returns the first. Finding that none is left stalls.
   * @param {boolean} foreign Whether they are to be kept in `foreignErrors`.
   * @param {number} most A lost context may give the same error for ever.
   */
  drainErrors(foreign, most = 12) {
    const errors = [];
    for (let error; errors.length < most && (error = this.gl.getError());) errors.push(error);
    const known = [CONTEXT_LOST_WEBGL, ...this.foreignErrors];
    // Firefox drops errors while one is unread, and errors that wait here have to do the same.
    if (foreign && !(IS_FIREFOX && this.foreignErrors.length))
      this.foreignErrors.push(...errors.filter((error) => !known.includes(error)));
    return errors[0] ?? 0;
  }

  /** @param {number} p @param {unknown} value What the call's blob holds. */
  #upload(p, value) {
    const whole = (this.#U[p] & 255) === Op.TexImage;
    const words = [...this.#I.subarray(p + 1, p + (this.#U[p] >>> 8))];
    const [format, scalar, blob, at, length] = words.splice(-5);
    const [width, height, depth] = words.splice(-3);
    const layered = LAYERED_TARGETS.includes(words[0]);
    // What is left is the target, the level, and either the internal format or the offset.
    const args = layered || whole ? words : words.slice(0, 4);
    const picture = value && !(value instanceof Uint8Array);
    if (this.#webgl2 || !picture) args.push(width, height, ...(layered ? [depth] : []), ...(whole ? [0] : []));
    if (scalar) args.push(format, scalar);
    else if (!whole) args.push(format);
    /** @type {unknown[]} */
    let data;
    if (picture) data = [value];
    else if (blob === Op.PIXEL_BUFFER) data = scalar ? [at] : [length, at];
    else if (blob === Op.NO_DATA) data = [scalar ? null : new Uint8Array(length)];
    else data = [this.#data(blob, at >>> 0, length, scalar)];
    this.gl[`${scalar ? 'tex' : 'compressedTex'}${whole ? '' : 'Sub'}Image${layered ? 3 : 2}D`](...args, ...data);
  }

  /** @param {number} p */
  #runOnStore(p) {
    const { store } = this;
    const U = this.#U;
    const I = this.#I;
    const blob = U[p + 1];
    switch (U[p] & 255) {
      case Op.Keep:
        return store.room(blob, U[p + 2], U[p + 3]).set(this.#bytes.subarray(U[p + 4], U[p + 4] + U[p + 5]), U[p + 2]);
      case Op.Reserve:
        U[p + 4] = Number(!store.hasSpare(U[p + 2]));
        return store.reserve(blob, U[p + 2], !!U[p + 3]);
      case Op.Zero:
        return store.get(blob).fill(0, U[p + 2], U[p + 2] + U[p + 3]);
      case Op.Text:
        return store.put(blob, new TextDecoder().decode(this.#bytes.slice(U[p + 2], U[p + 2] + U[p + 3])));
      case Op.Copy:
        return store.copy(blob, U[p + 2], I[p + 3], U[p + 4], U[p + 5], I[p + 6], U[p + 7], U[p + 8]);
      case Op.Spill:
        return store.spill(blob, U[p + 2]);
      case Op.Want:
        return store.want(blob);
      case Op.Free:
        return store.free(blob);
      case Op.Forget:
        return this.objects.forget(blob);
    }
  }
}
