// The browser that the recovery tests run in: TEST_BROWSER is chromium (the default), firefox or webkit.
import { test } from 'node:test';
import { launchChromium, launchFirefox } from './browsers.mjs';
import { launchWebKit } from './webkit.mjs';

const LAUNCHERS = { chromium: launchChromium, firefox: launchFirefox, webkit: launchWebKit };
export const chosen = () => process.env.TEST_BROWSER ?? 'chromium';

export const launchChosen = (options) => LAUNCHERS[chosen()](options);

let launching;
/** One browser for all the files that run in this process, with the options of the first. */
export const launchShared = (options) => (launching ??= launchChosen(options));

/** The others have no GPU process to crash, so their losses are simulated. */
export const canCrash = () => chosen() === 'chromium';

/** `test`, for one that needs what only these browsers have. */
export const testIn =
  (...browsers) =>
  (...args) =>
    browsers.includes(chosen()) && test(...args);
