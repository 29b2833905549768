// Calls that engines repeat for every draw, and that WebGL charges for. Those that change nothing are left out.

import * as Op from '../../../host/js/calls.generated.js';
import { TEXTURE_2D } from '../../../host/js/executor.js';
import { detour, materialOf } from '../current.js';
import { begin, R } from '../recorder.js';

const TEXTURE0 = 0x84c0;
const MAG_FILTER = 0x2800;
const BASE_LEVEL = 0x813c;

/** Where `R.known.switches` has the cull, depth, stencil or scissor test; negative for any other capability. @param {unknown} name */
const switchOf = (name) => (name === 0xb44 ? 0 : name === 0xb71 ? 1 : name === 0xb90 ? 2 : name === 0xc11 ? 3 : -1);

/** @param {number} op @param {number} name */
function recordSwitch(op, name) {
  const index = switchOf(name | 0);
  if (index >= 0) R.known.switches[index] = op;
  const p = begin(op, 2);
  R.I[p + 1] = name;
}

/** @param {number} op @param {unknown} name */
function isSwitched(op, name) {
  const index = switchOf(name);
  return index >= 0 && R.known.switches[index] === op;
}

/** Where a texture's `parameters` have a filter, a wrap, or its base or last level; negative for the rest. @param {number} name */
const parameterOf = (name) =>
  (name & ~3) === MAG_FILTER ? name - MAG_FILTER : (name & ~1) === BASE_LEVEL ? name - BASE_LEVEL + 4 : -1;

/** @param {unknown} target @param {any} name @param {unknown} value */
function hasParameter(target, name, value) {
  const { unit, textures, knowsParameters } = R.known;
  if (target !== TEXTURE_2D || typeof value !== 'number' || !knowsParameters) return false;
  const cell = textures[unit];
  const index = parameterOf(name | 0);
  return cell !== undefined && index >= 0 && cell.parameters?.[index] === value && !cell.deleted;
}

/** @param {number} op @param {number} target @param {number} name @param {number} value */
function recordParameter(op, target, name, value) {
  const p = begin(op, 4);
  R.I[p + 1] = target;
  R.I[p + 2] = name;
  (op === Op.TexParameterf ? R.F : R.I)[p + 3] = value;
  const { known } = R;
  const cell = known.textures[known.unit];
  const index = parameterOf(name | 0);
  if (index < 0 || (target | 0) !== TEXTURE_2D) return;
  // With no telling which texture is bound, any may have changed.
  known.knowsParameters &&= !!cell;
  const taken = Op.SAMPLING_VALUES[index]?.includes(value) ?? (R.webgl2 && value === (value & 0x7fffffff));
  if (cell?.id)
    (cell.parameters ??= [NaN, NaN, NaN, NaN, NaN, NaN])[index] = taken && op === Op.TexParameteri ? value : NaN;
}

/**
 * As in the generated stubs, `enable` and `disable` each have their own text, so that each is optimised for one native.
 * @type {import('../types.js').Stubs}
 */
export const repeatStubs = {
  enable: (native, own) =>
    function (name) {
      if (this === R.direct && arguments.length) {
        if (isSwitched(Op.Enable, name)) return;
        this[own](name);
      } else if (!detour(this, native, [name], arguments.length)) return;
      recordSwitch(Op.Enable, name);
    },
  disable: (native, own) =>
    function (name) {
      if (this === R.direct && arguments.length) {
        if (isSwitched(Op.Disable, name)) return;
        this[own](name);
      } else if (!detour(this, native, [name], arguments.length)) return;
      recordSwitch(Op.Disable, name);
    },
  activeTexture: (native, own) =>
    function (unit) {
      if (this === R.direct && arguments.length) {
        if (unit === TEXTURE0 + R.known.unit) return;
        this[own](unit);
      } else if (!detour(this, native, [unit], arguments.length)) return;
      const index = (unit | 0) - TEXTURE0;
      if (index >= 0 && index < R.known.textures.length) R.known.unit = index;
      const p = begin(Op.ActiveTexture, 2);
      R.I[p + 1] = unit;
    },
  bindTexture: (native, own) =>
    function (target, texture) {
      const direct = this === R.direct && arguments.length > 1;
      if (!direct && !detour(this, native, [target, texture], arguments.length)) return;
      const cell = materialOf(texture);
      const { unit, textures } = R.known;
      if (direct && target === TEXTURE_2D && textures[unit] === cell && !cell.deleted) return;
      if (direct) this[own](target, cell.real);
      // Only a call that WebGL is sure to have taken may be left out next time. A texture's first target is for good.
      const taken = !cell.id || (cell.id > 0 && !cell.deleted && (cell.notes ??= target) === TEXTURE_2D);
      if ((target | 0) === TEXTURE_2D) textures[unit] = taken ? cell : undefined;
      const p = begin(Op.BindTexture, 3);
      R.I[p + 1] = target;
      R.I[p + 2] = cell.id;
    },
  texParameteri: (native, own) =>
    function (target, name, value) {
      if (this === R.direct && arguments.length > 2) {
        if (hasParameter(target, name, value)) return;
        this[own](target, name, value);
      } else if (!detour(this, native, [target, name, value], arguments.length)) return;
      recordParameter(Op.TexParameteri, target, name, value);
    },
  texParameterf: (native, own) =>
    function (target, name, value) {
      if (this === R.direct && arguments.length > 2) this[own](target, name, value);
      else if (!detour(this, native, [target, name, value], arguments.length)) return;
      recordParameter(Op.TexParameterf, target, name, value);
    },
  bindSampler: (native, own) =>
    function (unit, sampler) {
      const direct = this === R.direct && arguments.length > 1;
      if (!direct && !detour(this, native, [unit, sampler], arguments.length)) return;
      const cell = materialOf(sampler);
      const { samplers } = R.known;
      const index = unit >>> 0;
      if (direct && samplers[index] === cell && !cell.deleted) return;
      if (direct) this[own](unit, cell.real);
      if (index < samplers.length && cell.id >= 0 && !cell.deleted) samplers[index] = cell;
      const p = begin(Op.BindSampler, 3);
      R.I[p + 1] = unit;
      R.I[p + 2] = cell.id;
    },
};
