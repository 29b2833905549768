// What the guard keeps, and where.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { harness } from './harness.mjs';

const page = harness();
const LIMIT = { timeout: 180_000 };

test('memory is flat over 10,000 frames that stream, patch, make and delete', LIMIT, async (t) => {
  // Frames come as fast as the page can make them, and each stands for a 60th of a second.
  const first = () => {
    let time = 0;
    const { port1, port2 } = new MessageChannel();
    const queue = [];
    port1.onmessage = () => {
      time += 16;
      for (const callback of queue.splice(0)) callback(time);
    };
    performance.now = () => time;
    globalThis.requestAnimationFrame = (callback) => (queue.push(callback) === 1 && port2.postMessage(0), 1);
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (callback, delay) => setTimeout(callback, delay / 50);
    const { Instance } = WebAssembly;
    WebAssembly.Instance = function (module) {
      return (globalThis.instance = new Instance(module));
    };
  };
  const { run } = await page(t, { first });
  const samples = await run(async () => {
    const gl = context('webgl2', { antialias: false }, 8);
    const draw = program(gl, 'c = texture2D(t, uv)');
    const [ring, atlas, film] = [gl.createBuffer(), texture(gl), texture(gl)];
    gl.bindBuffer(gl.ARRAY_BUFFER, ring);
    gl.bufferData(gl.ARRAY_BUFFER, 1 << 18, gl.STREAM_DRAW);
    gl.bindTexture(gl.TEXTURE_2D, atlas);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.ALPHA, 256, 256, 0, gl.ALPHA, gl.UNSIGNED_BYTE, null);
    const bytes = new Uint8Array(1 << 14).fill(9);
    const found = [];
    for (let count = 1; count <= 10_000; count++) {
      gl.bindBuffer(gl.ARRAY_BUFFER, ring);
      gl.bufferSubData(gl.ARRAY_BUFFER, (count * 1237) % 250_000, bytes, 0, 100 + (count % 3000));
      gl.bindTexture(gl.TEXTURE_2D, atlas);
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        (count * 7) % 240,
        (count * 13) % 239,
        12,
        12,
        gl.ALPHA,
        gl.UNSIGNED_BYTE,
        bytes,
      );
      const picture = new VideoFrame(bytes, { format: 'RGBA', codedWidth: 32, codedHeight: 32, timestamp: count });
      gl.bindTexture(gl.TEXTURE_2D, film);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
      picture.close();
      const scratch = target(gl, 8);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      draw();
      gl.deleteFramebuffer(scratch.framebuffer);
      gl.deleteTexture(scratch.color);
      gl.deleteSync(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
      await frame();
      if (count % 500) continue;
      gc();
      found.push([
        state().retainedBytes + state().journalBytes,
        instance.exports.memory.buffer.byteLength,
        performance.memory.usedJSHeapSize,
      ]);
    }
    return found;
  });
  for (const [index, name] of ['retained', 'linear memory', 'the JavaScript heap'].entries()) {
    const [early, late] = [samples.slice(1, 10), samples.slice(10)].map((part) =>
      Math.max(...part.map((sample) => sample[index])),
    );
    assert.ok(late <= early + (1 << 20), `${name} grew from ${early} to ${late}`);
  }
});

test('cold data leaves the page, can still be patched and copied, and comes back', LIMIT, async (t) => {
  const { run, crash } = await page(t, { tag: 'data-notice="false" data-resident-bytes="0"' });
  const before = await run(async () => {
    const gl = (globalThis.gl = context());
    const noise = (seed) =>
      Uint8Array.from({ length: 1 << 18 }, (_, index) => Math.imul(index + seed, 2654435761) >>> 24);
    const [data, drawn] = [texture(gl), texture(gl)];
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      sketch(0, new OffscreenCanvas(256, 256)).canvas,
    );
    gl.bindTexture(gl.TEXTURE_2D, data);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 256, 256, 0, gl.RGBA, gl.UNSIGNED_BYTE, noise(1));
    for (const slot of [gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER]) {
      gl.bindBuffer(slot, gl.createBuffer());
      gl.bufferData(slot, noise(slot), gl.STATIC_DRAW);
    }
    const cold = () => until(() => state().residentBytes < state().gpuBytes / 10);
    await cold();
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 5, 5, 9, 9, gl.RGBA, gl.UNSIGNED_BYTE, noise(2));
    gl.copyBufferSubData(gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER, 100, 7, 50_000);
    await sleep(600).then(cold);
    globalThis.digests = () => {
      const bytes = new Uint8Array(1 << 18);
      gl.getBufferSubData(gl.COPY_WRITE_BUFFER, 0, bytes);
      return [
        readTexture(gl, data, 256),
        readTexture(gl, drawn, 256),
        bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619)),
      ];
    };
    return digests();
  });
  assert.deepEqual(
    await run(() => (rekindle.simulateLoss(), digests())),
    before,
    'read at once, before anything is warm',
  );
  await run(() => until(() => state().state === 'live'));
  await crash();
  assert.deepEqual(await run(() => digests()), before);
});

