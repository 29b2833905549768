// Corners of the WebGL specifications. Each script gives the same answer guarded, across a loss, as it does bare.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { crashGpu, testIn } from '../support/index.mjs';
import { harness } from './harness.mjs';

const LIMIT = { timeout: 120_000 };
const page = harness();

/** `lose` waits for a few frames first, so that the journal has dropped what the model takes to be overwritten. */
const SCRIPTS = {
  async 'setting a canvas to the size that it has keeps its picture'(lose) {
    const gl = context('webgl2', { preserveDrawingBuffer: true });
    program(gl, 'c = vec4(uv, 0, 1)')();
    gl.canvas.width = 64;
    gl.canvas.setAttribute('height', '64');
    await lose();
    return read(gl);
  },
  async 'a transfer to a bitmap clears even a preserved drawing buffer'(lose) {
    const gl = new OffscreenCanvas(64, 64).getContext('webgl2', { preserveDrawingBuffer: true });
    const draw = program(gl, 'if (uv.x > k.x) discard; c = vec4(1)');
    draw([1, 0, 0, 0]);
    gl.canvas.transferToImageBitmap();
    draw([0.5, 0, 0, 0]);
    await lose();
    return read(gl);
  },
  async 'an empty or huge canvas tells the true size of its buffer during an outage'() {
    const gl = context();
    Object.assign(gl.canvas, { width: 0, height: 32767 });
    globalThis.rekindle?.simulateLoss();
    return [gl.drawingBufferWidth, gl.drawingBufferHeight];
  },
  async 'an array of one uniform takes a longer list'(lose) {
    const gl = context();
    const draw = program(gl, 'c = one[0]', 'uniform vec4 one[1];');
    draw();
    gl.uniform4fv(gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'one'), [1, 0, 1, 1, 0, 1, 0, 1]);
    await frame().then(() => sleep(0));
    draw();
    await lose();
    draw();
    return read(gl);
  },
  async 'a rejected clear, blit or copy overwrites nothing'(lose) {
    const gl = context();
    const draw = program(gl, 'c = vec4(uv, 0, 1)');
    const incomplete = gl.createFramebuffer();
    const counts = texture(gl);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8UI, 64, 64);
    const integers = framebuffer(gl, counts);
    const blit = () => gl.blitFramebuffer(0, 0, 64, 64, 0, 0, 64, 64, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    const rejected = [
      () => (gl.bindFramebuffer(gl.READ_FRAMEBUFFER, integers), blit()),
      () => blit(),
      () => gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, 64, 64),
      () => (gl.bindFramebuffer(gl.FRAMEBUFFER, null), gl.copyTexSubImage3D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, 0, 64, 64)),
      () => (
        gl.bindFramebuffer(gl.FRAMEBUFFER, incomplete), gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGB, 0, 0, 8, 8, 0)
      ),
      () => {
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, counts, 0);
        gl.clear(gl.COLOR_BUFFER_BIT);
      },
    ];
    const found = [];
    for (const call of rejected) {
      const { color } = target(gl);
      gl.bindTexture(gl.TEXTURE_2D, null);
      draw();
      await frame().then(() => sleep(0));
      gl.bindTexture(gl.TEXTURE_2D, color);
      call();
      const error = gl.getError();
      await lose();
      found.push(error && readTexture(gl, color, 64));
      gl.deleteTexture(color);
    }
    return found;
  },
  async 'a program whose shaders were detached can be linked again'(lose) {
    const gl = context();
    const handle = gl.createProgram();
    const link = () => {
      for (const stage of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
        const shader = gl.createShader(stage);
        gl.shaderSource(shader, 'void main() {}');
        gl.compileShader(shader);
        gl.attachShader(handle, shader);
      }
      gl.linkProgram(handle);
      for (const shader of gl.getAttachedShaders(handle)) gl.detachShader(handle, shader);
      return gl.getProgramParameter(handle, gl.LINK_STATUS);
    };
    const first = link();
    await lose();
    return [first, link()];
  },
  async 'a program that is deleted while current keeps its uniforms'(lose) {
    const gl = context();
    program(gl, 'c = k')();
    const handle = gl.getParameter(gl.CURRENT_PROGRAM);
    gl.linkProgram(handle);
    gl.deleteProgram(handle);
    gl.uniform4f(gl.getUniformLocation(handle, 'k'), 1, 0, 1, 1);
    await lose();
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    return read(gl);
  },
  async 'a query has no result in the task that ended it'(lose) {
    const gl = context();
    const query = gl.createQuery();
    gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
    program(gl, 'c = vec4(1)')();
    await lose();
    gl.endQuery(gl.ANY_SAMPLES_PASSED);
    const isAvailable = () => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE);
    const early = isAvailable();
    await until(isAvailable);
    return [`${early}`, gl.getQueryParameter(query, gl.QUERY_RESULT)];
  },
  async 'a change of colour space clears the canvas'(lose) {
    const gl = context('webgl2', { preserveDrawingBuffer: true });
    const draw = program(gl, 'if (uv.x > k.x) discard; c = vec4(1)');
    draw([1, 0, 0, 0]);
    gl.drawingBufferColorSpace = 'display-p3';
    draw([0.5, 0, 0, 0]);
    await lose();
    return read(gl);
  },
  async 'an SVG image from a blob has the size of its element'(lose) {
    const gl = context();
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle cx="4" cy="4" r="4"/></svg>';
    const image = new Image(32, 32);
    image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
    await image.decode();
    const color = texture(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    await lose();
    return readTexture(gl, color, 32);
  },
  async 'a call that needs an extension stays rejected when that is turned on later'(lose) {
    const gl = context('webgl', { preserveDrawingBuffer: true });
    const draw = program(gl, 'c = k');
    draw([1, 0.5, 0, 1]);
    gl.enable(gl.BLEND);
    gl.blendEquation(0x8007);
    draw([0, 1, 1, 1]);
    gl.getExtension('EXT_blend_minmax');
    await lose();
    return [read(gl), gl.getParameter(gl.BLEND_EQUATION)];
  },
  async 'the error of an invalid question hides no other, and is gone once read'(lose) {
    const gl = context();
    const errors = () => `${[...new Set([gl.getError(), gl.getError(), gl.getError()])].sort()}`;
    const found = [];
    for (const before of [() => {}, () => gl.bindBuffer(1, null), () => gl.drawArrays(gl.POINTS, 0, 1)]) {
      before();
      found.push(`${gl.getTexParameter(1, 1)} ${errors()}`);
      await lose();
      found.push(errors());
    }
    return found;
  },
};

