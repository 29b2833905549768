// Helpers for Playwright tests: take the GPU away from a page, and assert that its picture returns.
import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 30_000;

export const CRASH_ARGS = ['--disable-domain-blocking-for-3d-apis', '--disable-gpu-process-crash-limit'];

/** @type {typeof import('./playwright.d.ts').crashGpu} */
export async function crashGpu(browser) {
  const session = await browser.newBrowserCDPSession();
  const gpuProcess = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => type === 'GPU')?.id;
  };
  const victim = await gpuProcess();
  if (!victim) throw new Error('This browser has no GPU process to crash.');
  await session.send('Browser.crashGpuProcess');
  const isGone = async () => victim !== (await gpuProcess().catch(() => victim));
  await eventually(TIMEOUT_MS, 'The GPU process did not crash.', isGone, 20);
  await session.detach();
}

/** @type {typeof import('./playwright.d.ts').loseContexts} */
export async function loseContexts(page, { timeout = TIMEOUT_MS } = {}) {
  const problem = await page.evaluate((timeout) => {
    /** @type {(target: any, type: string) => Promise<unknown>} */
    const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
    const guard = Reflect.get(globalThis, 'rekindle');
    const returns = [];
    if (guard?.report().contexts.length) {
      // To the guard, an app's own loseContext() means that it is done with the context.
      returns.push(next(guard, 'restored'));
      guard.simulateLoss();
    } else {
      for (const canvas of document.querySelectorAll('canvas')) {
        try {
          const gl = canvas.getContext('webgl2') ?? canvas.getContext('webgl');
          const extension = gl?.getExtension('WEBGL_lose_context');
          if (!extension) continue;
          next(canvas, 'webglcontextlost').then(() => setTimeout(() => extension.restoreContext()));
          returns.push(next(canvas, 'webglcontextrestored'));
          extension.loseContext();
        } catch {
          // getContext throws for a canvas that was transferred to a worker.
        }
      }
    }
    if (!returns.length) return 'The page has no WebGL context to lose.';
    const late = new Promise((resolve) => setTimeout(resolve, timeout, 'The context did not come back.'));
    return Promise.race([Promise.all(returns).then(() => ''), late]);
  }, timeout);
  if (problem) throw new Error(String(problem));
}

/** @type {typeof import('./playwright.d.ts').expectRecovery} */
export async function expectRecovery(page, { loss = 'crash', target, timeout = TIMEOUT_MS } = {}) {
  const shoot = (style = '') => (target ?? page).screenshot({ style });
  const blank = await shoot('canvas { opacity: 0 !important }');
  let before = blank;
  await eventually(timeout, 'The canvases are blank or never hold still, so there is nothing to compare.', async () => {
    const previous = before;
    before = await shoot();
    return before.equals(previous) && !before.equals(blank);
  });

  /** @type {Error[]} */
  const errors = [];
  const collect = (/** @type {Error} */ error) => errors.push(error);
  page.on('pageerror', collect);
  try {
    const browser = page.context().browser();
    if (loss === 'simulated') await loseContexts(page, { timeout });
    else if (loss === 'crash' && browser) await crashGpu(browser);
    else throw new TypeError(`Cannot cause a loss of kind '${loss}' on this page; use 'crash' or 'simulated'.`);
    // Chromium refuses screenshots while its GPU process is starting again.
    const isBack = () =>
      shoot().then(
        (after) => after.equals(before),
        () => false,
      );
    await eventually(timeout, 'The picture did not come back.', isBack);
  } finally {
    page.off('pageerror', collect);
  }
  if (errors.length) throw new Error(`The page threw during the loss: ${errors[0].message}`, { cause: errors[0] });
}

/**
 * @param {number} timeout
 * @param {string} failure
 * @param {() => Promise<boolean>} holds
 */
async function eventually(timeout, failure, holds, interval = 150) {
  const deadline = Date.now() + timeout;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(failure);
    await sleep(interval);
  }
}
