// What the app sees of the guard and of a loss, and the guard's own API.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { harness } from './harness.mjs';

const page = harness();
const LIMIT = { timeout: 90_000 };

test('every method of WebGL and of its extensions is in the call table or is a question', LIMIT, async (t) => {
  const { run } = await page(t);
  const found = await run(() => {
    const untouched = [WebGLRenderingContext, WebGL2RenderingContext].flatMap(({ prototype }) =>
      Object.entries(Object.getOwnPropertyDescriptors(prototype))
        .filter(([name, { value }]) => name !== 'constructor' && `${value}`.includes('[native code]'))
        .map(([name]) => name),
    );
    const enabled = ['webgl', 'webgl2']
      .map((kind) => context(kind))
      .flatMap((gl) => gl.getSupportedExtensions().map((name) => gl.getExtension(name)));
    return {
      untouched: [...new Set(untouched)],
      enabled: enabled.filter(Boolean).length,
      unknown: [0, 1].flatMap((index) => state(index).unknownExtensions),
    };
  });
  assert.deepEqual(
    found.untouched.filter((name) => name !== 'makeXRCompatible'),
    [],
  );
  assert.deepEqual(
    found.unknown.filter((name) => name !== 'WEBGL_shader_pixel_local_storage'),
    [],
  );
  assert.ok(found.enabled > 40);
});

test('an extension that the model does not know passes through, and its use is not hidden', LIMIT, async (t) => {
  const first = () => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension } = prototype;
    class Future {}
    Future.prototype.doubleFUTURE = (value) => value * 2;
    prototype.getSupportedExtensions = () => ['FUTURE_thing'];
    prototype.getExtension = function (name) {
      return name === 'FUTURE_thing' ? new Future() : getExtension.call(this, name);
    };
  };
  const { run } = await page(t, { first });
  const found = await run(async () => {
    const extension = context().getExtension('future_THING');
    await loseAndRecover();
    const answer = extension.doubleFUTURE(21);
    rekindle.simulateLoss();
    await until(() => heard.includes('webglcontextlost'));
    return [answer, state().unknownExtensions, state().reason];
  });
  assert.deepEqual(found, [42, ['FUTURE_thing'], 'the guard cannot repeat its calls of doubleFUTURE']);
});

test(
  'handles, locations, extensions and cached methods outlive a crash, which the app does not see',
  LIMIT,
  async (t) => {
    const { run, crash } = await page(t);
    await run(() => {
      const gl = (globalThis.gl = context('webgl', { preserveDrawingBuffer: true }));
      const arrays = (globalThis.arrays = gl.getExtension('OES_vertex_array_object'));
      const instancing = gl.getExtension('ANGLE_instanced_arrays');
      globalThis.cached = instancing.drawArraysInstancedANGLE.bind(instancing);
      arrays.bindVertexArrayOES((globalThis.array = arrays.createVertexArrayOES()));
      // Nothing but the context holds this one.
      texture(gl).name = 'mine';
      program(gl, 'c = vec4(uv, k.x, 1)')([0.5, 0, 0, 0]);
      globalThis.picture = read(gl);
      gl.clear(gl.COLOR_BUFFER_BIT);
    });
    const during = [];
    await crash(async () =>
      during.push(...(await run(() => (gc(), [gl.isContextLost(), gl.getError(), gl.drawingBufferWidth])))),
    );
    assert.deepEqual(during, [false, 0, 64]);
    const found = await run(() => {
      gc();
      cached(gl.TRIANGLES, 0, 3, 1);
      const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
      const same = [
        gl.getExtension('OES_vertex_array_object') === arrays,
        gl.getParameter(arrays.VERTEX_ARRAY_BINDING_OES) === array,
        read(gl) === picture,
      ];
      return [bound.name, bound instanceof WebGLTexture, gl.isTexture(bound), ...same, gl.getError(), heard];
    });
    assert.deepEqual(found, ['mine', true, true, true, true, true, 0, ['lost', 'restored']]);
  },
);

