// Losses on purpose, for development.

import { options } from './options.js';
import { later, scope } from './platform.js';
import { R, setFuse } from './recorder.js';
import { simulateLoss } from './recovery.js';
import { sessions } from './session.js';

/** The length of an average call in the stream. */
const WORDS_PER_CALL = 4;
const DEFAULT_DELAY_MS = 3000;
let state = 0;

function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

function arm() {
  setFuse(options.chaos ? Math.ceil(2 * random() * options.chaos * WORDS_PER_CALL) : Infinity, () => {
    simulateLoss(R.session);
    arm();
  });
}

/** Loses the context at a random call, about once in `options.chaos`. The same seed gives the same calls. */
export function startChaos() {
  state = options.seed ?? 1;
  arm();
}

/** With `?lose-context` or `?lose-context=MS` in the address, loses every context once after that long. */
export function loseOnRequest() {
  const delay = new URLSearchParams(scope.location?.search).get('lose-context');
  if (delay !== null) later(() => sessions().forEach(simulateLoss), Number(delay) || DEFAULT_DELAY_MS);
}
