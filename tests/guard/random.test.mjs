// Differential test of the guard. SEEDS=0-9999 makes a longer run, and SEEDS=7,22 repeats some.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fromRoot, guardScript, launchChromium, open, serve } from '../support/index.mjs';

const seeds = (process.env.SEEDS ?? '0-59').split(',').flatMap((range) => {
  const [first, last = first] = range.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
});
const programs = seeds.length;
const shrinking = process.env.SHRINK !== '0';
const PROGRAMS_PER_PAGE = 100;

test(`${programs} random programs give the same results bare, guarded, and guarded with losses`, async (t) => {
  const files = { 'index.html': '<body><script src="guard.js"></script>', 'guard.js': await guardScript() };
  const server = await serve({ dir: fromRoot('tests/guard/random'), files });
  const browser = await launchChromium({ gpu: process.env.GPU });
  t.after(() => Promise.all([browser.close(), server.close()]));
  const failures = [];
  const total = { losses: 0, readbacks: 0 };
  for (let start = 0; start < programs; start += PROGRAMS_PER_PAGE) {
    const { page, errors } = await open(browser, server.url);
    for (const seed of seeds.slice(start, start + PROGRAMS_PER_PAGE)) {
      const failure = await page.evaluate(async (args) => (await import('./run.js')).check(...args), [seed, shrinking]);
      if (failure) console.log(JSON.stringify(failures[failures.push(failure) - 1], null, shrinking ? 1 : 0));
      assert.ok(!(failure && process.env.BAIL), `seed ${seed}`);
    }
    const tally = await page.evaluate(async () => (await import('./run.js')).tally);
    for (const name in total) total[name] += tally[name];
    assert.deepEqual(errors, []);
    await page.close();
  }
  t.diagnostic(`${total.losses} losses, ${total.readbacks} checkpoints`);
  assert.deepEqual(
    failures.map(({ seed }) => seed),
    [],
  );
  assert.ok(total.losses >= programs, 'every program has a loss');
  assert.ok(programs < 50 || total.readbacks > 0, 'some programs are restored from checkpoints');
});
