// Many losses and many devices leave the pixels exact and the memory flat.
// RENDERER_SOAK=1 makes it 1,000 losses, 50 crashes and 1,000 devices, and adds Chromium's two-minute block.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { crashGpu, expectPicture, launchChromium, open, stillPicture } from '../support/index.mjs';
import { useCases } from './cases.mjs';

const cases = useCases();
const [LOSSES, CRASHES, DEVICES] = process.env.RENDERER_SOAK ? [1000, 50, 1000] : [10, 0, 40];

async function memoryOf({ page }) {
  await page.evaluate(() => heard.splice(0));
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  return { heap: usedSize, wasm: await page.evaluate('memory.buffer.byteLength'), nodes, jsEventListeners };
}

function assertFlat(t, before, after) {
  t.diagnostic(`${JSON.stringify(before)} to ${JSON.stringify(after)}`);
  const slack = { heap: 1 << 20, wasm: 256 << 10, nodes: 8, jsEventListeners: 8 };
  for (const [name, most] of Object.entries(slack)) assert.ok(after[name] - before[name] <= most, `${name} grew`);
}

test(`${LOSSES} simulated losses and ${CRASHES} crashes in one page`, async (t) => {
  const app = await cases.open('release');
  await app.until('drawn');
  const picture = await stillPicture(app.page);
  await app.lose();
  const before = await memoryOf(app);
  let peakJournalBytes = 0;
  for (let loss = 1; loss <= LOSSES; loss++) {
    await app.lose();
    peakJournalBytes = Math.max(peakJournalBytes, (await app.control('report')).journalBytes);
    if (loss % 10 === 0) await expectPicture(app.page, picture, { name: `loss ${loss}` });
  }
  for (let crash = 1; crash <= CRASHES; crash++) {
    await sleep(200);
    await app.next('settled', () => crashGpu(cases.browser));
    await expectPicture(app.page, picture, { name: `crash ${crash}` });
  }
  assert.ok(peakJournalBytes < 1 << 20, `the journal grew to ${peakJournalBytes} bytes`);
  assertFlat(t, before, await memoryOf(app));
});

test(`${DEVICES} devices made and dropped`, async (t) => {
  const app = await cases.open('case=probe');
  await app.until('drawn');
  const make = async (count) => {
    await app.control('send', 'devices', count);
    assert.equal(await app.until('devices', 1, 600_000), count);
    // The page's own context was never the victim of the cap.
    assert.deepEqual(await app.details('lost'), []);
    return memoryOf(app);
  };
  assertFlat(t, await make(5), await make(DEVICES));
});

if (process.env.RENDERER_SOAK) {
  test('a page that Chromium blocks after two crashes gets its context back two minutes later', async (t) => {
    const browser = await launchChromium({ blockAfterCrashes: true });
    t.after(() => browser.close());
    const prelude = `addEventListener('drawn', () => (window.drawn = true), true)`;
    const { page } = await open(browser, cases.site.url, { prelude });
    const next = (type) =>
      page.evaluate((type) => new Promise((done) => app.addEventListener(type, (event) => done(event.detail))), type);
    await page.waitForFunction('window.drawn');
    const picture = await stillPicture(page);
    await Promise.all([next('settled'), crashGpu(browser)]);
    const [, { outageMs }] = await Promise.all([next('overdue'), next('settled'), crashGpu(browser)]);
    t.diagnostic(`back after ${outageMs} ms`);
    await expectPicture(page, picture, { name: 'after the block' });
  });
}
