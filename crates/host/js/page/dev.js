// What a developer can ask for in the page's address.

const DEFAULT_DELAY_MS = 3000;

/** With `?lose-context` or `?lose-context=MS`: after how long the context is to be lost. */
export function requestedLossDelay() {
  const delay = new URLSearchParams(location.search).get('lose-context');
  return delay === null ? undefined : Number(delay) || DEFAULT_DELAY_MS;
}