async function lose() {
  for (let count = 0; count < 3; count++) await frame();
  if (globalThis.rekindle) await loseAndRecover();
}

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(name, LIMIT, async (t) => {
    const source = `Object.values({ ${script} })[0](${lose})`;
    const expected = await (await page(t, { guarded: false })).run(source);
    assert.ok(
      [expected].flat().every((answer) => answer && answer !== 'blank'),
      `${expected} proves nothing`,
    );
    assert.deepEqual(await (await page(t)).run(source), expected);
  });
}

test(
  'a canvas that has grown past the size at which the browser gives a context still gets a spare',
  LIMIT,
  async (t) => {
    const first = () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (...args) {
        return this.width > 64 ? null : getContext.apply(this, args);
      };
    };
    const { run } = await page(t, { first });
    const [before, during] = await run(() => {
      const gl = context();
      gl.canvas.width = 65;
      program(gl, 'c = vec4(uv, 0, 1)')();
      const before = read(gl);
      rekindle.simulateLoss();
      return [before, read(gl)];
    });
    assert.notEqual(before, 'blank');
    assert.equal(during, before);
  },
);

/** One context for each question, since the first that notices a crash moves the rest to a working context. */
function prepareQuestions() {
  const questions = [
    (gl, { linked }) => gl.getAttribLocation(linked, 'p'),
    (gl, { linked }) => gl.getUniformBlockIndex(linked, 'Block'),
    (gl, { color }) => gl.isTexture(color),
    (gl) => gl.getParameter(gl.SAMPLE_COVERAGE_INVERT),
    (gl) => gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE),
    (gl) => gl.getParameter(gl.VERSION),
    (gl) => gl.getParameter(gl.IMPLEMENTATION_COLOR_READ_TYPE),
    (gl) => gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA8, gl.SAMPLES),
  ].map((question) => {
    const gl = context();
    const linked = gl.createProgram();
    for (const [stage, source] of [
      [gl.VERTEX_SHADER, 'in vec4 p; uniform Block { vec4 b; }; void main() { gl_Position = p + b; }'],
      [gl.FRAGMENT_SHADER, 'out highp vec4 c; void main() { c = vec4(1); }'],
    ]) {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, `#version 300 es\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(linked, shader);
    }
    gl.linkProgram(linked);
    gl.sampleCoverage(1, true);
    globalThis.gl = gl;
    return question.bind(null, gl, { linked, ...target(gl) });
  });
  globalThis.askAll = () => questions.map((question) => `${question()}`);
}

testIn('chromium')(
  'in the blind window after a crash, each kind of question gets its true answer',
  LIMIT,
  async (t) => {
    const bare = await page(t, { guarded: false });
    await bare.run(prepareQuestions);
    const expected = await bare.run(() => askAll());
    const first = () => void (globalThis.native = WebGL2RenderingContext.prototype.getParameter);
    const { run, browser, page: tab } = await page(t, { first });
    await run(prepareQuestions);
    const spinning = tab.waitForEvent('console');
    const found = run(() => {
      console.log('spinning');
      while (native.call(gl, gl.GENERATE_MIPMAP_HINT));
      return askAll();
    });
    await spinning;
    await crashGpu(browser);
    assert.deepEqual(await found, expected);
  },
);