test('WebGL throws and rejects what it would without the guard', LIMIT, async (t) => {
  const misuse = () => {
    const [gl, other] = [context(), context()];
    const attempts = [
      () => gl.bindBuffer(gl.ARRAY_BUFFER),
      () => gl.bindBuffer(gl.ARRAY_BUFFER, gl.createTexture()),
      () => gl.bindBuffer(gl.ARRAY_BUFFER, other.createBuffer()),
      () => gl.uniform4f({}, 1, 2, 3, 4),
      () => gl.uniform4fv(null, 7),
      () => gl.shaderSource(null, ''),
      () => gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, {}),
      () => gl.bufferData(gl.ARRAY_BUFFER, new Uint8Array(4), gl.STATIC_DRAW, 9),
      () => gl.drawBuffers(new Set([gl.BACK]).values()),
      () => gl.createShader(5),
      () => gl.clear.call({}, 0),
      () => gl.getExtension('nothing'),
      () => [gl.drawArrays.name, gl.drawArrays.length, gl.texImage2D.length].join(),
    ];
    return attempts.map((attempt) => {
      try {
        return [`${attempt()}`, gl.getError()];
      } catch (error) {
        return error.message;
      }
    });
  };
  assert.deepEqual(await (await page(t)).run(misuse), await (await page(t, { guarded: false })).run(misuse));
});

test("the settings that apps save and put back are the browser's own, with no wait for it", LIMIT, async (t) => {
  const first = () => {
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
      globalThis.asked++;
      return getParameter.call(this, name);
    };
  };
  const survey = () => {
    const gl = context();
    const indexed = gl.getExtension('OES_draw_buffers_indexed');
    const names =
      `BLEND BLEND_SRC_RGB BLEND_DST_RGB BLEND_SRC_ALPHA BLEND_DST_ALPHA BLEND_EQUATION_RGB BLEND_EQUATION_ALPHA
      COLOR_CLEAR_VALUE COLOR_WRITEMASK CULL_FACE CULL_FACE_MODE DEPTH_FUNC DEPTH_TEST DEPTH_WRITEMASK DITHER FRONT_FACE
      POLYGON_OFFSET_FILL SCISSOR_BOX SCISSOR_TEST STENCIL_TEST`.split(/\s+/);
    const values = [];
    const asked = [
      () => [gl.cullFace(gl.FRONT), gl.frontFace(gl.CW), gl.enable(gl.BLEND), gl.disable(gl.DITHER)],
      () => [gl.blendFuncSeparate(gl.SRC_COLOR, gl.DST_COLOR, gl.SRC_ALPHA, gl.DST_ALPHA), gl.depthFunc(gl.EQUAL)],
      () => [gl.blendEquationSeparate(gl.MIN, gl.MAX), gl.scissor(-1, 2, 3, 4), gl.clearColor(0.1, 0.2, 0.3, 1)],
      () => [gl.blendFunc(gl.ZERO, gl.ONE), gl.blendEquation(gl.FUNC_SUBTRACT), gl.enable(gl.STENCIL_TEST)],
      () => [gl.colorMask(1, 0, '', 2), gl.depthMask(0), gl.blendFunc(1, 2), gl.scissor(0, 0, -1, 1), gl.cullFace(0)],
      () => gl.clearColor(2, -1, 0, 0),
      () => [indexed.blendFunciOES(0, gl.ONE, gl.ONE), indexed.disableiOES(gl.BLEND, 0)],
    ].map((change) => {
      change();
      globalThis.asked = 0;
      values.push(names.map((name) => gl.getParameter(gl[name])).map((value) => `${value.constructor.name} ${value}`));
      return globalThis.asked > 0;
    });
    return { values, asked };
  };
  const { values, asked } = await (await page(t, { first })).run(survey);
  assert.deepEqual(values, (await (await page(t, { guarded: false })).run(survey)).values);
  assert.deepEqual(asked, [false, false, false, false, false, true, true]);
});

test('an object that exists is asked about once, until it is deleted', LIMIT, async (t) => {
  const first = () => {
    const { isTexture } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.isTexture = function (texture) {
      globalThis.asked = (globalThis.asked ?? 0) + 1;
      return isTexture.call(this, texture);
    };
  };
  const survey = () => {
    const [gl, other] = [context(), context()];
    const made = gl.createTexture();
    const answers = [gl.isTexture(made)];
    gl.bindTexture(gl.TEXTURE_2D, made);
    answers.push(gl.isTexture(made), gl.isTexture(made), gl.isTexture(made), other.isTexture(made));
    try {
      gl.isBuffer(made);
    } catch (error) {
      answers.push(error.name);
    }
    gl.deleteTexture(made);
    return { answers: [...answers, gl.isTexture(made), gl.isTexture(null)], asked: globalThis.asked };
  };
  const guarded = await (await page(t, { first })).run(survey);
  const bare = await (await page(t, { first, guarded: false })).run(survey);
  assert.deepEqual(guarded, { answers: bare.answers, asked: bare.asked - 2 });
});

