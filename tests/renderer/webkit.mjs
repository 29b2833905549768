// Opt-in: the random programs in WebKitGTK, with and without losses. Needs Debian's webkit2gtk-driver and xvfb.
//   cargo xtask dist cases && xvfb-run -a node tests/renderer/webkit.mjs [PROGRAMS]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fromRoot, serve } from '../support/index.mjs';

const programs = Number(process.argv[2] ?? 20);
const dir = fromRoot('target/sites/cases');
const platform = readdirSync('/usr/lib').find((name) => name.endsWith('-linux-gnu'));
const executable = process.env.MINIBROWSER ?? `/usr/lib/${platform}/webkit2gtk-4.1/MiniBrowser`;
const FLAGS = ['--enable-write-console-messages-to-stdout=true', '--features=+AllowWebGLInWorkers'];
const TELL = `<script>
  for (const type of ['program', 'lost', 'error', 'done']) {
    addEventListener(type, ({ detail }) => console.log(['told', type, detail?.message ?? detail?.[1]].join(' ')), true);
  }
</script>`;
const site = await serve({ dir, files: { 'index.html': readFileSync(`${dir}/index.html`) + TELL } });

async function run(query) {
  const url = `${site.url}?case=random&release&seeds=0,${programs}&ops=40&${query}`;
  const browser = spawn(executable, [...FLAGS, url], {
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: 600_000,
  });
  const told = { program: [], lost: [], error: [] };
  // Whatever the flag says, the console goes to standard error.
  for await (const line of createInterface(browser.stderr)) {
    const [, type, text] = /told (\w+) ?(.*)/.exec(line) ?? [];
    told[type]?.push(text);
    if (type === 'done' || type === 'error') break;
  }
  if (browser.kill()) await once(browser, 'exit');
  assert.deepEqual([told.error, told.program.length], [[], programs]);
  return told;
}

try {
  const calm = await run('');
  for (const thread of ['page', 'worker']) {
    const { program, lost } = await run(`${thread}&losses&chaos=1`);
    assert.deepEqual(program, calm.program);
    assert.ok(lost.length > 0);
    console.log(`${thread}: ${programs} programs unchanged by ${lost.length} losses`);
  }
} finally {
  site.close();
}
