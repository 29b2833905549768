// Runs the page script of the Rust API's manual, on the smallest example.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fromRoot, launchChromium, open, serve } from '../support/index.mjs';

test("the manual's page script hears of a loss", async (t) => {
  const [, code] = readFileSync(fromRoot('docs/rust-api.md'), 'utf8').match(/```js\n(.*?)```/s);
  const html = `<!doctype html><div id="app" style="height: 100px"></div><script type="module">
    import init from './app.js';
    const audioContext = new AudioContext();
    const tracker = { capture: (_, { cause }) => (window.captured = cause) };
    ${code}
    window.started = true;</script>`;
  const site = await serve({ dir: fromRoot('dist/examples/triangle'), files: { 'index.html': html } });
  const browser = await launchChromium();
  t.after(() => browser.close().finally(site.close));
  const { page, errors } = await open(browser, site.url);
  await page.waitForFunction('window.started');
  await page.evaluate('app.rekindle.report().then(() => app.rekindle.simulateLoss())');
  assert.equal(await (await page.waitForFunction('window.captured')).jsonValue(), 'simulated');
  assert.deepEqual(errors, []);
});
