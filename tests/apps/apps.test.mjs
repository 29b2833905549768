// Apps on real engines, with no recovery code, guarded across real crashes of the GPU process.
// Each folder fills 400×300 with a still picture and sets `appReady`; `appStep()` changes the picture, using old GPU
// objects and a new one. Never change an app to make it pass.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import {
  bundle,
  crashGpu,
  difference,
  expectPicture,
  guardScript,
  launchChromium,
  open,
  serve,
  stillPicture,
} from '../support/index.mjs';

const PAGE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="main.css">
<style>html, body { margin: 0; width: 400px; height: 300px; overflow: hidden } canvas { display: block }</style>
<body><script type="module" src="main.js"></script>`;

const [plain, guarded] = await Promise.all([
  launchChromium({ args: ['--max-active-webgl-contexts=64'] }),
  launchChromium(),
]);
after(() => Promise.all([plain.close(), guarded.close()]));

async function visit(browser, files, prelude, use) {
  const site = await serve({ files, workerPrelude: prelude });
  const { page, errors } = await open(browser, site.url, { prelude });
  try {
    await page.waitForFunction('window.appReady === true', null, { polling: 50 });
    const result = await use(page);
    assert.deepEqual(errors, []);
    return result;
  } finally {
    await page.close().finally(site.close);
  }
}

for (const folder of readdirSync(import.meta.dirname, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  test(`${folder.name} survives a crash, and a second one that it takes a step in`, async () => {
    const scripts = await bundle([path.join(import.meta.dirname, folder.name, '*.js')]);
    const files = { 'index.html': PAGE, 'main.css': '', ...scripts };
    const [first, second] = await visit(plain, files, undefined, async (page) => {
      const first = await stillPicture(page);
      await page.evaluate('appStep()');
      return [first, await stillPicture(page)];
    });
    assert.ok(difference(first, second) > 0.01, 'the step changes the picture');

    await visit(guarded, files, guardScript(), async (page) => {
      await expectPicture(page, first, { name: `${folder.name} before any loss` });
      await crashGpu(guarded);
      await expectPicture(page, first, { name: `${folder.name} after a crash` });
      await crashGpu(guarded);
      await page.evaluate('appStep()');
      await expectPicture(page, second, { name: `${folder.name} after a step in the outage` });
    });
  });
}
