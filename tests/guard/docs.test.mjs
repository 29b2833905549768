// Runs the scripts in the guard's manual. Those that import the package are run by tests/npm and tests/packages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fromRoot } from '../support/index.mjs';
import { harness } from './harness.mjs';

const page = harness();

test("the manual's scripts run, and do what it says", { timeout: 90_000 }, async (t) => {
  const blocks = [...readFileSync(fromRoot('docs/guard.md'), 'utf8').matchAll(/```js\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const { run, messages } = await page(t, { tag: '' });
  await run(() => {
    globalThis.sent = [];
    globalThis.PokiSDK = { gameplayStart: () => sent.push('start'), gameplayStop: () => sent.push('stop') };
    navigator.sendBeacon = (_, body) => sent.push(JSON.parse(body).type);
    context();
  });
  for (const code of blocks.filter((text) => !text.includes('import '))) await run(`(() => { ${code} })()`);
  const found = await run(async () => {
    PokiSDK.gameplayStart();
    const notice = next('lost').then(() => document.querySelector('.rekindle-notice'));
    await loseAndRecover();
    return [!!(await notice), sent];
  });
  assert.deepEqual(found, [true, ['start', 'stop', 'start', 'settled']]);
  assert.deepEqual(
    messages.filter((text) => /^(paused|resumed)$/.test(text)),
    ['paused', 'resumed'],
  );
});
