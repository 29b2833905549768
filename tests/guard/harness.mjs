// One browser for a test file, and a guarded page with kit.js for each test.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { canCrash, crashGpu, fromRoot, guardScript, launchShared, open, serve } from '../support/index.mjs';

const kit = readFileSync(fromRoot('tests/guard/kit.js'), 'utf8');

/** Makes the browser ignore requests for a context while `withholding` is set, and refuse the extension `missing`. */
function withhold() {
  globalThis.requests = 0;
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { getExtension } = prototype;
    prototype.getExtension = function (name) {
      const extension = globalThis.missing === name ? null : getExtension.call(this, name);
      const methods = name === 'WEBGL_lose_context' && extension && Object.getPrototypeOf(extension);
      if (methods && !methods.restoreContext.native) {
        const native = methods.restoreContext;
        methods.restoreContext = Object.assign(
          function () {
            requests++;
            if (!globalThis.withholding) native.call(this);
          },
          { native },
        );
      }
      return extension;
    };
  }
}

export function harness() {
  let browser;
  before(async () => {
    browser = await launchShared({ args: ['--js-flags=--expose-gc'] });
  });
  after(() => browser?.close());

  /**
   * `first` runs before the guard, as the browser's own behaviour would. `tag` holds attributes for the guard's script tag.
   * The test fails if the page throws.
   */
  return async function page(t, { first = '', tag = 'data-notice="false"', files, headers, guarded = true } = {}) {
    const scripts = {
      'first.js': `(${withhold})(); (${first || '() => {}'})()`,
      'guard.js': await guardScript(),
      'kit.js': kit,
    };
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
      /** Crashes the GPU process or else simulates that, runs `meanwhile` in the outage, and waits for the guard's event. */
      async crash(meanwhile, event = 'settled') {
        await run((type) => void (globalThis.over = next(type)), event);
        await (canCrash() ? crashGpu(browser) : run(() => void ((withholding = true), rekindle.simulateLoss())));
        // A crash keeps the context away for a second.
        if (!canCrash()) await run(() => void setTimeout(() => (withholding = false), 1000));
        await meanwhile?.();
        return run(() => globalThis.over);
      },
    };
  };
}
