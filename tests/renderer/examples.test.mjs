// Each example does its job, and goes on doing it after a GPU crash.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { countColors, crashGpu, difference, expectPicture, fromRoot, stillPicture } from '../support/index.mjs';
import { colorAt, plainPng, useCases } from './cases.mjs';

const examples = useCases({ dir: fromRoot('dist/examples') });
const VIEWPORT = { width: 640, height: 400 };
const visit = (path, viewport = VIEWPORT) => examples.visit(path, { viewport });
const crash = (...apps) =>
  Promise.all(apps.map((app, index) => app.next('settled', () => index || crashGpu(examples.browser))));

/** A still picture that has more than a background in it. */
async function picture(target, colors = 20) {
  for (let tries = 0; tries < 100; tries++) {
    const png = await stillPicture(target);
    if (countColors(png) >= colors) return png;
  }
  assert.fail('nothing is drawn');
}

test('triangle, scene and scene-worker survive a crash, and the two scenes agree', async () => {
  const apps = [await visit('triangle/'), await visit('scene/'), await visit('scene-worker/')];
  const pictures = [await picture(apps[0].page, 3), await picture(apps[1].page), await picture(apps[2].page)];
  assert.equal(difference(pictures[1], pictures[2]), 0);
  await crash(...apps);
  for (const [index, { page }] of apps.entries())
    await expectPicture(page, pictures[index], { name: `example ${index}` });
});

test('only the examples that need checkpoints carry their code', () => {
  const hasShaders = (name) => readFileSync(fromRoot('dist/examples', name, 'app_bg.wasm')).includes('gl_FragDepth');
  assert.deepEqual(['paint', 'sprites', 'triangle'].map(hasShaders), [true, false, false]);
});

test('a painting survives a crash in mid-stroke', async () => {
  const [calm, crashed] = [await visit('paint/'), await visit('paint/')];
  const blank = await picture(calm.page);
  await expectPicture(crashed.page, blank, { name: 'blank painting' });
  for (const app of [calm, crashed]) {
    const { mouse } = app.page;
    await mouse.move(120, 150);
    await mouse.down();
    await mouse.move(320, 330, { steps: 4 });
    if (app === crashed) await crashGpu(examples.browser);
    await mouse.move(520, 150, { steps: 4 });
    await mouse.up();
    if (app === calm) {
      calm.picture = await stillPicture(calm.page);
      await calm.page.close();
    }
  }
  await crashed.until('settled');
  assert.notDeepEqual(colorAt(calm.picture, 420, 240), colorAt(blank, 420, 240));
  await expectPicture(crashed.page, calm.picture, { name: 'painting' });
});

test('the viewer picks a mesh, refuses a broken file, and survives a crash', async () => {
  const app = await visit('viewer/');
  assert.equal(await app.until('opened'), 20);
  assert.equal(await app.next('picked', () => app.page.mouse.click(320, 165)), 'Flame');
  const broken = { name: 'broken.glb', mimeType: 'model/gltf-binary', buffer: Buffer.from('glTF, but no more') };
  await app.next('refused', () => app.page.setInputFiles('#files', broken));
  const picked = await picture(app.page);
  await crash(app);
  await expectPicture(app.page, picked, { name: 'viewer' });
  assert.equal(await app.next('picked', () => app.page.mouse.click(630, 390)), null);
});

test('the game tells its portal of a loss, unless it is paused already', async () => {
  const app = await visit('game/');
  const calls = () => app.page.locator('#calls').textContent();
  await app.until('state');
  assert.equal(await app.next('state', () => app.page.mouse.click(500, 300)), 'playing');
  await app.lose();
  assert.equal(await calls(), 'start, stop, start');
  await app.page.waitForFunction('audio.state === "running"');
  assert.equal(await app.next('state', () => app.page.keyboard.press('Space')), 'paused');
  await app.lose();
  assert.equal(await calls(), 'start, stop, start, stop');
  assert.equal(await app.page.evaluate('audio.state'), 'suspended');
});

test('the demo draws dropped images in a worker, and goes on after a crash', async () => {
  const app = await visit('demo/', { width: 480, height: 200 });
  await app.page.waitForFunction('app.rekindle');
  await app.page.locator('#count').fill('3');
  const image = { name: 'mine.png', mimeType: 'image/png', buffer: plainPng([0, 255, 0]) };
  await app.next('images', () => app.page.setInputFiles('#files', image));
  await crash(app);
  await app.page.addStyleTag({ content: '.panel { display: none }' });
  await app.next('stats', () => {});
  const [draws, instances] = (await app.next('stats', () => {})).slice(6);
  assert.deepEqual([draws, instances, app.page.workers().length], [1, 1000, 1]);
  const { data } = PNG.sync.read(await app.page.screenshot());
  assert.ok(new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff00ff00).length > 1000);
});

test("the gallery's button loses the context, and only the guarded three.js keeps its picture", async () => {
  const { page } = await visit('#side-by-side', { width: 900, height: 400 });
  const canvases = ['Without the guard', 'With the guard'].map((title) =>
    page.frameLocator('iframe').frameLocator(`[title="${title}"]`).locator('canvas'),
  );
  const [plain, guarded] = [await picture(canvases[0], 200), await picture(canvases[1], 200)];
  await page.getByRole('button', { name: 'Lose the context' }).click();
  const frame = page.frames().find((frame) => frame.url().endsWith('guarded.html'));
  await frame.waitForFunction('rekindle.report().contexts[0].losses[0]?.settledMs !== undefined');
  await expectPicture(canvases[1], guarded, { name: 'guarded three.js' });
  assert.ok(difference(await stillPicture(canvases[0]), plain) > 0.05);
});