test('a texture parameter that is set again is left out only where that changes nothing', LIMIT, async (t) => {
  const repeats = () =>
    ['webgl', 'webgl2'].map((kind) => {
      const gl = context(kind);
      const [one, other, cube] = [1, 2, 3].map(() => gl.createTexture());
      const seen = [];
      const bind = (texture) => gl.bindTexture(gl.TEXTURE_2D, texture);
      const set = (name, value, method = 'texParameteri') => {
        gl[method](gl.TEXTURE_2D, name, value);
        seen.push([gl.getError(), gl.getTexParameter(gl.TEXTURE_2D, name), gl.getError()]);
      };
      const twice = (...args) => [0, 1].map(() => set(...args));
      bind(one);
      twice(gl.TEXTURE_MAG_FILTER, gl.LINEAR_MIPMAP_LINEAR);
      for (const level of [2, -1]) twice(0x813d, level);
      twice(gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
      set(gl.TEXTURE_WRAP_S, gl.REPEAT, 'texParameterf');
      set(gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
      bind(other);
      set(gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
      gl.deleteTexture(other);
      set(gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
      bind(one);
      gl.bindTexture(gl.TEXTURE_CUBE_MAP, cube);
      bind(cube);
      set(gl.TEXTURE_WRAP_S, gl.REPEAT);
      bind(one);
      set(gl.TEXTURE_WRAP_S, gl.MIRRORED_REPEAT);
      return seen;
    });
  assert.deepEqual(await (await page(t)).run(repeats), await (await page(t, { guarded: false })).run(repeats));
});

test("an app's own loseContext disposes, and its own restore is guarded again", LIMIT, async (t) => {
  const { run } = await page(t);
  const found = await run(async () => {
    const gl = context();
    gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    target(gl, 256);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 256, 256, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(1 << 18));
    const kept = state().retainedBytes;
    const extension = gl.getExtension('WEBGL_lose_context');
    extension.loseContext();
    await sleep(300);
    const disposed = [kept, state().state, state().retainedBytes, gl.isContextLost(), gl.getError()];
    extension.restoreContext();
    await until(() => heard.length === 2);
    target(gl);
    program(gl, 'c = vec4(uv, 0, 1)')();
    const picture = read(gl);
    await loseAndRecover();
    return [...disposed, read(gl) === picture, heard];
  });
  assert.deepEqual(found, [
    1 << 18,
    'disposed',
    0,
    true,
    0x9242,
    true,
    ['webglcontextlost', 'webglcontextrestored', 'lost', 'restored'],
  ]);
});

test('calls that name a deleted or foreign object stay rejected in a replay', LIMIT, async (t) => {
  const { run } = await page(t);
  const found = await run(async () => {
    const [gl, other] = [context(), context()];
    const [deleted, kept] = [texture(gl), target(gl)];
    const draw = program(gl, 'c = vec4(1)');
    gl.deleteTexture(deleted);
    await sleep(600);
    gl.bindTexture(gl.TEXTURE_2D, deleted);
    gl.linkProgram(other.createProgram());
    draw();
    rekindle.simulateLoss(gl);
    await next('settled');
    return gl.getParameter(gl.TEXTURE_BINDING_2D) === kept.color;
  });
  assert.ok(found);
});

test('a context that is disposed of during its outage stays lost', LIMIT, async (t) => {
  const { run, crash } = await page(t);
  await run(() => void (globalThis.extension = (globalThis.gl = context()).getExtension('WEBGL_lose_context')));
  await crash(
    () =>
      run(() =>
        until(() => heard.length)
          .then(() => sleep(50))
          .then(() => extension.loseContext()),
      ),
    'disposed',
  );
  assert.deepEqual(await run(() => sleep(2000).then(() => [gl.isContextLost(), heard])), [
    true,
    ['lost', 'disposed', 'webglcontextlost'],
  ]);
});

test('objects and contexts that the app drops are freed', LIMIT, async (t) => {
  const { run } = await page(t);
  await run(async () => {
    const gl = context();
    for (let count = 0; count < 8; count++) {
      texture(gl);
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 128, 128, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(1 << 16));
    }
    await until(() => (gc(), state().retainedBytes === 1 << 16));
    gl.canvas.remove();
  });
  await run(() => until(() => (gc(), !state())));
});

test('a checkpoint of a texture that has just been collected leaves the errors as they were', LIMIT, async (t) => {
  const first = () => void (FinalizationRegistry.prototype.register = () => {});
  const { run } = await page(t, { first });
  const found = await run(async () => {
    const gl = context();
    const weak = new WeakRef(texture(gl));
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA,
      gl.RGBA,
      gl.UNSIGNED_BYTE,
      new VideoFrame(sketch(0).canvas, { timestamp: 0 }),
    );
    gl.bindTexture(gl.TEXTURE_2D, null);
    gl.enable(-1);
    await sleep(0);
    gc();
    const collected = !weak.deref();
    await until(() => state().readbacks);
    return [collected, gl.getError() === gl.INVALID_ENUM, gl.getError()];
  });
  assert.deepEqual(found, [true, true, 0]);
});

test('a canvas can opt out or be only observed', LIMIT, async (t) => {
  const { run } = await page(t, { tag: 'data-notice="false" data-mode="observe"' });
  const found = await run(async () => {
    const plain = Object.assign(document.createElement('canvas'), { width: 8 });
    plain.dataset.rekindle = 'off';
    plain.getContext('webgl');
    context().canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
    rekindle.simulateLoss();
    await until(() => heard.length === 4);
    return [rekindle.report().contexts.map(({ observing }) => observing), heard.toSorted()];
  });
  assert.deepEqual(found, [[true], ['lost', 'restored', 'webglcontextlost', 'webglcontextrestored']]);
});

test('a bad option is refused whole, and listeners take a signal', LIMIT, async (t) => {
  const { run, messages } = await page(t, { tag: 'data-notice="false" data-deadline-ms="soon"' });
  const found = await run(async () => {
    const refusals = [{ mode: 'off', journal: 1 }, { journalBytes: -1 }].map((options) => {
      try {
        return rekindle.configure(options);
      } catch (error) {
        return `${error}`.slice(0, 48);
      }
    });
    rekindle.addEventListener('lost', () => heard.push('aborted'), { signal: AbortSignal.abort() });
    context();
    const { cause, exact } = await loseAndRecover();
    return [refusals, cause, exact, heard];
  });
  assert.deepEqual(found, [
    ['TypeError: rekindle has no option "journal"; it ', `TypeError: rekindle's option "journalBytes" cann`],
    'simulated',
    2,
    ['lost', 'restored'],
  ]);
  assert.match(messages[0], /deadlineMs.*soon/);
});

test('where it cannot work, calls pass through and one message says why', LIMIT, async (t) => {
  const draws = () => {
    const gl = globalThis.early ?? context();
    program(gl, 'c = vec4(uv, 0, 1)')();
    return [read(gl) !== 'blank', rekindle.report().active, rekindle.report().contexts.length];
  };
  const ours = (messages) => messages.filter((text) => text.startsWith('rekindle:'));
  const strict = await page(t, { headers: { 'content-security-policy': "script-src 'self'" } });
  assert.deepEqual(await strict.run(draws), [true, false, 0]);
  assert.equal(ours(strict.messages).length, 1);
  assert.match(ours(strict.messages)[0], /wasm-unsafe-eval/);

  const late = await page(t, {
    first: () => void (globalThis.early = document.createElement('canvas').getContext('webgl')),
  });
  assert.deepEqual(await late.run(draws), [true, true, 0]);
  assert.deepEqual(
    ours(late.messages).map((text) => /before the guard loaded/.test(text)),
    [true],
  );
});

test('loading it twice is harmless', LIMIT, async (t) => {
  const { run, page: tab } = await page(t);
  await run(() => void (globalThis.before = [rekindle, WebGL2RenderingContext.prototype.clear]));
  await tab.addScriptTag({ url: 'guard.js' });
  assert.ok(await run(() => before[0] === rekindle && before[1] === WebGL2RenderingContext.prototype.clear));
});

test("a worker's events reach the page, and its own messages are undisturbed", LIMIT, async (t) => {
  const worker = `import './guard.js';
    onmessage = ({ data }) => { (globalThis.gl ??= data.getContext('webgl2')).clear(16384); postMessage('mine'); };`;
  const { run, crash } = await page(t, { files: { 'worker.js': worker } });
  await run(async () => {
    const canvas = document.createElement('canvas').transferControlToOffscreen();
    globalThis.worker = new Worker('worker.js', { type: 'module' });
    worker.onmessage = ({ data }) => heard.push(data);
    worker.postMessage(canvas, [canvas]);
    await until(() => heard.length);
  });
  assert.equal((await crash()).context, 'worker-1:1');
  assert.deepEqual(await run(() => [heard, worker instanceof Worker, worker.constructor === Worker]), [
    ['mine', 'lost', 'restored'],
    true,
    true,
  ]);
});
