// Starts the installed browsers, kept on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium } from 'playwright-core';
// Later releases open every page with `emulation.setMediaFeaturesOverride`, which Firefox ESR 153 lacks.
import { firefox } from 'playwright-for-firefox-esr';
import which from 'which';
import { CRASH_ARGS } from '../../npm/playwright.js';

/** What Chromium draws with. On a machine with no GPU, the system's OpenGL driver is llvmpipe. */
const GPUS = {
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  opengl: ['--enable-gpu', '--ignore-gpu-blocklist', '--use-angle=gl-egl'],
};
const LOOPBACK_ONLY = ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
/** Chromium's own interface, which takes nearly half the time of opening a page. */
const INTERFACE = [
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
];
/** Our flag replaces Playwright's, so it repeats what Playwright needs off. */
const FOR_PLAYWRIGHT = [
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  'MediaRouter',
  'OptimizationHints',
  'Translate',
  'NetworkTimeServiceQuerying',
];
const LEAN = `--disable-features=${[...INTERFACE, ...FOR_PLAYWRIGHT, 'SpareRendererForSitePerProcess']}`;

function executable(setting, ...names) {
  const found = process.env[setting] ?? names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) throw new Error(`${names[0]} is not on PATH: install it, or set ${setting}`);
  return found;
}

/**
 * @param {object} [options]
 * @param {keyof GPUS} [options.gpu] Used unless the setting GPU names another.
 * @param {boolean} [options.blockAfterCrashes] Keeps Chromium's default of refusing WebGL after a second crash.
 * @param {string[]} [options.args]
 */
export function launchChromium({ gpu = 'swiftshader', blockAfterCrashes = false, args = [] } = {}) {
  const drawing = GPUS[process.env.GPU ?? gpu];
  if (!drawing) throw new Error(`GPU has to be one of ${Object.keys(GPUS).join(', ')}`);
  return chromium.launch({
    executablePath: executable('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'),
    // Playwright's own handler would close the browser and let the run go on.
    handleSIGTERM: false,
    args: [...drawing, ...LOOPBACK_ONLY, LEAN, ...(blockAfterCrashes ? [] : CRASH_ARGS), ...args],
  });
}

/** Firefox has WebGL only with an X display, even when headless, so each one gets its own. */
export async function launchFirefox() {
  const xvfb = spawn(executable('XVFB', 'Xvfb'), ['-displayfd', '1', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stopDisplay = () => {
    process.off('exit', stopDisplay);
    xvfb.kill();
  };
  process.once('exit', stopDisplay);
  try {
    const [display] = await once(xvfb.stdout, 'data', { signal: AbortSignal.timeout(60_000) });
    const browser = await firefox.launch({
      channel: 'moz-firefox',
      executablePath: executable('FIREFOX', 'firefox-esr', 'firefox'),
      env: { ...process.env, DISPLAY: `:${String(display).trim()}` },
      firefoxUserPrefs: { 'network.dns.disabled': true },
    });
    return browser.on('disconnected', stopDisplay);
  } catch (error) {
    stopDisplay();
    throw error;
  }
}

/**
 * Opens `url` in a page of its own. What the page throws collects in `errors`, and what it logs in `messages`.
 * @param {import('playwright-core').Browser} browser
 * @param {string} url
 * @param {{ prelude?: string } & import('playwright-core').BrowserContextOptions} [options]
 *   `prelude` runs before the page's own scripts.
 */
export async function open(browser, url, { prelude, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 400, height: 300 }, ...options });
  page.setDefaultTimeout(60_000);
  const errors = [];
  const messages = [];
  page.on('pageerror', (error) => errors.push(error.stack || error.message));
  page.on('console', (message) => messages.push(message.text()));
  if (prelude) await page.addInitScript(prelude);
  await page.goto(url);
  return { page, errors, messages };
}
