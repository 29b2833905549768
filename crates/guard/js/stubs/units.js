// Texture units. Engines bind the same textures again and again, and WebGL charges for each call.

import { ActiveTexture, BindTexture } from '../../../host/js/calls.generated.js';
import { cellOf, detour } from '../current.js';
import { begin, R } from '../recorder.js';

const TEXTURE0 = 0x84c0;
const TEXTURE_2D = 0x0de1;

/** @type {import('../types.js').Stubs} */
export const unitStubs = {
  activeTexture: (native, own) =>
    function (unit) {
      if (this === R.direct && arguments.length) {
        if (unit === TEXTURE0 + R.units.active) return;
        this[own](unit);
      } else if (!detour(this, native, [unit], arguments.length)) return;
      const index = (unit | 0) - TEXTURE0;
      if (index >= 0 && index < R.units.bound.length) R.units.active = index;
      const p = begin(ActiveTexture, 2);
      R.I[p + 1] = unit;
    },
  bindTexture: (native, own) =>
    function (target, texture) {
      const direct = this === R.direct && arguments.length > 1;
      if (!direct && !detour(this, native, [target, texture], arguments.length)) return;
      const cell = cellOf(texture);
      const { active, bound } = R.units;
      if (direct && target === TEXTURE_2D && bound[active] === cell && !cell.deleted) return;
      if (direct) this[own](target, cell.real);
      // Only a call that WebGL is sure to have taken may be left out next time. A texture's first target is for good.
      const taken = !cell.id || (cell.id > 0 && !cell.deleted && (cell.notes ??= target) === TEXTURE_2D);
      if ((target | 0) === TEXTURE_2D) bound[active] = taken ? cell : undefined;
      const p = begin(BindTexture, 3);
      R.I[p + 1] = target;
      R.I[p + 2] = cell.id;
    },
};
