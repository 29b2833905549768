// Gives a new context its session.

import { isAlive, profile } from '../../host/js/context.js';
import { disown } from './current.js';
import { greetPage } from './events.js';
import { listen } from './losses.js';
import { options } from './options.js';
import { IS_CHROMIUM, isElement } from './platform.js';
import { noticeLoss } from './recovery.js';
import { Session, sessionOf } from './session.js';
import { discard, newContext } from './spare.js';

/** @typedef {import('./types.js').Canvas} Canvas */

/** Bindings that only a context that has been used can have: program, array buffer and 2D texture. */
const SIGNS_OF_USE = [0x8b8d, 0x8894, 0x8069];

/** @param {Canvas} canvas */
function modeOf(canvas) {
  const { mode = 'guard' } = options;
  return (isElement(canvas) && canvas.dataset.rekindle) || (typeof mode === 'function' ? mode(canvas) : mode);
}

/**
 * The attributes to ask the browser for. Chromium never shows a desynchronized canvas again after a crash, and that
 * attribute is only a hint.
 * @param {Canvas} canvas @param {any} attributes
 */
export const survivable = (canvas, attributes) =>
  IS_CHROMIUM && attributes?.desynchronized && isElement(canvas) && !['off', 'observe'].includes(modeOf(canvas))
    ? Object.create(attributes, { desynchronized: { value: false } })
    : attributes;

/**
 * @param {WebGL2RenderingContext} gl @param {Canvas} canvas @param {any} attributes
 * @param {boolean} shown Whether an element can show the canvas.
 */
export function open(gl, canvas, attributes, shown) {
  const mode = modeOf(canvas);
  if (mode === 'off') return void sessionOf.set(gl, null);
  const asked = { ...Object(attributes) };
  const session = new Session(gl, canvas, asked);
  const { api } = session;
  if (SIGNS_OF_USE.some((name) => api.getParameter(name))) {
    session.reason = 'it was made before the guard loaded';
    sessionOf.delete(canvas);
    return disown(gl);
  }
  session.findLoser();
  session.shown = shown;
  let words = profile(api);
  session.attributes = api.getContextAttributes() ?? asked;
  const alive = isAlive(api);
  const twin = alive ? undefined : newContext(session, canvas.width, canvas.height);
  if (twin) {
    words = profile(twin.api);
    discard(twin.api);
  }
  session.reset(words);
  session.observing = mode === 'observe';
  session.guarding = !session.observing && (alive || !!twin);
  if (!alive) noticeLoss(session);
  listen(canvas);
  greetPage();
}
