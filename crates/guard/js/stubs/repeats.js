// Calls that engines repeat for every draw, and that WebGL charges for. Those that change nothing are left out.

import { ActiveTexture, BindSampler, BindTexture, Disable, Enable } from '../../../host/js/calls.generated.js';
import { TEXTURE_2D } from '../../../host/js/executor.js';
import { detour, materialOf } from '../current.js';
import { begin, R } from '../recorder.js';

const TEXTURE0 = 0x84c0;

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

/**
 * As in the generated stubs, `enable` and `disable` each have their own text, so that each is optimised for one native.
 * @type {import('../types.js').Stubs}
 */
export const repeatStubs = {
  enable: (native, own) =>
    function (name) {
      if (this === R.direct && arguments.length) {
        if (isSwitched(Enable, name)) return;
        this[own](name);
      } else if (!detour(this, native, [name], arguments.length)) return;
      recordSwitch(Enable, name);
    },
  disable: (native, own) =>
    function (name) {
      if (this === R.direct && arguments.length) {
        if (isSwitched(Disable, name)) return;
        this[own](name);
      } else if (!detour(this, native, [name], arguments.length)) return;
      recordSwitch(Disable, name);
    },
  activeTexture: (native, own) =>
    function (unit) {
      if (this === R.direct && arguments.length) {
        if (unit === TEXTURE0 + R.known.unit) return;
        this[own](unit);
      } else if (!detour(this, native, [unit], arguments.length)) return;
      const index = (unit | 0) - TEXTURE0;
      if (index >= 0 && index < R.known.textures.length) R.known.unit = index;
      const p = begin(ActiveTexture, 2);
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
      const p = begin(BindTexture, 3);
      R.I[p + 1] = target;
      R.I[p + 2] = cell.id;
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
      const p = begin(BindSampler, 3);
      R.I[p + 1] = unit;
      R.I[p + 2] = cell.id;
    },
};
