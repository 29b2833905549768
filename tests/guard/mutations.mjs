// Opt-in: shows that the random programs have teeth. It breaks the model in ten places, one at a time, and fails
// unless each is caught. It edits the sources while it runs: node tests/guard/mutations.mjs [PART OF A NAME]
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { fromRoot } from '../support/index.mjs';

const MUTATIONS = [
  ['transposed matrices are kept as given', 'model/uniforms.rs', 'if transposed { index', 'if false { index'],
  ['an attribute loses its offset', 'model/vertex_array.rs', 'if attribute.buffer == 0 { 0 }', 'if true { 0 }'],
  ['a deleted object stays bound', 'model/lifetime.rs', 'self.bindings.unbind(id);', 'self.bindings.unbind(!0);'],
  ['mipmaps are not made again', 'model/mipmaps.rs', 'out.generate_mipmap(self.target);', ''],
  ['a clear ignores the scissor', 'model/clearing.rs', '!self.pipeline.is_enabled(SCISSOR_TEST) ||', 'true ||'],
  ['a draw reads no texture', 'model/drawing.rs', '.filter(|texture| texture.drawn)', '.filter(|_| false)'],
  ['a rejected blend function is kept', 'model/pipeline.rs', '(0, are_factors(factors, features))', '(0, true)'],
  ['a buffer copy starts at zero', 'model/buffer.rs', 'patch.at + start - patch.rect.x', 'patch.at'],
  ['an upload forgets its flip', 'content/pixel_store.rs', 'self.0[0] = 1;', 'self.0[..2].copy_from_slice(&[1, 0]);'],
  ['a sampler object is not bound again', 'model/bindings.rs', 'out.bind_sampler(index, unit.sampler);', ''],
];

const build = () => execFileSync('cargo', ['xtask', 'codegen'], { cwd: fromRoot('.'), stdio: 'ignore' });
// Signals wait for the pause below, so that a run that is stopped leaves no broken source or bundle.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
process.on('exit', build);
const missed = [];
for (const [name, file, from, to] of MUTATIONS.filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  const path = fromRoot('crates/core/src', file);
  const source = readFileSync(path, 'utf8');
  assert.ok(source.includes(from), `${file} no longer has "${from}"`);
  let stdout;
  try {
    writeFileSync(path, source.replace(from, to));
    build();
    const env = { ...process.env, SEEDS: process.env.SEEDS ?? '0-599', SHRINK: '0', BAIL: '1' };
    ({ stdout } = spawnSync(process.execPath, [fromRoot('tests/guard/random.test.mjs')], { env, encoding: 'utf8' }));
  } finally {
    writeFileSync(path, source);
  }
  await setTimeout(10);
  const seed = /^\{"seed":(\d+)/m.exec(stdout)?.[1];
  console.log(seed ? `caught by seed ${seed}: ${name}` : `MISSED: ${name}`);
  if (!seed) missed.push(name);
}
assert.deepEqual(missed, []);
