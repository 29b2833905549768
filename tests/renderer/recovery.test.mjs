// Pixels across simulated losses and real crashes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { canCrash, chosen, difference, expectPicture, stillPicture, testIn } from '../support/index.mjs';
import { checkTiles, reportShows, useCases, watchCalls } from './cases.mjs';

const cases = useCases();
/** Without antialiasing, WebKitGTK shows any worker's canvas a frame late. */
const WAYS = ['page', 'page&canvas', ...(chosen() === 'webkit' ? [] : ['worker', 'worker&canvas'])];

async function start(query, options) {
  const app = await cases.open(query, options);
  await app.until('drawn');
  return { ...app, picture: await stillPicture(app.page) };
}

const crash = (apps, meanwhile) => {
  const crashed = cases.crash().then(meanwhile);
  return Promise.all(apps.map(async (app) => app.until('settled', ++app.losses).finally(() => crashed)));
};

test('every feature draws, and survives a simulated loss and two crashes, on either thread', async () => {
  const apps = [];
  for (const way of WAYS) apps.push({ ...(await start(way)), way, losses: 1 });
  for (const app of apps) {
    checkTiles(app.picture);
    await app.lose();
    await expectPicture(app.page, app.picture, { name: `simulated ${app.way}` });
  }
  for (const { stale, lost, cause } of await crash(apps))
    assert.deepEqual([stale, lost, cause !== 'simulated'], [0, 0, canCrash()]);
  for (const app of apps) await expectPicture(app.page, app.picture, { name: `crashed ${app.way}` });

  await crash(apps, () => Promise.all(apps.map((app) => app.control('send', 'step'))));
  for (const app of apps) {
    checkTiles(await stillPicture(app.page), 1);
    const types = await app.page.evaluate(() => heard.map(({ type }) => type).filter((type) => type !== 'drawn'));
    assert.deepEqual(types, Array(3).fill(['lost', 'restored', 'settled']).flat());
  }
});

test('an app with no target keeps its uploads, and whatever it first has the GPU make', async () => {
  const apps = [];
  for (const action of ['write', 'level', 'depth', 'target']) {
    const app = await start('case=uploads');
    await app.lose();
    await expectPicture(app.page, app.picture, { name: 'uploads' });
    await app.next('drawn', () => app.control('send', action));
    apps.push({ ...app, action, losses: 1, picture: await stillPicture(app.page) });
    assert.ok(difference(app.picture, apps.at(-1).picture) > 0, action);
  }
  const [{ picture: written }, late] = [apps[0], { ...(await start('case=uploads')), losses: 0 }];
  for (const { stale, lost } of await crash([...apps, late], () => late.control('send', 'write')))
    assert.deepEqual([stale, lost], [0, 0]);
  for (const { page, picture, action } of apps) await expectPicture(page, picture, { name: action });
  await expectPicture(late.page, written, { name: 'written during the outage' });
});

test('a loss at any point of start-up changes nothing', async () => {
  const counting = await start('release', { prelude: watchCalls() });
  const total = await counting.page.evaluate(() => Object.values(calls).reduce((sum, count) => sum + count));
  // RENDERER_EXHAUSTIVE=1 tries every call.
  const stride = process.env.RENDERER_EXHAUSTIVE ? 1 : Math.ceil(total / 8);
  for (let at = 1; at < total * 0.9; at += stride) {
    const lose = `(name, gl) => {
      if ((window.count = (window.count ?? 0) + 1) !== ${at}) return;
      window.lostAt = name;
      const extension = native.getExtension.call(gl, 'WEBGL_lose_context');
      extension.loseContext();
      setTimeout(() => gl.isContextLost() && extension.restoreContext(), 300);
    }`;
    const app = await cases.open(`${at % 2 ? 'canvas' : 'page'}&release`, { prelude: watchCalls(lose) });
    await app.until('drawn');
    await app.page.waitForFunction('window.lostAt');
    const name = `lost at call ${at}, ${await app.page.evaluate('lostAt')}`;
    await expectPicture(app.page, counting.picture, { name });
    await app.page.close();
  }
});

testIn('chromium')('a crash during start-up is not taken for a shader error', async () => {
  // Holds the task that asks for the first link's status open across the crash: the blind window.
  const hold = (name) => {
    if (name !== 'getProgramParameter' || window.held) return;
    window.held = true;
    console.log('holding');
    for (const end = Date.now() + 2500; Date.now() < end;);
  };
  const app = await cases.open('page', { prelude: watchCalls(hold) });
  while (!app.messages.includes('holding')) await sleep(10);
  await cases.crash();
  await app.until('settled');
  await app.until('drawn');
  checkTiles(await stillPicture(app.page));
});

