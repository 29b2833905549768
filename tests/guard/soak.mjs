// Opt-in: many losses in one page. node --test tests/guard/soak.mjs
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { harness } from './harness.mjs';

const page = harness();
const SIMULATED = 1000;
const CRASHES = 50;

/** A painting that takes one more dab after each loss, so that each restore builds on the last. */
function start() {
  const gl = context();
  target(gl);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  const draw = program(gl, 'if (distance(uv, fract(k.xy)) > .1) discard; c = vec4(texture2D(t, uv + k.xy).rgb, .5)');
  texture(gl);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, sketch(0).canvas);
  let count = 0;
  globalThis.dab = () => (draw([++count * 0.37, count * 0.61, 0, 0]), read(gl));
  globalThis.weigh = () => (
    gc(),
    state().retainedBytes +
      state().journalBytes +
      performance.memory.usedJSHeapSize +
      instance.exports.memory.buffer.byteLength
  );
}

function watchWasm() {
  const { Instance } = WebAssembly;
  WebAssembly.Instance = function (module) {
    return (globalThis.instance = new Instance(module));
  };
}

test(`${SIMULATED} simulated losses and ${CRASHES} crashes leave the pixels exact and memory flat`, async (t) => {
  const plain = await page(t, { guarded: false });
  await plain.run(start);
  const expected = await plain.run((length) => Array.from({ length }, () => dab()), SIMULATED + CRASHES);
  const { run, crash } = await page(t, { first: watchWasm });
  await run(start);
  const weights = [];
  for (const [index, digest] of expected.entries()) {
    if (index % 21 === 20) await crash();
    else await run(() => loseAndRecover());
    assert.equal(await run(() => dab()), digest, `after loss ${index}`);
    if (index % 50 === 49) weights.push(await run(() => weigh()));
  }
  const [early, late] = [weights.slice(0, 10), weights.slice(10)].map((part) => Math.max(...part));
  t.diagnostic(`at most ${early} bytes in the first half, and ${late} in the second`);
  assert.ok(late < early + (1 << 20));
});
