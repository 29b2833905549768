// Builds and opens the page of one contender.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { bundle, fromRoot, guardScript, ISOLATED, open, serve } from '../tests/support/index.mjs';
import { installProbe } from './probe.mjs';

/**
 * @typedef {object} Contender
 * @property {string} name As the table shows it.
 * @property {string} workload A script of workloads/, with its `.js`, or the name of a Rust site.
 * @property {Record<string, string | number>} [params] Become `bench.params`.
 * @property {boolean} [guarded]
 */

const SIDE = 256;
const html = (body) => `<!doctype html><link rel="icon" href="data:,"><script src="first.js"></script>
<style>body { margin: 0 } #app, canvas { display: block; width: ${SIDE}px; height: ${SIDE}px }</style>
<div id="app"><canvas id="glcanvas" width="${SIDE}" height="${SIDE}"></canvas></div>${body}`;

export const cargo = (...args) =>
  execFileSync('cargo', args, { cwd: fromRoot(), stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 1 << 28 });

export const bundleWorkload = (name) => bundle([fromRoot('bench/workloads', name)], { minify: true });

function macroquadSite() {
  const manifest = '--manifest-path=bench/peers/Cargo.toml';
  const target = 'wasm32-unknown-unknown';
  cargo('build', manifest, '--package=peer-macroquad', '--profile=web', `--target=${target}`, '--target-dir=target');
  const { packages } = JSON.parse(cargo('metadata', manifest, '--format-version=1', `--filter-platform=${target}`));
  const crate = path.dirname(packages.find(({ name }) => name === 'macroquad').manifest_path);
  // Its loader assigns to `register_plugin` without declaring it.
  const page = html(`<script>var register_plugin</script><script src="loader.js"></script><script>
    const sprite_count = () => bench.params.count;
    const on_init = () => bench.begin();
    miniquad_add_plugin({ name: 'bench', version: 1, register_plugin: ({ env }) => Object.assign(env, { sprite_count }), on_init });
    load('app.wasm');</script>`);
  const files = {
    'index.html': page,
    'loader.js': readFileSync(path.join(crate, 'js/mq_js_bundle.js')),
    'app.wasm': readFileSync(fromRoot('target', target, 'web/peer-macroquad.wasm')),
  };
  return { files };
}

async function buildSite(workload) {
  if (workload === 'macroquad') return macroquadSite();
  if (workload.endsWith('.js')) {
    const page = html(`<script type="module" src="${workload}"></script>`);
    return { files: { 'index.html': page, ...(await bundleWorkload(workload)) } };
  }
  cargo('xtask', 'dist', workload);
  const page = html(`<script type="module">import init from './app.js'; await init();</script>`);
  return { dir: fromRoot('target/sites', workload), files: { 'index.html': page } };
}

const sites = new Map();

/** Builds a contender's page, once. */
export async function prepare({ workload }) {
  if (!sites.has(workload)) sites.set(workload, await buildSite(workload));
  return sites.get(workload);
}

/** Serves a contender's page, with a script tag before all others. Injected by the driver, it would run slowly in Firefox. */
export async function serveContender(contender, first) {
  const { dir, files } = await prepare(contender);
  return serve({ dir, files: { ...files, 'first.js': first }, headers: ISOLATED });
}

/** Opens a contender's page. `call(name, ...args)` calls the probe, and rejects as soon as the page throws. */
export async function openContender(browser, contender) {
  const site = await serveContender(contender, `(${installProbe})();\n${contender.guarded ? guardScript() : ''}`);
  const { page, errors, messages } = await open(browser, `${site.url}?${new URLSearchParams(contender.params)}`);
  page.once('close', site.close);

  async function call(name, ...args) {
    let timer;
    const trouble = new Promise((_, reject) => {
      const deadline = Date.now() + 180_000;
      timer = setInterval(() => {
        const problem = errors[0] ?? (Date.now() > deadline && `${name} never ended`);
        if (problem) reject(new Error([`${contender.name}: ${problem}`, ...messages.slice(-3)].join('\n')));
      }, 500);
    });
    const result = page.evaluate(([name, args]) => bench[name](...args), [name, args]);
    return Promise.race([result, trouble]).finally(() => clearInterval(timer));
  }

  /** One more frame, as a PNG over black. */
  async function picture() {
    const data = Buffer.from(await call('picture'), 'base64').map((value, i) => (i % 4 === 3 ? 255 : value));
    if (contender.guarded) {
      // A guard that has stepped aside would look very fast.
      const { active, reason, contexts } = await page.evaluate('rekindle.report()');
      const excuse = reason ?? contexts.find((context) => context.reason)?.reason;
      if (!active || !contexts.length || excuse) throw new Error(`${contender.name} is not guarded: ${excuse}`);
    }
    return PNG.sync.write({ width: SIDE, height: SIDE, data });
  }

  return { contender, page, call, picture };
}
