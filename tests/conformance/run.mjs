// `cargo xtask conformance DIR`: the Khronos suite, guarded against unguarded.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { fromRoot, guardScript } from '../support/index.mjs';
import { listPages, seeded } from './suite.mjs';
import { Visitor } from './visitor.mjs';

const USAGE = `cargo xtask conformance DIR [OPTIONS]

Runs each page guarded. One that passes runs again with a loss at a seeded call; one that fails runs unguarded.
Results are kept in target/conformance/ for each build of the guard, so a run resumes where it stopped.

  --match REGEXP   Only the pages whose path matches
  --shard I/N      Only every Nth page, from the Ith
  --seed TEXT      Chooses the order of the pages, and the call at which each loses its context
  --timeout S      Seconds that a page may take (120)
  --tabs N         How many pages run at a time (3)
  --for S          Start no page after this many seconds
  --retry          Run the failed pages again
  --report         Run nothing; print the results so far`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    match: { type: 'string', default: '' },
    shard: { type: 'string', default: '1/1' },
    seed: { type: 'string', default: '1' },
    timeout: { type: 'string', default: '120' },
    tabs: { type: 'string', default: '3' },
    for: { type: 'string', default: 'Infinity' },
    retry: { type: 'boolean' },
    report: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const [shard, shards] = options.shard.split('/').map(Number);
const root = ['sdk/tests', '.']
  .map((folder) => path.join(positionals[0] ?? '', folder))
  .find((folder) => existsSync(path.join(folder, 'conformance2')));
if (options.help || !root || !(shard >= 1 && shard <= shards)) {
  console.error(root || options.help ? USAGE : `${positionals[0]} is not a checkout of KhronosGroup/WebGL`);
  process.exit(options.help ? 0 : 2);
}

const guard = guardScript();
const build = createHash('sha1').update(guard).digest('hex').slice(0, 10);
const logs = { bare: 'bare', guarded: `guarded-${build}`, loss: `loss-${build}-${encodeURIComponent(options.seed)}` };
const logFile = (mode) => fromRoot('target/conformance', `${logs[mode]}.jsonl`);
mkdirSync(fromRoot('target/conformance'), { recursive: true });

function readLog(mode) {
  const lines = existsSync(logFile(mode)) ? readFileSync(logFile(mode), 'utf8').split('\n').filter(Boolean) : [];
  return new Map(lines.map((line) => JSON.parse(line)).map((result) => [result.page, result]));
}

const results = Object.fromEntries(Object.keys(logs).map((mode) => [mode, readLog(mode)]));
const pages = listPages(root, options.seed).filter((page, i) => i % shards === shard - 1 && page.match(options.match));
const passes = (result) => result?.failed === 0;

async function runPage(visitor, page, index) {
  async function resultOf(mode, loseAtCall = 0) {
    const known = results[mode].get(page);
    if (known && (passes(known) || !options.retry)) return known;
    const result = await visitor.run(page, { guarded: mode !== 'bare', loseAtCall, limit: options.timeout * 1000 });
    results[mode].set(page, result);
    appendFileSync(logFile(mode), `${JSON.stringify(result)}\n`);
    console.error(`${index + 1}/${pages.length} ${passes(result) ? 'pass' : 'FAIL'} ${mode} ${page}`);
    return result;
  }
  const guarded = await resultOf('guarded');
  if (passes(guarded)) await resultOf('loss', Math.ceil(seeded(options.seed + page) * guarded.calls));
  else await resultOf('bare');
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

/** Prints how many of `counted` pass, and the rest. Says whether that is at least the share `target`. */
function tell(title, counted, target) {
  const failed = counted.filter((result) => !passes(result));
  console.log(`\n${title}: ${counted.length - failed.length} of ${counted.length} pages pass`);
  for (const { page, failures, lostAt } of failed) {
    console.log(`  ${page}${lostAt ? ` (lost at ${lostAt})` : ''}: ${JSON.stringify(failures[0])}`);
  }
  return counted.length - failed.length >= counted.length * target;
}

function report() {
  const runs = (mode, among) => among.flatMap((page) => results[mode].get(page) ?? []);
  const passing = pages.filter((page) => passes(results.guarded.get(page)));
  const broken = runs('bare', pages).filter((result) => !passes(result) && !passing.includes(result.page));
  const sound = pages.filter((page) => !broken.some((result) => result.page === page));
  const losses = runs('loss', passing);
  // A page that makes no call on the page itself cannot lose a context, so it proves nothing.
  const counted = losses.filter((result) => result.lostAt || !passes(result));
  const left = sound.length - runs('guarded', sound).length + passing.length - losses.length;
  console.log(`${pages.length} pages: ${broken.length} fail unguarded too, and ${left} are still to run`);
  console.log(`${losses.length - counted.length} had no call to lose at`);
  return [tell('guarded', runs('guarded', sound), 1), tell('with a loss', counted, 0.98)].every(Boolean);
}

if (!options.report) await runAll();
process.exitCode = report() ? 0 : 1;
