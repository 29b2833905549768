// The time between a loss and the restore, and the ways in which it can go wrong.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crashGpu, testIn } from '../support/index.mjs';
import { harness } from './harness.mjs';

const page = harness();
const LIMIT = { timeout: 90_000 };

const withhold = () => void (globalThis.withholding = true);

const paint = () => {
  globalThis.gl = context();
  target(gl);
  program(gl, 'c = vec4(uv, .5, 1)')();
  return read(gl);
};

test('frames are held, while timers link, draw, fence and read as if nothing had happened', LIMIT, async (t) => {
  const { run, crash } = await page(t);
  await run(paint);
  await run(() => {
    globalThis.sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, (globalThis.query = gl.createQuery()));
    program(gl, 'c = vec4(1)')();
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
  });
  let during;
  await crash(async () => {
    during = await run(async () => {
      await until(() => state().state === 'lost');
      cancelAnimationFrame(requestAnimationFrame(() => heard.push('cancelled frame')));
      requestAnimationFrame(() => heard.push('frame'));
      program(gl, 'c = vec4(uv.yx, k.x, 1)')([0.25, 0, 0, 0]);
      return [read(gl), gl.clientWaitSync(sync, 0, 0) === gl.ALREADY_SIGNALED, gl.getError()];
    });
  });
  const after = await run(async () => {
    await frame();
    await until(() => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
    return [read(gl), gl.getQueryParameter(query, gl.QUERY_RESULT), heard];
  });
  assert.notEqual(during[0], 'blank');
  assert.deepEqual(during.slice(1), [true, 0]);
  assert.deepEqual(after, [during[0], 1, ['lost', 'restored', 'frame']]);
});

testIn('chromium')('in the blind window, compiles succeed and reads give the true pixels', LIMIT, async (t) => {
  const {
    run,
    browser,
    page: tab,
  } = await page(t, { first: () => void (globalThis.native = WebGL2RenderingContext.prototype.getParameter) });
  const expected = await run(paint);
  const spinning = tab.waitForEvent('console');
  const found = run(() => {
    console.log('spinning');
    while (native.call(gl, gl.GENERATE_MIPMAP_HINT));
    const picture = read(gl);
    program(gl, 'c = vec4(1)');
    return picture;
  });
  await spinning;
  await crashGpu(browser);
  assert.equal(await found, expected);
  assert.equal(await run(() => next('settled').then(() => read(gl))), expected);
});

test(
  'a context that comes back late is overdue, frees the frames that do not draw, and still resumes',
  LIMIT,
  async (t) => {
    const { run } = await page(t, { first: withhold, tag: 'data-deadline-ms="400"' });
    const expected = await run(paint);
    const found = await run(async () => {
      const counts = { drawing: 0, other: 0 };
      const loop = (name) =>
        requestAnimationFrame(() => (loop(name), counts[name]++, name === 'drawing' && gl.lineWidth(1)));
      Object.keys(counts).forEach(loop);
      await frame().then(frame);
      rekindle.simulateLoss();
      await next('overdue');
      const before = { ...counts };
      await until(() => counts.other > before.other + 5);
      return counts.drawing - before.drawing;
    });
    assert.equal(found, 0);
    await run(() => until(() => document.querySelector('button')?.textContent === 'Reload'));
    assert.ok((await run(() => sleep(1000).then(() => requests))) < 12, 'it backs off');
    assert.deepEqual(await run(() => ((withholding = false), next('settled')).then(() => [read(gl), heard])), [
      expected,
      ['lost', 'overdue', 'restored'],
    ]);
    assert.equal(await run(() => document.querySelector('.rekindle-notice')), null);
  },
);

test('a hidden page recovers without frames, and is never overdue', LIMIT, async (t) => {
  const first = `() => { (${withhold})(); Object.defineProperty(document, 'hidden', { value: true }); requestAnimationFrame = () => 1; }`;
  const { run } = await page(t, { first, tag: 'data-deadline-ms="100"' });
  const expected = await run(paint);
  const found = await run(async () => {
    setTimeout(() => (withholding = false), 600);
    const { evidence } = await loseAndRecover();
    return [read(gl), evidence.hidden, heard];
  });
  assert.deepEqual(found, [expected, true, ['lost', 'restored']]);
});

