// What a player sees and hears besides the picture, and what a portal is told.
import { knownCanvases } from './contexts.js';
import { afterCall, scope } from './realm.js';

/** @type {Set<BaseAudioContext>} */
const audioContexts = new Set();
/** @type {Set<HTMLMediaElement>} */
const mediaElements = new Set();
/** @type {Set<ShadowRoot>} */
const shadowRoots = new Set();
/** @type {WeakSet<object>} */
const watchedPortals = new WeakSet();
/** @type {string[]} */
const portalCalls = [];

export function watchPlayer() {
  afterCall(AudioNode.prototype, 'connect', ({ context }) => audioContexts.add(context));
  afterCall(HTMLMediaElement.prototype, 'play', (element) => mediaElements.add(element));
  afterCall(Element.prototype, 'attachShadow', (_, __, root) => shadowRoots.add(root));
  document.addEventListener('load', watchPortals, true);
}

/** Portals' scripts load when they like, so this is tried again and again. */
export function watchPortals() {
  for (const portal of [() => scope.PokiSDK, () => scope.CrazyGames?.SDK?.game].map(ifReady)) {
    if (!portal || watchedPortals.has(portal)) continue;
    watchedPortals.add(portal);
    for (const name of ['gameplayStart', 'gameplayStop']) afterCall(portal, name, () => portalCalls.push(name));
  }
}

/**
 * An SDK may throw when it is read before its initialisation.
 * @param {() => object | undefined} read
 */
function ifReady(read) {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function visibleLines() {
  const blocks = [document.body, ...[...shadowRoots].flatMap((root) => [...root.children])];
  // biome-ignore lint/performance/useDomNodeTextContent: only rendered text counts
  const textOf = (/** @type {Element} */ block) => (block instanceof HTMLElement ? block.innerText : '');
  return blocks
    .filter((block) => block?.checkVisibility({ opacityProperty: true }))
    .flatMap((block) => textOf(block).split('\n'))
    .map((line) => line.trim())
    .filter(Boolean);
}

export function describePlayer() {
  const playing = [...audioContexts].filter(
    (context) => context instanceof AudioContext && context.state === 'running',
  );
  const audible = [...mediaElements].filter((element) => !element.paused && !element.muted);
  return { sounds: playing.length + audible.length, portalCalls, text: visibleLines() };
}

/** Where canvases can be seen. A frame counts whole, since its inside may be out of reach. */
export function pictureAreas() {
  const elements = [...new Set([...knownCanvases, ...document.querySelectorAll('canvas, iframe')])].filter((element) =>
    element.checkVisibility({ visibilityProperty: true }),
  );
  const measure = () =>
    elements
      .map((element) => element.getBoundingClientRect())
      .map(({ left, top, right, bottom }) => ({
        left: Math.ceil(Math.max(left, 0)),
        top: Math.ceil(Math.max(top, 0)),
        right: Math.floor(Math.min(right, innerWidth)),
        bottom: Math.floor(Math.min(bottom, innerHeight)),
      }))
      .filter(({ left, top, right, bottom }) => left < right && top < bottom);
  if (measure().length === 0) elements[0]?.scrollIntoView({ behavior: 'instant' });
  return measure();
}

/**
 * The middle of the first visible element that matches, brought into view.
 * @param {string} selector
 */
export function locate(selector) {
  const element = [...document.querySelectorAll(selector)].find((it) =>
    it.checkVisibility({ visibilityProperty: true }),
  );
  if (!element) return null;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
