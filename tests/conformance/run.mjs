// `cargo xtask conformance DIR`: the Khronos suite, guarded against unguarded.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { fromRoot, guardScript } from '../support/index.mjs';
import { listPages, seeded } from './suite.mjs';
import { Visitor } from './visitor.mjs';

const USAGE = `cargo xtask conformance DIR [OPTIONS]

Runs each page unguarded; those that pass, guarded; and those that still pass, guarded with a loss at a seeded call.
Results are kept in target/conformance/ for each build of the guard, so a run resumes where it stopped.

  --until MODE     Stop after bare, guarded or loss (the default)
  --match REGEXP   Only the pages whose path matches
  --shard I/N      Only every Nth page, from the Ith
  --seed TEXT      Chooses the order of the pages, and the call at which each loses its context
  --timeout S      Seconds that an unguarded page may take (60); a guarded one gets twice as long
  --tabs N         How many pages run at a time (3)
  --for S          Start no page after this many seconds
  --retry          Run the failed pages again
  --report         Run nothing; print the results so far`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    until: { type: 'string', default: 'loss' },
    match: { type: 'string', default: '' },
    shard: { type: 'string', default: '1/1' },
    seed: { type: 'string', default: '1' },
    timeout: { type: 'string', default: '60' },
    tabs: { type: 'string', default: '3' },
    for: { type: 'string', default: 'Infinity' },
    retry: { type: 'boolean' },
    report: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const MODES = ['bare', 'guarded', 'loss'];
const modes = MODES.slice(0, MODES.indexOf(options.until) + 1);
const [shard, shards] = options.shard.split('/').map(Number);
const root = ['sdk/tests', '.']
  .map((folder) => path.join(positionals[0] ?? '', folder))
  .find((folder) => existsSync(path.join(folder, 'conformance2')));
if (options.help || !root || !modes.length || !(shard >= 1 && shard <= shards)) {
  console.error(root || options.help ? USAGE : `${positionals[0]} is not a checkout of KhronosGroup/WebGL`);
  process.exit(options.help ? 0 : 2);
}

const guard = modes.length > 1 ? guardScript() : '';
const build = createHash('sha1').update(guard).digest('hex').slice(0, 10);
const logs = { bare: 'bare', guarded: `guarded-${build}`, loss: `loss-${build}-${encodeURIComponent(options.seed)}` };
const logFile = (mode) => fromRoot('target/conformance', `${logs[mode]}.jsonl`);
mkdirSync(fromRoot('target/conformance'), { recursive: true });

function readLog(mode) {
  const lines = existsSync(logFile(mode)) ? readFileSync(logFile(mode), 'utf8').split('\n').filter(Boolean) : [];
  return new Map(lines.map((line) => JSON.parse(line)).map((result) => [result.page, result]));
}

const results = Object.fromEntries(modes.map((mode) => [mode, readLog(mode)]));
const pages = listPages(root, options.seed).filter((page, i) => i % shards === shard - 1 && page.match(options.match));
const passes = (result) => result?.failed === 0;

async function runPage(visitor, page, index) {
  for (const mode of modes) {
    let result = results[mode].get(page);
    if (!result || (options.retry && !passes(result))) {
      const bare = mode === 'bare' ? undefined : results.bare.get(page);
      const loseAtCall = mode === 'loss' ? Math.ceil(seeded(options.seed + page) * bare.calls) : 0;
      result = await visitor.run(page, { guarded: !!bare, loseAtCall, limit: options.timeout * (bare ? 2000 : 1000) });
      results[mode].set(page, result);
      appendFileSync(logFile(mode), `${JSON.stringify(result)}\n`);
      console.error(`${index + 1}/${pages.length} ${passes(result) ? 'pass' : 'FAIL'} ${mode} ${page}`);
    }
    if (!passes(result)) break;
  }
}

async function runAll() {
  const visitor = await Visitor.of(root, guard);
  const queue = pages.entries();
  const work = async () => {
    for (const [index, page] of queue) if (process.uptime() < options.for) await runPage(visitor, page, index);
  };
  await Promise.all(Array.from({ length: options.tabs }, work));
  await visitor.close();
}

/** Prints each mode's count, out of the pages that passed the mode before it, and returns whether the targets hold. */
function report() {
  const targets = { bare: 0, guarded: 1, loss: 0.98 };
  let eligible = pages;
  return modes
    .map((mode) => {
      const run = eligible.map((page) => results[mode].get(page)).filter(Boolean);
      // A page that makes no call on the page itself cannot lose a context, so it proves nothing here.
      const counted = run.filter((result) => mode !== 'loss' || result.lostAt || !passes(result));
      const passed = counted.filter(passes);
      const notes = [`${eligible.length - run.length} not run yet`];
      if (mode === 'loss') notes.push(`${run.length - counted.length} had no call to lose at`);
      console.log(`\n${mode}: ${passed.length} of ${counted.length} pages pass (${notes.join(', ')})`);
      for (const { page, failures, lostAt } of mode === 'bare' ? [] : counted.filter((result) => !passes(result))) {
        console.log(`  ${page}${lostAt ? ` (lost at ${lostAt})` : ''}: ${JSON.stringify(failures[0])}`);
      }
      eligible = passed.map(({ page }) => page);
      return passed.length >= counted.length * targets[mode];
    })
    .every(Boolean);
}

if (!options.report) await runAll();
process.exitCode = report() ? 0 : 1;
