// The guard in Firefox, which has no GPU process to crash here, so its losses are simulated.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { expectPicture, fromRoot, guardScript, launchFirefox, open, serve, stillPicture } from '../support/index.mjs';
import { harness } from './harness.mjs';

const LIMIT = { timeout: 180_000 };
const page = harness(launchFirefox);

test('Firefox shows the last frame again, after a loss that the app does not see', LIMIT, async (t) => {
  const { run, page: tab } = await page(t);
  await run(async () => {
    for (const gl of [context('webgl'), context('webgl2')]) {
      texture(gl);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, sketch(40).canvas);
      program(gl, 'c = vec4(texture2D(t, uv).rgb, 1)')();
    }
    await frame();
  });
  const expected = await stillPicture(tab);
  await run(() => loseAndRecover().then(() => until(() => heard.length === 4)));
  await expectPicture(tab, expected, { name: 'firefox last frame' });
  assert.deepEqual(await run(() => heard), ['lost', 'lost', 'restored', 'restored']);
});

test('in Firefox, random programs give the same results bare, guarded, and guarded with losses', LIMIT, async (t) => {
  const { browser } = await page(t);
  const files = { 'index.html': '<body><script src="guard.js"></script>', 'guard.js': await guardScript() };
  const server = await serve({ dir: fromRoot('tests/guard/random'), files });
  t.after(() => server.close());
  const { page: tab } = await open(browser, server.url);
  const failures = await tab.evaluate(
    async (count) => {
      const { check } = await import('/run.js');
      const found = [];
      for (let seed = 0; seed < count; seed++) found.push(await check(seed, false));
      return found.filter(Boolean);
    },
    Number(process.env.FIREFOX_PROGRAMS ?? 15),
  );
  assert.deepEqual(failures, []);
});
