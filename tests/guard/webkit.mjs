// Opt-in: the random programs in WebKitGTK. Needs Debian's webkit2gtk-driver and xvfb.
//   xvfb-run -a node tests/guard/webkit.mjs [PROGRAMS]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { fromRoot, guardScript, serve } from '../support/index.mjs';

const PROGRAMS_PER_PAGE = 4;
const programs = Number(process.argv[2] ?? 40);
const platform = readdirSync('/usr/lib').find((name) => name.endsWith('-linux-gnu'));
const results = createServer().listen(0, '127.0.0.1');
await once(results, 'listening');

// WebKit frees a context's place only when the page goes, so the page reloads itself every few programs.
const script = `import { check } from './run.js';
  const first = Number(location.search.slice(1));
  for (let seed = first; seed < first + ${PROGRAMS_PER_PAGE}; seed++) {
    const found = await check(seed, false).catch((error) => ({ seed, error: String(error) }));
    await fetch('http://127.0.0.1:${results.address().port}/', { method: 'POST', mode: 'no-cors', body: JSON.stringify(found ?? null) });
  }
  location.replace('?' + (first + ${PROGRAMS_PER_PAGE}));`;
const index = `<body><script src="guard.js"></script><script type="module">${script}</script>`;
const server = await serve({
  dir: fromRoot('tests/guard/random'),
  files: { 'index.html': index, 'guard.js': await guardScript() },
});
const browser = spawn(process.env.MINIBROWSER ?? `/usr/lib/${platform}/webkit2gtk-4.1/MiniBrowser`, [server.url], {
  stdio: 'ignore',
});
const failures = [];
try {
  for (let done = 0; done < programs; done++) {
    const [request, response] = await once(results, 'request', { signal: AbortSignal.timeout(60_000) });
    const found = JSON.parse(await text(request));
    response.end();
    if (found) console.log(failures[failures.push(found) - 1]);
  }
} finally {
  browser.kill();
  server.close();
  results.close().closeAllConnections();
}
console.log(`${programs - failures.length} passed, ${failures.length} failed`);
assert.equal(failures.length, 0);
