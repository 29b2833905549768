// The app's randomness, made the same in every run.
import { inWorker, scope } from './realm.js';

/** Each script gets a sequence of its own, so that a page and its workers do not draw the same ids. */
const realmSeed = [...(location.protocol === 'blob:' ? '' : location.pathname)].reduce(
  (hash, character) => Math.imul(hash, 31) + character.charCodeAt(0),
  inWorker ? 1 : 2,
);
let chanceState = realmSeed;

function nextWord() {
  chanceState = (chanceState + 0x9e3779b9) | 0;
  const mixed = Math.imul(chanceState ^ (chanceState >>> 16), 0x85ebca6b);
  const remixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (remixed ^ (remixed >>> 16)) >>> 0;
}

export function fakeChance() {
  Math.random = () => nextWord() / 2 ** 32;
  const getRandomValues = crypto.getRandomValues.bind(crypto);
  scope.crypto.getRandomValues = (/** @type {Uint8Array<ArrayBuffer>} */ array) => {
    getRandomValues(array);
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (let index = 0; index < bytes.length; index++) bytes[index] = nextWord();
    return array;
  };
}

/**
 * Starts each frame's sequence afresh, so that numbers drawn by recovery code do not shift those of later frames.
 * @param {number} frame
 */
export function reseed(frame) {
  chanceState = realmSeed + frame;
  chanceState = nextWord();
}