test('large data leaves the page in slices, with a patch between two of them, and once only', LIMIT, async (t) => {
  const first = () => {
    globalThis.copies = [];
    globalThis.Blob = class extends Blob {
      constructor(parts = []) {
        super(parts);
        copies.push(parts.reduce((sum, part) => sum + (part.byteLength ?? 0), 0));
        if (this.size) globalThis.onSlice?.();
      }
    };
  };
  const { run, crash } = await page(t, { first });
  const largest = await run(async () => {
    const gl = (globalThis.gl = context());
    globalThis.words = new Uint32Array(6 << 20).map((_, index) => index);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, words, gl.STATIC_DRAW);
    await new Promise((resolve) => (globalThis.onSlice = resolve));
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, words.fill(7, 0, 10), 0, 10);
    await until(() => state().residentBytes < 1 << 20);
    return Math.max(...copies);
  });
  assert.ok(largest <= 4 << 20, `${largest} bytes were copied at once`);
  const wrongAt = () => {
    const found = new Uint32Array(words.length);
    gl.getBufferSubData(gl.ARRAY_BUFFER, 0, found);
    return found.findIndex((word, index) => word !== words[index]);
  };
  const copiedUntilCold = async () => {
    copies.length = 0;
    await until(() => state().residentBytes < 1 << 20);
    return copies.reduce((sum, bytes) => sum + bytes, 0);
  };
  await crash();
  assert.equal(await run(wrongAt), -1);
  assert.equal(await run(copiedUntilCold), 0);
  await crash();
  await run(() => gl.bufferSubData(gl.ARRAY_BUFFER, 0, words.fill(8, 0, 10), 0, 10));
  assert.equal(await run(copiedUntilCold), 24 << 20);
  await crash();
  assert.equal(await run(wrongAt), -1);
});

test('past the budget the report names what cannot come back, and its use is not hidden', LIMIT, async (t) => {
  const { run } = await page(t, { tag: 'data-notice="false" data-retained-bytes="100000"' });
  const found = await run(async () => {
    const gl = context();
    const draw = program(gl, 'c = texture2D(t, uv)');
    const [large, small] = [256, 16].map((size) => {
      const handle = texture(gl);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA,
        size,
        size,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        new Uint8Array(size * size * 4).fill(200),
      );
      return handle;
    });
    await until(() => state().retainedBytes < 100_000);
    const risks = state()
      .objects.filter(({ atRisk }) => atRisk)
      .map(({ gpuBytes, atRisk }) => [gpuBytes, atRisk]);
    const { lost } = await loseAndRecover();
    const states = [];
    for (const handle of [small, large]) {
      gl.bindTexture(gl.TEXTURE_2D, handle);
      draw();
      states.push(await frame().then(() => state().state));
    }
    return [risks, lost, states];
  });
  assert.deepEqual(found, [[[1 << 18, 'over the memory budget']], 1, ['live', 'given-up']]);
});

test('what no frame uses is restored later, but before its first use', LIMIT, async (t) => {
  const first = () => {
    const { texSubImage2D } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.texSubImage2D = function (...args) {
      globalThis.uploads++;
      texSubImage2D.apply(this, args);
    };
  };
  const { run } = await page(t, { first });
  const found = await run(async () => {
    const gl = context();
    const draw = program(gl, 'c = texture2D(t, uv)');
    const textures = Array.from({ length: 20 }, (_, index) => {
      const handle = texture(gl);
      gl.texImage2D(
        gl.TEXTURE_2D,
        0,
        gl.RGBA,
        64,
        64,
        0,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        new Uint8Array(1 << 14).fill(100 + index),
      );
      return handle;
    });
    const show = (index) => (gl.bindTexture(gl.TEXTURE_2D, textures[index]), draw(), read(gl));
    const expected = show(7);
    for (let count = 0; count < 3; count++)
      await frame()
        .then(() => show(0))
        .then(() => sleep(50));
    globalThis.uploads = 0;
    const settled = loseAndRecover();
    await next('restored');
    const atFirst = uploads;
    const same = show(7) === expected;
    return [atFirst, same, uploads, await settled.then(() => uploads)];
  });
  assert.deepEqual(found, [1, true, 2, 20]);
});
