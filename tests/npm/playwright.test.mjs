import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import * as helpers from 'rekindle/playwright';
import { fromRoot, launchChromium, open, serve } from '../support/index.mjs';

const app = (script) => `<!doctype html><canvas id="c"></canvas><script>
  const gl = c.getContext('webgl2');
  const draw = (red) => { gl.clearColor(red, 0.5, 0, 1); gl.clear(gl.COLOR_BUFFER_BIT); };
  const recover = (redraw) => {
    c.addEventListener('webglcontextlost', (event) => event.preventDefault());
    c.addEventListener('webglcontextrestored', redraw);
  };
  ${script}</script>`;

const site = await serve({
  files: {
    'recovers.html': app('draw(1); recover(() => draw(1))'),
    'ignores.html': app('draw(1)'),
    'differs.html': app('draw(1); recover(() => draw(0))'),
    'throws.html': app('draw(1); recover(() => { draw(1); throw new Error("stale handle"); })'),
    'blank.html': app(''),
  },
});
const browser = await launchChromium();
after(() => browser.close().finally(site.close));

async function check(name, options) {
  const { page } = await open(browser, `${site.url}${name}.html`);
  await helpers.expectRecovery(page, options).finally(() => page.close());
}

for (const loss of ['crash', 'simulated']) {
  test(`passes an app that recovers from a ${loss} loss`, () => check('recovers', { loss }));
  test(`fails an app that ignores a ${loss} loss`, () =>
    assert.rejects(check('ignores', { loss, timeout: 2000 }), /did not come back/));
}
test('fails another picture', () =>
  assert.rejects(check('differs', { loss: 'simulated', timeout: 2000 }), /did not come back/));
test('fails an uncaught error', () => assert.rejects(check('throws', { loss: 'simulated' }), /stale handle/));
test('refuses a blank baseline', () => assert.rejects(check('blank', { timeout: 500 }), /blank/));

test("the manual's test runs", async (t) => {
  const [, names, code] = readFileSync(fromRoot('docs/guard.md'), 'utf8').match(
    /import (\{.*?\}) from 'rekindle\/playwright';([^`]*)/,
  );
  const launch = async ({ args }) => {
    const own = await launchChromium({ blockAfterCrashes: true, args });
    t.after(() => own.close());
    return own;
  };
  const run = new Function(names, 'chromium', 'url', `return (async () => {${code}})()`);
  await run(helpers, { launch }, `${site.url}recovers.html`);
});

test('importing the package on a server does nothing', async () => {
  await import('rekindle');
  assert.equal('rekindle' in globalThis, false);
});
