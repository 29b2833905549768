// Ways of using WebGL that engines' users have reported losses in.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { difference, expectPicture, stillPicture, testIn } from '../support/index.mjs';
import { harness } from './harness.mjs';

const page = harness();
const LIMIT = { timeout: 120_000 };

test('an engine that stages its uploads and waits on a fence each frame carries on', LIMIT, async (t) => {
  const engine = async () => {
    const gl = context();
    const color = texture(gl);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 64, 64);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 64);
    for (globalThis.row = 0; row < 64; row++) {
      const staging = gl.createBuffer();
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, staging);
      gl.bufferData(
        gl.PIXEL_UNPACK_BUFFER,
        Uint8Array.from({ length: 256 }, (_, index) => index * row + 1),
        gl.STREAM_DRAW,
      );
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, 40, 1, gl.RGBA, gl.UNSIGNED_BYTE, 0);
      gl.deleteBuffer(staging);
      const sync = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      await until(() => gl.getSyncParameter(sync, gl.SYNC_STATUS) === gl.SIGNALED && (row < 20 || !globalThis.waiting));
      gl.deleteSync(sync);
    }
    await until(() => !heard.length || heard.includes('restored'));
    return [readTexture(gl, color), gl.getError()];
  };
  const expected = await (await page(t, { guarded: false })).run(engine);
  const { run, crash } = await page(t);
  await run(() => void (globalThis.waiting = true));
  const result = run(engine);
  await run(() => until(() => row === 20));
  await crash(() => run(() => void (waiting = false)));
  assert.deepEqual(await result, expected);
});

test('an atlas that was patched in pieces returns with no call from the app', LIMIT, async (t) => {
  const { run, crash, page: tab } = await page(t);
  await run(async () => {
    const gl = context('webgl');
    const draw = program(gl, 'c = vec4(texture2D(t, uv).aaa, 1)');
    texture(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.ALPHA, 64, 64, 0, gl.ALPHA, gl.UNSIGNED_BYTE, null);
    for (let glyph = 0; glyph < 40; glyph++) {
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, glyph % 2);
      const texels = Uint8Array.from({ length: 64 }, (_, index) => index * 4 + glyph);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, (glyph * 9) % 57, (glyph * 5) % 57, 7, 7, gl.ALPHA, gl.UNSIGNED_BYTE, texels);
      draw();
      await frame();
    }
    // By now the pieces have been merged into a mirror.
    await until(() => state().objects.some(({ kind, retainedBytes }) => kind === 'texture' && retainedBytes >= 4096));
  });
  const expected = await stillPicture(tab);
  await crash();
  await expectPicture(tab, expected, { name: 'patched atlas' });
});

test("a loss at each call of start-up, the guard's own included, changes nothing", LIMIT, async (t) => {
  const first = () => {
    const { prototype } = WebGL2RenderingContext;
    const { getExtension } = prototype;
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof value !== 'function' || name === 'constructor') continue;
      prototype[name] = function (...args) {
        if (--globalThis.countdown === 0) {
          const extension = getExtension.call(this, 'WEBGL_lose_context');
          const { loseContext, restoreContext } = Object.getPrototypeOf(extension);
          loseContext.call(extension);
          this.canvas.timer = setInterval(() => restoreContext.call(extension), 20);
        }
        return value.apply(this, args);
      };
    }
  };
  const { run } = await page(t, { first });
  const found = await run(async () => {
    const results = new Set();
    for (let call = 1; ; call++) {
      globalThis.countdown = call;
      const gl = context();
      const loser = gl.getExtension('WEBGL_lose_context');
      const { color } = target(gl);
      program(gl, 'c = vec4(uv, k.x, 1)')([0.5, 0, 0, 0]);
      const wasLost = countdown <= 0;
      countdown = -1;
      if (wasLost) await next('settled');
      clearInterval(gl.canvas.timer);
      results.add(readTexture(gl, color));
      loser.loseContext();
      if (!wasLost) return [call, [...results]];
    }
  });
  assert.ok(found[0] > 50);
  assert.equal(found[1].length, 1);
  assert.notEqual(found[1][0], 'blank');
});

