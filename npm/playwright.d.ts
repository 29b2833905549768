import type { Browser, Locator, Page } from 'playwright-core';

/** Chromium's launch arguments for tests that crash the GPU more than once; without them it then refuses WebGL. */
export const CRASH_ARGS: string[];

/**
 * Crashes Chromium's GPU process, which takes every context from every page and worker of that browser.
 * Resolves once the process is gone. The browser offers the contexts again about a second later.
 */
export function crashGpu(browser: Browser): Promise<void>;

/**
 * Simulates the loss of the page's contexts, and resolves when the browser has given them back.
 * It reaches the canvases of the main frame; only `crashGpu` reaches those of workers and other frames.
 */
export function loseContexts(page: Page, options?: { timeout?: number }): Promise<void>;

export interface RecoveryOptions {
  /** `crash`, the default, needs Chromium. */
  loss?: 'crash' | 'simulated';
  /** What to compare; the whole viewport by default. */
  target?: Locator;
  /** Milliseconds to wait for a still picture, and again for its return; 30,000 by default. */
  timeout?: number;
}

/** Takes the GPU away and throws unless the same picture returns, with no uncaught error. The app must hold still. */
export function expectRecovery(page: Page, options?: RecoveryOptions): Promise<void>;
