import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { fromRoot, launchChromium, open, serve } from '../support/index.mjs';
import { DRAW, GIT_URL, project } from './trial.mjs';

const page = (script) => `<!doctype html><canvas></canvas>${script}`;
const FILES = {
  'package.json': '{ "private": true, "type": "module" }',
  'vite.config.js': `export default { build: { rollupOptions: { input: ['import.html', 'worker.html', 'control.html'] } } };`,
  'control.html': page(`<script>(${DRAW})(document.querySelector('canvas'))</script>`),
  'tag.html': page(`<script src="node_modules/rekindle/crates/guard/bundle/rekindle.js"></script>
    <script>(${DRAW})(document.querySelector('canvas'))</script>`),
  'import.html': page('<script type="module" src="import.js"></script>'),
  'import.js': `import 'rekindle';\n(${DRAW})(document.querySelector('canvas'));`,
  'worker.html': page(`<script type="module">
    const canvas = document.querySelector('canvas').transferControlToOffscreen();
    new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }).postMessage(canvas, [canvas]);</script>`),
  'worker.js': `import 'rekindle';\nonmessage = ({ data }) => (${DRAW})(data);`,
  'server.js': `import 'rekindle';\nconsole.log(typeof rekindle);`,
  'helper.js': `export * from 'rekindle/playwright';`,
  'types.ts': `import 'rekindle';
    import { expectRecovery } from 'rekindle/playwright';
    const bytes: number = rekindle.report().contexts[0].gpuBytes;
    rekindle.addEventListener('unrecoverable', (event) => console.log(event.detail.reason, bytes));
    // @ts-expect-error
    rekindle.report().nothing;
    // @ts-expect-error
    expectRecovery('not a page');`,
};

const SOURCES = {
  'its tarball': async ({ run }) => `./${(await run('npm', ['pack', '--silent', fromRoot()])).trim()}`,
  'a git URL': () => `git+${GIT_URL}`,
};

for (const [from, source] of Object.entries(SOURCES)) {
  test(`the npm package, from ${from}`, async (t) => {
    const app = project(t, FILES);
    const tools = ['vite', 'typescript', 'playwright-core', '@types/node'];
    await app.run('npm', ['install', await source(app), ...tools]);
    await app.run('npx', ['vite', 'build']);
    const { expectRecovery } = await import(pathToFileURL(path.join(app.dir, 'helper.js')));
    const site = await serve({ dir: app.dir });
    const built = await serve({ dir: path.join(app.dir, 'dist') });
    const browser = await launchChromium();
    t.after(() => browser.close().finally(site.close).finally(built.close));
    const recovers = async (url, options) => {
      const { page } = await open(browser, url);
      await expectRecovery(page, options).finally(() => page.close());
    };

    await t.test('an app without it does not survive', () =>
      assert.rejects(recovers(`${built.url}control.html`, { timeout: 5000 }), /did not come back/),
    );
    await t.test('works as an import in Vite', () => recovers(`${built.url}import.html`));
    await t.test('works as an import in a worker', () => recovers(`${built.url}worker.html`));
    await t.test('works as a script tag', () => recovers(`${site.url}tag.html`));
    await t.test('its helper can simulate a loss', () => recovers(`${site.url}tag.html`, { loss: 'simulated' }));
    await t.test('does nothing on a server', async () => {
      await app.run('npx', ['vite', 'build', '--ssr', 'server.js', '--outDir', 'ssr']);
      assert.equal((await app.run('node', ['ssr/server.js'])).trim(), 'undefined');
    });
    await t.test('has types', () =>
      app.run('npx', ['tsc', '--noEmit', '--strict', '--module', 'preserve', '--types', 'node', 'types.ts']),
    );
  });
}
