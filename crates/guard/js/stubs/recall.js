// Parameters that the model answers, which spares a wait for the GPU process.

import { RECALLED } from '../../../host/js/calls.generated.js';
import { flush } from '../recorder.js';
import { core, mail } from '../wasm.js';

/** @type {Record<string, () => unknown>} */
const FORMS = {
  Number: () => mail[0],
  Flag: () => !!mail[0],
  Flags: () => Array.from(mail.subarray(0, 4), Boolean),
  Integers: () => new Int32Array(mail.slice(0, 4).buffer),
  Floats: () => new Float32Array(mail.slice(0, 4).buffer),
};
const readers = new Map(Object.entries(RECALLED).flatMap(([form, names]) => names.map((name) => [name, FORMS[form]])));

/**
 * What `getParameter` gives, or nothing if the browser has to be asked.
 * @param {import('../session.js').Session} session @param {any} name
 */
export function recall(session, name) {
  const read = readers.get(name);
  if (!read) return;
  flush();
  return session.guarding && core.recall(session.slot, name) ? read() : undefined;
}
