// Pauses the rest of a game while its graphics are away.

/**
 * @typedef {object} Pausable
 * @property {() => void} [pause]
 * @property {() => void} [resume]
 */

/**
 * Calls `pause` when a context of `target` is lost and `resume` when the last one is back, strictly in turn.
 * A game whose graphics are unrecoverable stays paused.
 * @param {EventTarget} target Raises `lost`, `restored` and `disposed`.
 * @param {Pausable} hooks
 * @returns {() => void} Stops listening, and resumes if it had paused.
 */
export function whilePaused(target, hooks) {
  const away = new Set();
  const listening = new AbortController();
  let paused = false;

  const sync = () => {
    if (paused === away.size > 0) return;
    paused = !paused;
    if (paused) hooks.pause?.();
    else hooks.resume?.();
  };

  for (const type of ['lost', 'restored', 'disposed']) {
    const update = (/** @type {Event} */ event) => {
      away[type === 'lost' ? 'add' : 'delete'](/** @type {CustomEvent} */ (event).detail.context);
      sync();
    };
    target.addEventListener(type, update, { signal: listening.signal });
  }
  return () => {
    listening.abort();
    away.clear();
    sync();
  };
}

/**
 * Silences an `AudioContext` during a loss. One that the game has suspended, before or meanwhile, stays so.
 * @param {AudioContext} audioContext
 * @returns {Required<Pausable>}
 */
export function webAudio(audioContext) {
  return gate(audioContext, 'resume', 'suspend', { isStarted: () => audioContext.state === 'running' });
}

/**
 * Reports a loss to a game portal as a break in gameplay, unless the game is on a break already.
 * Call it once the SDK is initialised; the game goes on calling the SDK as before.
 * @param {object} sdk `PokiSDK`, `CrazyGames.SDK`, or any object with `gameplayStart` and `gameplayStop`.
 * @param {{ playing?: boolean }} [options] `playing`: the game has called `gameplayStart` already.
 * @returns {Required<Pausable>}
 */
export function portal(sdk, options) {
  const game = 'gameplayStart' in sdk ? sdk : /** @type {{ game?: object }} */ (sdk).game;
  return gate(game, 'gameplayStart', 'gameplayStop', { wanted: options?.playing });
}

/**
 * Holds `object` stopped between `pause` and `resume`. It watches the game's own calls to the two methods, which is
 * the only way to know what to go back to, and keeps them from taking effect meanwhile.
 * @param {any} object
 * @param {string} start
 * @param {string} stop
 * @param {{ wanted?: boolean, isStarted?: () => boolean }} known Whether the game has started it, or a way to ask.
 * @returns {Required<Pausable>}
 */
function gate(object, start, stop, { wanted, isStarted }) {
  let held = false;
  const [callStart, callStop] = [start, stop].map((name) => {
    if (typeof object?.[name] !== 'function') throw new TypeError(`rekindle: expected an object with ${name}()`);
    const call = object[name].bind(object);
    object[name] = (/** @type {unknown[]} */ ...args) => {
      wanted = name === start;
      return held ? Promise.resolve() : call(...args);
    };
    // A closed audio context rejects, and a portal's SDK throws away from its portal; neither has anything to pause.
    return () => new Promise((resolve) => resolve(call())).catch(() => {});
  });
  return {
    pause() {
      wanted ??= isStarted?.() || undefined;
      if (wanted && !held) callStop();
      held = true;
    },
    resume() {
      // In Chromium a start that is under way overtakes a later stop, and leaves audio "running" but silent for good.
      if (wanted && held) callStart().then(() => (held || !wanted) && isStarted?.() && callStop());
      held = false;
    },
  };
}
