// What the player and the developer see while the context is away, and when it does not come back.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { crashGpu, expectPicture, stillPicture, testIn } from '../support/index.mjs';
import { checkTiles, colorAt, useCases, watchCalls } from './cases.mjs';

const cases = useCases();

/** A prelude for a browser that gives no context back, and no new one, while `blocked` is set. */
const BLOCKING = `{
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (...args) {
    const gl = window.blocked ? null : getContext.apply(this, args);
    const extension = gl?.getExtension('WEBGL_lose_context');
    if (extension) {
      const restore = extension.restoreContext.bind(extension);
      extension.restoreContext = () => window.blocked || restore();
      window.loseNow = () => extension.loseContext();
    }
    return gl;
  };
}`;

/** A prelude that counts in `bands` the fetches into a picture of this size. */
const countBands = ({ width, height }) => `{
  const { prototype } = WebGL2RenderingContext, { getBufferSubData } = prototype;
  window.bands = 0;
  prototype.getBufferSubData = function (...args) {
    if (args[2].length === ${width * height * 4}) bands++;
    getBufferSubData.apply(this, args);
  };
}`;

async function start(query, options) {
  const app = await cases.open(query, options);
  await app.until('drawn');
  return app;
}

const block = (app) => app.next('lost', () => app.page.evaluate('window.blocked = true; loseNow()'));

testIn('chromium')(
  'a late context: the last picture, the notice, a reload button, a pause, and then the app again',
  async () => {
    const app = await start('deadline=3000', { prelude: BLOCKING + countBands({ width: 400, height: 300 }) });
    const { page } = app;
    const picture = await stillPicture(page);
    await page.evaluate(() => {
      window.hooks = [];
      app.rekindle.whilePaused({ pause: () => hooks.push('pause'), resume: () => hooks.push('resume') });
      app.rekindle.texts.restoring = 'Gleich wieder da';
    });
    await page.waitForFunction('bands', null, { polling: 20 });
    // With its event not cancelled the old context never returns, and the browser paints it white.
    await page.evaluate('window.blocked = true; Event.prototype.preventDefault = () => {}; 0');
    await app.next('lost', () => crashGpu(cases.browser));
    assert.equal(await page.getByRole('alert').textContent(), 'Gleich wieder da');
    await app.until('overdue');
    await page.getByRole('button', { name: 'Reload' }).waitFor();
    checkTiles(await stillPicture(page));

    await app.next('settled', () => page.evaluate('blocked = false'));
    await expectPicture(page, picture, { name: 'late' });
    assert.deepEqual(await page.evaluate('hooks'), ['pause', 'resume']);
  },
);

testIn('chromium')("an animated app's last picture is fetched a band at a time, and is whole", async () => {
  const viewport = { width: 800, height: 600 };
  const app = await start('continuous&release', { prelude: BLOCKING + countBands(viewport), viewport });
  await app.page.waitForFunction('bands === 4', null, { polling: 20 });
  await app.page.evaluate('window.blocked = true; Event.prototype.preventDefault = () => {}; 0');
  await app.page.addStyleTag({ content: '[role=alert] { visibility: hidden }' });
  await app.next('lost', () => crashGpu(cases.browser));
  checkTiles(await stillPicture(app.page));
});

test('a readback does not outwait the deadline', async () => {
  const app = await start('case=probe&deadline=300', { prelude: BLOCKING });
  await block(app);
  assert.equal(await app.next('read', () => app.control('send', 'kept')), 'ContentLost');
});

testIn('chromium')('after a crash an owned canvas is replaced, and a given one is restored in place', async () => {
  const apps = [await start('page'), await start('canvas')];
  for (const { page } of apps) await page.evaluate(() => (window.first = document.querySelector('canvas')));
  await crashGpu(cases.browser);
  const [owned, given] = await Promise.all(apps.map((app) => app.until('settled')));
  const state = ({ page }) => page.evaluate(() => [first.isConnected, document.querySelectorAll('canvas').length]);
  assert.deepEqual(await Promise.all(apps.map(state)), [
    [false, 1],
    [true, 1],
  ]);
  for (const loss of [owned, given])
    assert.ok(loss.outageMs <= loss.firstFrameMs && loss.firstFrameMs <= loss.settledMs);
});

