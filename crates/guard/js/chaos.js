// Losses on purpose, for development.

import { requestedLossDelay } from '../../host/js/page/dev.js';
import { options } from './options.js';
import { later } from './platform.js';
import { R, setFuse } from './recorder.js';
import { simulateLoss } from './recovery.js';
import { sessions } from './session.js';

/** The length of an average call in the stream. */
const WORDS_PER_CALL = 4;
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

/** Loses every context once, if the page's address asks for that. */
export function loseOnRequest() {
  const delay = requestedLossDelay();
  if (delay) later(() => sessions().forEach(simulateLoss), delay);
}
