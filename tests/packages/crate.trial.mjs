// Needs `trunk` and `wasm-bindgen` on PATH, as a user would have them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { expectRecovery } from 'rekindle/playwright';
import { fromRoot, launchChromium, open, serve } from '../support/index.mjs';
import { GIT_URL, project } from './trial.mjs';

const { version } = JSON.parse(readFileSync(fromRoot('package.json')));
const BINDGEN_VERSION = String(execFileSync('wasm-bindgen', ['--version']))
  .trim()
  .split(' ')[1];
const CRATES = ['rekindle-core', 'rekindle-host', 'rekindle'];
const TARGET = 'wasm32-unknown-unknown';

const SWITCH = 'Config { thread: if query("worker").is_some() { Thread::Worker } else { Thread::Page },';
const BODY = '<div id="app" style="width: 300px; height: 200px"></div>';
const FILES = {
  'src/main.rs': readFileSync(fromRoot('examples/triangle/src/main.rs'), 'utf8').replace('Config {', SWITCH),
  'index.html': `<!doctype html><html><head></head><body>${BODY}</body></html>`,
  'plain/index.html': `<!doctype html>${BODY}<script type="module">import init from './app.js'; init();</script>`,
  'no-node/node': '#!/bin/sh\nexit 1\n',
};

/** Each gives the lines of Cargo.toml that name the crate. */
const SOURCES = {
  'cargo package': async ({ run }) => {
    const selection = [`--manifest-path=${fromRoot('Cargo.toml')}`, ...CRATES.map((name) => `--package=${name}`)];
    await run('cargo', ['package', '--no-verify', '--allow-dirty', '--target-dir=.', ...selection]);
    for (const name of CRATES) await run('tar', ['-xzf', `package/${name}-${version}.crate`]);
    const patches = CRATES.map((name) => `${name} = { path = "${name}-${version}" }`);
    return [`rekindle = "${version}"`, '[patch.crates-io]', ...patches].join('\n');
  },
  'a git URL': () => `rekindle = { git = "${GIT_URL}" }`,
};

const BUILDERS = {
  Trunk: async (run) => {
    await run('trunk', ['build', '--offline']);
    return 'dist';
  },
  'wasm-bindgen': async (run) => {
    await run('cargo', ['build', `--target=${TARGET}`]);
    await run('wasm-bindgen', ['--target=web', '--out-dir=plain', fromRoot('target/trials', TARGET, 'debug/app.wasm')]);
    return 'plain';
  },
};

for (const [from, source] of Object.entries(SOURCES)) {
  test(`the crate, from ${from}, with no Node.js`, async (t) => {
    const app = project(t, FILES);
    const head = '[package]\nname = "app"\nedition = "2024"\n[dependencies]';
    app.write('Cargo.toml', `${head}\nwasm-bindgen = "=${BINDGEN_VERSION}"\n${await source(app)}\n`);
    chmodSync(path.join(app.dir, 'no-node/node'), 0o755);
    const PATH = [path.join(app.dir, 'no-node'), process.env.PATH].join(path.delimiter);
    const browser = await launchChromium();
    t.after(() => browser.close());

    for (const [builder, build] of Object.entries(BUILDERS)) {
      const folder = await build((program, args) => app.run(program, args, { PATH }));
      const site = await serve({ dir: path.join(app.dir, folder) });
      t.after(site.close);
      for (const [thread, workers] of Object.entries({ page: 0, worker: 1 })) {
        await t.test(`built with ${builder}, survives a crash on the ${thread}`, async () => {
          const { page } = await open(browser, `${site.url}?${thread}`);
          await page.locator('canvas').waitFor();
          await expectRecovery(page);
          assert.equal(page.workers().length, workers);
          await page.close();
        });
      }
    }
  });
}
