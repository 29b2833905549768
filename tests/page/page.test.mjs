import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { fromRoot, launchChromium, launchFirefox, open, serve } from '../support/index.mjs';

const FILES = {
  'index.html':
    '<!doctype html><link rel="stylesheet" href="theme.css"><body><script type="module" src="main.js"></script>',
  'theme.css': '.themed .rekindle-notice { color: rgb(1, 2, 3) }',
  'main.js': `
    import * as notice from './notice.js';
    import * as pause from './pause.js';
    import * as overlay from './overlay.js';
    Object.assign(window, notice, pause, overlay);
    window.target = new EventTarget();
    window.raise = (type, context = 1) => target.dispatchEvent(new CustomEvent(type, { detail: { context } }));
    window.violations = [];
    addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));`,
};
const STRICT = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };

for (const [name, launch] of [
  ['Chromium', () => launchChromium({ args: ['--autoplay-policy=no-user-gesture-required'] })],
  ['Firefox', launchFirefox],
]) {
  describe(`under a strict policy in ${name}`, () => {
    let browser, site;
    before(async () => {
      site = await serve({ dir: fromRoot('crates/host/js/page'), files: FILES, headers: STRICT });
      browser = await launch();
    });
    after(async () => {
      site.close();
      await browser?.close();
    });

    test('the notice follows the worst context, and leaves nothing behind', async () => {
      const { page, errors } = await open(browser, site.url);
      const after = (...event) =>
        page.evaluate((event) => {
          raise(...event);
          return [...document.querySelectorAll('[role=alert]')].map((notice) => notice.textContent);
        }, event);
      await page.evaluate(() => void showNotices(target));
      assert.deepEqual(await after('lost', 1), ['Restoring graphics…']);
      assert.deepEqual(await after('lost', 2), ['Restoring graphics…']);
      assert.deepEqual(await after('overdue', 2), ['Graphics are taking a long time to come back.Reload']);
      assert.deepEqual(await after('unrecoverable', 1), ['Graphics could not be restored.Reload']);
      assert.deepEqual(await after('disposed', 1), ['Graphics are taking a long time to come back.Reload']);
      assert.deepEqual(await after('restored', 2), []);
      assert.deepEqual([await page.evaluate(() => violations), errors], [[], []]);
    });

    test('the notice can be translated, restyled and stopped, and its button reloads', async () => {
      const { page } = await open(browser, site.url);
      const look = await page.evaluate(() => {
        document.body.className = 'themed';
        const stop = showNotices(target, { restoring: '<b>Un instant</b>' });
        raise('lost');
        const notice = document.querySelector('.rekindle-notice');
        const { color, backgroundColor } = getComputedStyle(notice);
        stop();
        raise('lost');
        return [notice.textContent, color, backgroundColor, document.querySelectorAll('.rekindle-notice').length];
      });
      assert.deepEqual(look, ['<b>Un instant</b>', 'rgb(1, 2, 3)', 'rgb(22, 24, 29)', 0]);
      await page.evaluate(() => void (showNotices(target, { reload: 'Recharger' }) && raise('overdue')));
      await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Recharger' }).click()]);
    });

    test('the overlay shows frame times, memory and losses', async () => {
      const { page } = await open(browser, site.url);
      await page.evaluate(() => {
        const context = { gpuBytes: 3 << 20, retainedBytes: 1 << 20, residentBytes: 1 << 18 };
        window.hide = showOverlay(target, () => ({ contexts: [context, context] }));
        raise('lost');
        raise('restored');
      });
      const overlay = page.locator('.rekindle-overlay');
      const text = /p50 \d+\.\d ms.*GPU +6\.0 MiB.*2\.0 MiB, 0\.5 in memory.*losses 1, back in \d+ ms/s;
      await overlay.filter({ hasText: text }).waitFor();
      await page.evaluate(() => hide());
      assert.equal(await overlay.count(), 0);
    });

    // Firefox never starts an audio context on a machine with no sound device.
    if (name !== 'Chromium') return;
    test('audio stops for a loss, and resumes only if the game wants it', async () => {
      const { page, errors } = await open(browser, site.url);
      /** Raises each event, calls `suspend`, or stalls long enough for the audio thread to act on a resume. */
      const play = (script) =>
        page.evaluate((script) => {
          for (const step of script.split(' ')) {
            if (step === 'suspend') audio.suspend();
            else if (step === 'stall') for (const end = performance.now() + 100; performance.now() < end;);
            else raise(step);
          }
        }, script);
      const settles = async (state, moving) => {
        const look = async () => {
          const [before, time] = [audio.state, audio.currentTime];
          await new Promise((resolve) => setTimeout(resolve, 200));
          return [before, audio.state, audio.currentTime > time];
        };
        const expected = [state, state, moving];
        let seen;
        for (let tries = 0; tries < 50 && `${seen}` !== `${expected}`; tries++) seen = await page.evaluate(look);
        assert.deepEqual(seen, expected);
      };
      await page.evaluate(() => void whilePaused(target, webAudio((window.audio = new AudioContext()))));
      await settles('running', true);
      await play('lost restored stall lost');
      await settles('suspended', false);
      await play('restored');
      await settles('running', true);
      await play('lost restored stall suspend');
      await settles('suspended', false);
      await page.evaluate(() => audio.resume());
      await play('lost suspend restored');
      await settles('suspended', false);
      await page.evaluate(() => audio.resume().then(() => audio.close()));
      await play('lost restored');
      await settles('closed', false);
      assert.deepEqual(errors, []);
    });
  });
}
