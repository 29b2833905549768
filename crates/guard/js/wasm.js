// Starts the core, and carries values to and from it.

import base64 from 'rekindle:wasm';
import { scope } from './platform.js';

/** @type {import('./types.js').Core} */
export const core = /** @type {any} */ ({});
/** @type {WebAssembly.Memory} */
export let memory;
/** The core's few words for arguments and results. */
export let mail = new Uint32Array();

/**
 * Throws if the page's policy forbids WebAssembly.
 * @param {() => void} onGrow Linear memory has moved, and views of it have to be made again.
 * @param {(error: unknown) => void} onTrap The core is broken. From now on each of its functions returns zero.
 */
export function startCore(onGrow, onTrap) {
  const bytes =
    scope.Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const { exports } = /** @type {any} */ (new WebAssembly.Instance(new WebAssembly.Module(bytes)));
  memory = exports.memory;
  let broken = false;
  for (const [name, run] of Object.entries(exports)) {
    /** @type {any} */ (core)[name] = (/** @type {unknown[]} */ ...args) => {
      try {
        return broken ? 0 : run(...args);
      } catch (error) {
        broken = true;
        onTrap(error);
        return 0;
      } finally {
        if (!mail.length) {
          mail = new Uint32Array(memory.buffer, exports.mailbox(), 32);
          onGrow();
        }
      }
    };
  }
  core.inbox();
}

/** The text that the core has just posted. */
export const postedText = () => new TextDecoder().decode(new Uint8Array(memory.buffer, mail[0], mail[1]));