test('a resize while lost is honoured, and leaves the viewport alone', LIMIT, async (t) => {
  const { run, crash } = await page(t);
  await run(() => void program((globalThis.gl = context('webgl2', { preserveDrawingBuffer: true })), 'c = vec4(1)')());
  await crash(() => run(() => void (gl.canvas.width = 100)));
  assert.deepEqual(await run(() => [gl.drawingBufferWidth, [...gl.getParameter(gl.VIEWPORT)], read(gl)]), [
    100,
    [0, 0, 64, 64],
    'blank',
  ]);
});

test(
  'a new GPU that lacks an extension ends in the real event, and an engine can then recover by itself',
  LIMIT,
  async (t) => {
    const { run } = await page(t, { first: withhold });
    const found = await run(async () => {
      const gl = context();
      gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
      gl.getExtension('EXT_color_buffer_float');
      [globalThis.missing, globalThis.withholding] = ['EXT_color_buffer_float', false];
      rekindle.simulateLoss();
      const { reason } = await next('unrecoverable');
      await until(() => heard.includes('webglcontextrestored'));
      return [reason, gl.isContextLost(), heard.toSorted()];
    });
    assert.deepEqual(found, [
      'the new GPU lacks EXT_color_buffer_float',
      false,
      ['lost', 'restored', 'unrecoverable', 'webglcontextlost', 'webglcontextrestored'],
    ]);
  },
);

test(
  'with a loss during every restore, retries slow down, memory stays flat, and it gives up once',
  LIMIT,
  async (t) => {
    const first = () => {
      const { prototype } = WebGL2RenderingContext;
      const { linkProgram, getExtension } = prototype;
      globalThis.times = [];
      globalThis.lose = (gl) => getExtension.call(gl, 'WEBGL_lose_context')?.loseContext();
      prototype.linkProgram = function (handle) {
        linkProgram.call(this, handle);
        if (times.length) times.push(performance.now()) && lose(this);
      };
    };
    const { run } = await page(t, { first });
    await run(paint);
    const found = await run(async () => {
      const sizes = new Set();
      const watch = setInterval(() => state().state === 'lost' && sizes.add(state().retainedBytes), 20);
      times.push(performance.now());
      lose(gl);
      await until(() => heard.includes('webglcontextlost'));
      clearInterval(watch);
      await sleep(300);
      return { heard, sizes: sizes.size, gaps: times.slice(1).map((time, index) => time - times[index]) };
    });
    assert.deepEqual(found.heard, ['lost', 'diagnosis', 'unrecoverable', 'webglcontextlost']);
    assert.equal(found.sizes, 1);
    assert.ok(found.gaps.at(-1) >= 1000, `${found.gaps}`);
  },
);

test('chaos loses the context at seeded calls, and the picture is the same', LIMIT, async (t) => {
  const work = async () => {
    const gl = context();
    target(gl);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    const draw = program(gl, 'c = vec4(fract(uv * k.x), k.y, .1)');
    for (let count = 0; count < 400; count++) {
      draw([count, count / 400, 0, 0]);
      if (count % 20 === 0) await frame();
    }
    return read(gl);
  };
  const { run } = await page(t, { tag: 'data-notice="false" data-chaos="300" data-seed="5"' });
  assert.equal(await run(work), await (await page(t, { guarded: false })).run(work));
  assert.ok((await run(() => state().losses.length)) >= 3);
});

test(
  'while the browser refuses every context, calls are still taken, and only a question ends the hiding',
  LIMIT,
  async (t) => {
    const first = `() => {
    (${withhold})();
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (...args) { return globalThis.gl ? null : getContext.apply(this, args); };
  }`;
    const { run } = await page(t, { first });
    const found = await run(async () => {
      globalThis.gl = context();
      target(gl);
      const draw = program(gl, 'c = k');
      draw([1, 0, 1, 1]);
      const expected = read(gl);
      draw([0, 1, 0, 1]);
      const settled = loseAndRecover();
      draw([1, 0, 1, 1]);
      const error = gl.getError();
      withholding = false;
      await settled;
      const same = read(gl) === expected;
      rekindle.simulateLoss();
      return [error, same, gl.getParameter(gl.VIEWPORT), gl.isContextLost(), state().reason];
    });
    assert.deepEqual(found, [
      0,
      true,
      null,
      true,
      'it needed an answer from WebGL while the browser would give no context',
    ]);
  },
);