test('the clock stands still during an outage', async () => {
  const app = await start('case=probe&worker');
  await app.control('send', 'animate');
  await app.until('drawn', 5);
  await app.next('settled', () => app.control('simulateLoss', 700));
  await app.next('drawn', () => {});
  const heard = await app.page.evaluate('heard');
  const lost = heard.findIndex(({ type }) => type === 'lost');
  const clock = (events) => events.filter(({ type }) => type === 'drawn').map(({ detail }) => detail);
  const [before, after] = [clock(heard.slice(0, lost)), clock(heard.slice(lost))];
  assert.ok(before.at(-1) > 0);
  assert.deepEqual(after.slice(0, 2), [before.at(-1), before.at(-1)]);
  assert.deepEqual(await app.details('event'), ['Lost', 'Restored']);
});

test('a resize while lost is honoured', async () => {
  const app = await start('canvas', { prelude: BLOCKING });
  await block(app);
  await app.page.setViewportSize({ width: 640, height: 480 });
  await app.page.waitForFunction('app.width === 640');
  await app.next('settled', () => app.page.evaluate('blocked = false'));
  const fresh = await start('canvas', { viewport: { width: 640, height: 480 } });
  await expectPicture(app.page, await stillPicture(fresh.page), { name: 'resized while lost' });
});

test('a hidden tab recovers without frames, and never times out', async () => {
  const app = await start('case=probe&deadline=200', { prelude: BLOCKING });
  await app.next('event', () =>
    app.page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      window.requestAnimationFrame = () => 1;
      document.dispatchEvent(new Event('visibilitychange'));
    }),
  );
  await block(app);
  await sleep(700);
  const { cause } = await app.next('settled', () => app.page.evaluate('blocked = false'));
  assert.deepEqual([cause, await app.details('overdue')], ['background', []]);
  assert.deepEqual(colorAt(await stillPicture(app.page), 9, 9), [0, 102, 204]);
});

test('a withheld extension is unrecoverable, with the cause', async () => {
  const app = await start('canvas');
  await app.page.evaluate(() => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension } = prototype;
    prototype.getExtension = function (name) {
      return name === 'WEBGL_compressed_texture_s3tc' ? null : getExtension.call(this, name);
    };
  });
  const { reason } = await app.next('unrecoverable', () => app.control('simulateLoss'));
  assert.match(reason, /WEBGL_compressed_texture_s3tc/);
  await app.page.waitForFunction(() => document.querySelector('button')?.textContent === 'Reload');
  assert.equal((await app.control('report')).state, 'given-up');
});

test('a loss during every restore slows down, is diagnosed, and is given up once', async () => {
  const sabotage = (name, gl) =>
    window.hostile && name === 'createTexture' && native.getExtension.call(gl, 'WEBGL_lose_context')?.loseContext();
  const app = await start('case=probe&canvas', { prelude: BLOCKING + watchCalls(sabotage) });
  const { reason } = await app.next('unrecoverable', () => app.page.evaluate('hostile = true; loseNow()'));
  assert.match(reason, /during each attempt/);
  const types = await app.page.evaluate(() =>
    heard.map(({ type }) => type).filter((type) => !/drawn|event|overdue/.test(type)),
  );
  assert.deepEqual(types, ['lost', 'diagnosis', 'unrecoverable']);
});

test('the development switches lose the context and show the overlay', async () => {
  const app = await start('lose-context=300&overlay');
  assert.equal((await app.until('settled')).cause, 'simulated');
  await app.page.waitForFunction(() =>
    /losses 1, back in/.test(document.querySelector('.rekindle-overlay')?.textContent),
  );
});
