// Helpers for Playwright tests: take the GPU away from a page, and assert that its picture returns.
import { setTimeout as sleep } from 'node:timers/promises';

/** Chromium's launch arguments for tests that crash the GPU more than once; without them it then refuses WebGL. */
export const CRASH_ARGS = ['--disable-domain-blocking-for-3d-apis', '--disable-gpu-process-crash-limit'];

/**
 * Crashes Chromium's GPU process, which takes every context from every page and worker of that browser.
 * Resolves once the process is gone. The browser offers the contexts again about a second later.
 * @param {import('playwright-core').Browser} browser
 */
export async function crashGpu(browser) {
  const session = await browser.newBrowserCDPSession();
  const gpuProcess = async () => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    return processInfo.find(({ type }) => type === 'GPU')?.id;
  };
  const victim = await gpuProcess();
  if (!victim) throw new Error('This browser has no GPU process to crash.');
  await session.send('Browser.crashGpuProcess');
  const deadline = Date.now() + 30_000;
  while (victim === (await gpuProcess().catch(() => victim))) {
    if (Date.now() > deadline) throw new Error('The GPU process did not crash within 30 s.');
    await sleep(20);
  }
  await session.detach();
}