testIn('chromium', 'firefox')('what is cold comes back from its blob, its encoded file or its URL', async () => {
  const [app, offline] = [await start('case=heavy'), await start('case=heavy')];
  for (const { page } of [app, offline]) await reportShows(page, ({ residentBytes }) => residentBytes <= 8 << 20);
  const requests = [];
  app.page.on('request', (request) => requests.push(request.url().split('/').pop()));
  await offline.page.route('**/large-fetched.png', (route) => route.fulfill({ status: 503 }));
  await app.next('settled', () => cases.crash());
  await expectPicture(app.page, app.picture, { name: 'cold' });
  assert.deepEqual(requests.filter((name) => name.startsWith('large')).sort(), ['large-fetched.png', 'large.bin']);
  assert.match((await offline.until('unrecoverable')).reason, /503/);
});

test('a float simulation that is crashed as it runs ends bit-identical, or says that it cannot', async () => {
  const calm = await start('case=simulation');
  const expected = await calm.next('end', () => calm.control('send', 'run', 90));
  assert.equal(typeof expected, 'number');

  const apps = [await start('case=simulation&worker'), await start('case=simulation&journal=64')];
  await Promise.all(apps.map((app) => app.control('send', 'run', 89)));
  await Promise.all(apps.map((app) => app.until('step', 10)));
  await cases.crash();
  const [whole, cramped] = apps;
  const loss = await cramped.until('settled');
  await whole.until('settled');
  await Promise.all(apps.map((app) => app.until('end')));
  const [end, crampedEnd] = await Promise.all(apps.map((app) => app.next('end', () => app.control('send', 'run', 90))));
  assert.equal(end, expected);
  // A checkpoint may just have landed, on a machine so slow that the run was over before the crash.
  assert.equal(crampedEnd, loss.stale + loss.lost ? 'ContentLost' : expected);
});

test('a readback that meets a loss gives the data or a typed error', async () => {
  const app = await start('case=probe');
  const read = (order) => app.next('read', () => app.control('send', order));
  const data = [0.25, -2, 1e6, 1];
  assert.deepEqual(await read('kept'), data);
  assert.equal((await read('transient')).length, 1);
  assert.deepEqual(await read('kept, lose'), data);
  assert.equal(await read('transient'), 'ContentLost');
  assert.equal(await read('kept, overwrite, lose'), 'ContentLost');
  assert.deepEqual(await read('kept'), [0, 0, 0, 0]);
});

testIn('chromium')('a readback that a crash leaves empty is not taken for zeros', async () => {
  const hold = (name, gl) => {
    if (name !== 'getBufferSubData' || !window.armed) return;
    window.armed = false;
    console.log('holding');
    while (native.getParameter.call(gl, gl.GENERATE_MIPMAP_HINT));
  };
  const app = await start('case=probe', { prelude: watchCalls(hold) });
  // By then the last picture has been fetched.
  await sleep(1000);
  await app.page.evaluate('window.armed = true');
  const reading = app.next('read', () => app.control('send', 'kept'));
  while (!app.messages.includes('holding')) await sleep(10);
  await cases.crash();
  assert.deepEqual(await reading, [0.25, -2, 1e6, 1]);
});

test('stand-ins speed the first frame, and reach neither a target nor a readback', async () => {
  const app = await start('case=heavy&canvas&release');
  await app.page.evaluate(() => {
    const texStorage2D = WebGL2RenderingContext.prototype.texStorage2D;
    window.widths = [];
    WebGL2RenderingContext.prototype.texStorage2D = function (...args) {
      widths.push(args[3]);
      return texStorage2D.apply(this, args);
    };
    app.addEventListener('restored', () => (window.firstFrame = [...widths]));
  });
  await app.lose();
  assert.deepEqual(await app.page.evaluate('firstFrame'), Array(16).fill(32));
  await expectPicture(app.page, app.picture, { name: 'after stand-ins' });

  const copying = await start('case=heavy&copies');
  const before = await copying.next('copies', () => copying.control('send', 'copy'));
  assert.deepEqual(
    before.map((hash) => typeof hash),
    ['number', 'number'],
  );
  assert.deepEqual(await copying.next('copies', copying.lose), before);
});

test('over the GPU budget, the textures used least recently go, and come back on use', async () => {
  const [free, tight] = [await start('case=heavy'), await start(`case=heavy&budget=${8 << 20}`)];
  for (const row of [0, 1, 2, 3, 0, 2]) {
    for (const app of [free, tight]) await app.next('drawn', () => app.control('send', 'row', row));
    if (row === 3) await tight.lose();
    await expectPicture(tight.page, await stillPicture(free.page), { name: `row ${row}` });
    assert.ok((await tight.control('report')).gpuBytes <= 8 << 20);
  }
  assert.ok((await free.control('report')).gpuBytes >= 16 << 20);
});