// Firefox's cap is 300.
testIn('chromium', 'webkit')(
  'over the cap, a disposed context stays dead and a waiting one takes its place',
  LIMIT,
  async (t) => {
    const { run } = await page(t);
    const found = await run(async () => {
      const all = Array.from({ length: 17 }, () => context('webgl', {}, 8));
      const parked = rekindle.report().contexts.findIndex((report) => report.state === 'parked');
      all[16].getExtension('WEBGL_lose_context').loseContext();
      all[parked].clear(all[parked].COLOR_BUFFER_BIT);
      await until(() => state(parked).state === 'live');
      return [all[16].isContextLost(), state(16).state, heard];
    });
    assert.deepEqual(found, [true, 'disposed', ['webglcontextlost']]);
  },
);

test('after a burst of uploads from one canvas, the last of them is what comes back', LIMIT, async (t) => {
  const { run, crash, page: tab } = await page(t);
  await run(async () => {
    const gl = context();
    const draw = program(gl, 'c = vec4(texture2D(t, uv).rgb, 1)');
    const pen = sketch(0);
    texture(gl);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    globalThis.show = () => {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas);
      draw();
    };
    for (let glyph = 0; glyph < 15; glyph++) {
      pen.fillRect(glyph * 4, 54, 3, 8);
      show();
    }
    await until(() => state().readbacks);
  });
  const expected = await stillPicture(tab);
  await crash();
  await expectPicture(tab, expected, { name: 'last frame of a stream', timeout: 10_000 });
  await run(() => show());
  await stillPicture(tab);
  await expectPicture(tab, expected, { name: 'healed after a stream', timeout: 10_000 });
});

test('of 24 previews that draw as they scroll into view, each is right, before a loss and after', LIMIT, async (t) => {
  const previews = (kind) => {
    const paint = ({ target, isIntersecting }) => {
      const blue = [...document.body.children].indexOf(target) * 10;
      const gl = isIntersecting && target.getContext(kind);
      if (gl?.fillRect) Object.assign(gl, { fillStyle: `rgb(255 0 ${blue})` }).fillRect(0, 0, 100, 100);
      else if (gl) (gl.clearColor(1, 0, blue / 255, 1), gl.clear(gl.COLOR_BUFFER_BIT));
    };
    const observer = new IntersectionObserver((entries) => entries.forEach(paint));
    document.documentElement.style.overflow = 'hidden';
    document.body.style.cssText = 'display: grid; width: 100px';
    for (let count = 0; count < 24; count++) observer.observe(context(kind, {}, 100).canvas);
  };
  const [plain, guarded] = [await page(t, { guarded: false }), await page(t)];
  await plain.run(previews, '2d');
  await guarded.run(previews, 'webgl');
  for (const top of [0, 300, 600, 900, 1200, 1500, 1800, 2100, 900, 0]) {
    for (const { run } of [plain, guarded]) await run((top) => scrollTo(0, top), top);
    if (top === 1500) await guarded.run(() => rekindle.simulateLoss());
    await expectPicture(guarded.page, await stillPicture(plain.page), { name: `previews at ${top}` });
  }
});

testIn('chromium')('a viewer keeps the view that the user chose, with no reload and no request', LIMIT, async (t) => {
  const files = {
    'model.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle r="40" fill="teal"/></svg>',
  };
  const { run, crash, page: tab } = await page(t, { files, headers: { 'cache-control': 'no-store' } });
  await run(async () => {
    const gl = context();
    const image = Object.assign(new Image(), { src: 'model.svg' });
    await image.decode();
    texture(gl);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
    const draw = program(gl, 'c = vec4(texture2D(t, uv + k.xy).rgb, 1)');
    let pan = 0;
    addEventListener('pointermove', ({ clientX }) => (pan = clientX / 200));
    const loop = () => (requestAnimationFrame(loop), draw([pan, 0, 0, 0]));
    loop();
  });
  const first = await stillPicture(tab);
  await tab.mouse.move(60, 40);
  const chosen = await stillPicture(tab);
  assert.ok(difference(first, chosen) > 0);
  const requests = [];
  tab.on('request', (request) => requests.push(request.url()));
  await crash();
  await expectPicture(tab, chosen, { name: 'chosen view' });
  assert.deepEqual(requests, []);
});
