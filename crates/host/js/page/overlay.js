// A corner panel for development: frame times, memory and losses.

/** @typedef {{ gpuBytes: number, retainedBytes: number, residentBytes?: number }} Ledger */

const REFRESH_MS = 500;
const STYLE =
  'position:fixed;top:8px;left:8px;z-index:2147483647;padding:6px 10px;border-radius:6px;background:#000c;' +
  'color:#9fe8b0;font:12px/1.5 ui-monospace,monospace;white-space:pre;pointer-events:none';

/**
 * @param {EventTarget} target Raises `lost`, `restored` and `diagnosis`.
 * @param {() => { contexts: Ledger[] } | Promise<{ contexts: Ledger[] }>} getReport
 * @returns {() => void} Removes the overlay.
 */
export function showOverlay(target, getReport) {
  const panel = document.createElement('div');
  panel.className = 'rekindle-overlay';
  panel.style.cssText = STYLE;
  document.documentElement.append(panel);

  const listening = new AbortController();
  /** @type {(type: string, listener: (event: any) => void) => void} */
  const on = (type, listener) => target.addEventListener(type, listener, { signal: listening.signal });
  let losses = 0;
  let lostAt = 0;
  let lastLoss = '';
  on('lost', ({ timeStamp }) => {
    losses++;
    lostAt = timeStamp;
    lastLoss = ', restoring';
  });
  on('restored', ({ timeStamp }) => (lastLoss = `, back in ${Math.round(timeStamp - lostAt)} ms`));
  on('diagnosis', ({ detail }) => (lastLoss += ` (${detail.cause})`));

  /** @type {number[]} */
  const intervals = [];
  let previous = 0;
  let request = requestAnimationFrame(function count(now) {
    if (previous) intervals.push(now - previous);
    previous = now;
    request = requestAnimationFrame(count);
  });

  const timer = setInterval(async () => {
    const sorted = intervals.splice(0).sort((a, b) => a - b);
    const percentile = (/** @type {number} */ share) => sorted[Math.floor(sorted.length * share)]?.toFixed(1) ?? '-';
    const { contexts } = await getReport();
    const mebibytes = (/** @type {keyof Ledger} */ key) =>
      (contexts.reduce((sum, context) => sum + (context[key] ?? 0), 0) / 2 ** 20).toFixed(1);
    panel.textContent =
      `frame  p50 ${percentile(0.5)} ms, p95 ${percentile(0.95)} ms\n` +
      `GPU    ${mebibytes('gpuBytes')} MiB\n` +
      `kept   ${mebibytes('retainedBytes')} MiB, ${mebibytes('residentBytes')} in memory\n` +
      `losses ${losses}${lastLoss}`;
  }, REFRESH_MS);

  return () => {
    listening.abort();
    cancelAnimationFrame(request);
    clearInterval(timer);
    panel.remove();
  };
}
