// One browser for a test file, and a guarded page with kit.js for each test.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { crashGpu, fromRoot, guardScript, launchChromium, open, serve } from '../support/index.mjs';

const kit = readFileSync(fromRoot('tests/guard/kit.js'), 'utf8');

export function harness(launch = () => launchChromium({ args: ['--js-flags=--expose-gc'] })) {
  let browser;
  before(async () => {
    browser = await launch();
  });
  after(() => browser?.close());

  /**
   * `first` runs before the guard, as the browser's own behaviour would. `tag` holds attributes for the guard's script tag.
   * The test fails if the page throws.
   */
  return async function page(t, { first = '', tag = 'data-notice="false"', files, headers, guarded = true } = {}) {
    const scripts = { 'first.js': `(${first || '() => {}'})()`, 'guard.js': await guardScript(), 'kit.js': kit };
    const guard = guarded ? `<script src="guard.js" ${tag}></script>` : '';
    const html = `<!doctype html><link rel="icon" href="data:,"><script src="first.js"></script>${guard}<script src="kit.js"></script><body>`;
    const server = await serve({ files: { 'index.html': html, ...scripts, ...files }, headers });
    const opened = await open(browser, server.url);
    t.after(async () => {
      await opened.page.close();
      server.close();
      assert.deepEqual(opened.errors, []);
    });
    const run = (work, arg) => opened.page.evaluate(work, arg);
    return {
      ...opened,
      browser,
      run,
      /** Crashes the GPU process, runs `meanwhile` in the outage, and waits for the guard's event. */
      async crash(meanwhile, event = 'settled') {
        await run((type) => void (globalThis.over = next(type)), event);
        await crashGpu(browser);
        await meanwhile?.();
        return run(() => globalThis.over);
      },
    };
  };
}
