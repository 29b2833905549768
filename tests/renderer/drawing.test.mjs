// What the API draws, what that costs, and what it says to mistakes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stillPicture } from '../support/index.mjs';
import { colorAt, useCases, watchCalls } from './cases.mjs';

const cases = useCases();

async function batching(query, options) {
  const app = await cases.open(`case=batching&release&${query}`, options);
  await app.until('done');
  const way = async (name) => {
    const [picture, draws, instances, bytes, crossings] = await app.until(name);
    return { picture, draws, instances, bytes, crossings };
  };
  return { app, way };
}

test('neighbouring objects merge, and a frame is one crossing', async () => {
  const { app, way } = await batching('');
  const { picture } = await way('each');
  const expected = { picture, draws: 1, instances: 1200, bytes: 1200 * 32, crossings: 1 };
  // What the frame before has uploaded is left out: all of it, and then the first object.
  assert.deepEqual(await way('each'), { ...expected, bytes: 0 });
  assert.deepEqual(await way('growing'), { ...expected, bytes: 1199 * 32 });
  assert.deepEqual(await way('alternating'), { ...expected, draws: 1200 });
  assert.deepEqual(await way('sorted'), { ...expected, draws: 2 });
  // A large slice is uploaded as its pass ends, so the screenshot's own read makes a second crossing.
  assert.deepEqual(await way('slice'), { ...expected, crossings: 2 });
  assert.deepEqual(await way('sprites'), { ...expected, crossings: 2 });
  const { picture: layered, draws } = await way('many textures');
  assert.deepEqual([layered, draws], [picture, 1 + 2]);
  const particles = await way('particles');
  assert.deepEqual([particles.picture, particles.draws, particles.instances], [picture, 2, 2400]);
  const colored = await way('a texture each');
  assert.deepEqual([colored.picture, colored.draws], [picture, 1200 / 16]);
  assert.notEqual((await way('scattered')).picture, picture);
  assert.deepEqual(await way('placed'), { ...colored, bytes: 1200 * 12 });
  assert.deepEqual(colorAt(await stillPicture(app.page), 35, 25), [83, 16, 99]);
});

test('each draw has what was set before it, and those that have the same merge', async () => {
  const app = await cases.open('case=bindings');
  await app.until('done');
  const passes = await app.details('pass');
  assert.equal(passes.length, 24);
  for (const [seed, [picture, expected, draws, fewest]] of passes.entries()) {
    assert.deepEqual([picture, draws], [expected, fewest], `seed ${seed}`);
  }
});

for (const into of ['', '&into=transient', '&into=kept']) {
  test(`objects and lists are uploaded from their first change, and again after a loss${into}`, async () => {
    const run = async (query) => {
      const app = await cases.open(`case=changes&${query}${into}`);
      await app.until('done');
      const frames = await app.details('frame');
      return { app, pictures: frames.map(([picture]) => picture), bytes: frames.map(([, bytes]) => bytes) };
    };
    const [whole, ...parts] = await Promise.all(['way=slice', 'way=objects&losses', 'way=list&losses'].map(run));
    assert.ok(new Set(whole.pictures).size > 10);
    const still = await stillPicture(whole.app.page);
    await cases.crash();
    for (const { app, pictures, bytes } of parts) {
      assert.deepEqual(pictures, whole.pictures);
      // The journal keeps all that goes into a kept target.
      if (!into.includes('kept')) assert.ok(bytes.at(-1) <= 2 && whole.bytes.at(-1) > 28_000, `${bytes}`);
      await app.until('settled', 3);
      assert.deepEqual(await stillPicture(app.page), still);
    }
  });
}

test('the depth test holds after a readback', async () => {
  const app = await cases.open('case=depth');
  await app.until('read');
  assert.deepEqual(colorAt(await stillPicture(app.page), 200, 150), [0, 255, 0]);
});

test('a long draw is split, and draws the same', async () => {
  const whole = await (await batching('')).way('each');
  const split = await (await batching('split=1000')).way('each');
  assert.deepEqual(split, { ...whole, draws: Math.ceil(1200 / 250) });
});

test('a steady release frame asks nothing, allocates nothing and repeats no state', async () => {
  const app = await cases.open('case=features&release', { prelude: watchCalls() });
  await app.until('drawn');
  await app.next('drawn', () => app.control('send', 'step'));
  const [frame] = await app.page.evaluate(() => {
    // The calls of the animation frame alone.
    const request = window.requestAnimationFrame;
    return new Promise((resolve) => {
      window.requestAnimationFrame = (draw) =>
        request((time) => {
          window.calls = {};
          draw(time);
          resolve([{ ...calls }]);
        });
      app.rekindle.send('step');
    });
  });
  assert.equal(frame.drawArrays + frame.drawElements, 23);
  const blocking = /^(get|finish|check|clientWait)/;
  const repeated = /^(createVertexArray|enableVertexAttribArray|uniform|samplerParameter)/;
  assert.deepEqual(
    Object.keys(frame).filter((name) => blocking.test(name) || repeated.test(name)),
    [],
  );
});

test('each mistake is a typed error with the facts in it, and the device goes on', async () => {
  const app = await cases.open('case=errors');
  await app.until('drawn');
  const expected = {
    fragment: /^Shader: the fragment shader of `broken` does not compile\n3 \| color = missing;\nERROR.*missing/,
    vertex: /^Shader: the vertex shader .*\n3 \| nonsense\n/,
    link: /^Shader: `` does not link: .*uv/s,
    'missing attribute': /^Unbound: .*`tint`/,
    'attribute type': /^Mismatch: `place` needs a float/,
    'data length': /^Length: .*expected 24, got 23/,
    'texture size': /^Range: the texture's width is \d+, outside 1 to \d+/,
    'empty texture': /^Range: the texture's width is 0,/,
    'broken image': /^Load: cannot load block.bin: .*decode/,
    'missing image': /^Load: cannot load nowhere.png: .*404/,
    'buffer write': /^Range: .* is 28, outside 0 to 24/,
    'huge offset': /^Range: .* is 17179869188,/,
    'texture write': /^Range: the right edge is 4294967296,/,
    'mip level': /^Range: the mip level is 40, outside 0 to 0/,
    'no pipeline': /^Mismatch: `draw` needs a pipeline/,
    'no texture': /^Unbound: .*`t`/,
    'uniform length': /^Length: .*expected 4, got 3/,
    'uniform type': /^Mismatch: `tint` needs f32/,
    'object size': /^Length: .*expected 32, got 4/,
    'list range': /^Range: .* is 2, outside 0 to 1/,
    'list parts': /^Mismatch: .*whole attributes/,
    'vertex range': /^Range: .* is 4, outside 0 to 3/,
    'endless draw': /^Range: the draw's vertices over all instances is 1152921504606846976,/,
    feedback: /^Mismatch: `t` needs a texture that the pass does not draw into/,
    webgl: /^Gl: WebGL error 1282 in Device::pass `floats into integers`/,
    'no element': /^NoElement: .*#nowhere/,
    'foreign handle': /^ForeignHandle: `theirs`/,
    'dropped device': /^Closed/,
    'dropped during a read': /^Closed/,
  };
  const actual = Object.fromEntries(await app.details('mistake'));
  assert.deepEqual(Object.keys(actual), Object.keys(expected));
  for (const [name, pattern] of Object.entries(expected)) assert.match(actual[name], pattern);
  assert.deepEqual(colorAt(await stillPicture(app.page), 200, 150), [0, 255, 0]);
});

test('no WebGL 2 and a refused context are told apart', async () => {
  const none = await cases.open('', { prelude: 'delete window.WebGL2RenderingContext' });
  assert.equal((await none.until('error')).kind, 'NoWebGl2');
  const refused = await (await cases.open('canvas&taken')).until('error');
  assert.equal(refused.kind, 'Refused');
  assert.match(refused.message, /existing context of a different type/);
});

for (const thread of ['page', 'worker']) {
  test(`size, pixel ratio and input reach an app on the ${thread}`, async () => {
    const app = await cases.open(`case=probe&${thread}`, { deviceScaleFactor: 2 });
    const { page } = app;
    await app.until('drawn');
    await app.next('event', () => page.setViewportSize({ width: 320, height: 200 }));
    await page.mouse.move(10, 20);
    await page.mouse.down();
    await page.mouse.up();
    await app.until('event', 4);
    await app.next('event', () => page.mouse.wheel(0, 30));
    await page.keyboard.press('w');
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['x'], 'ünï.png'));
      return transfer;
    });
    await page.dispatchEvent('canvas', 'drop', { dataTransfer });
    await app.until('event', 8);
    const events = await app.details('event');
    assert.match(events.splice(4, 1)[0], /^Wheel\(\[0.0, [1-9]/);
    assert.deepEqual(events, [
      'Resized [640, 400] 2',
      'Move [20.0, 40.0] 0',
      'Down [20.0, 40.0] 1',
      'Up [20.0, 40.0] 0',
      'Key { code: "KeyW", key: "w", pressed: true, repeat: false }',
      'Key { code: "KeyW", key: "w", pressed: false, repeat: false }',
      'Files ["ünï.png"]',
    ]);
  });
}

test('stopping an app releases its context, its element and its worker', async () => {
  const prelude = watchCalls((_, gl) => (window.gl = gl));
  const onPage = await cases.open('case=probe', { prelude });
  const inWorker = await cases.open('case=probe&worker');
  await Promise.all([onPage.until('drawn'), inWorker.until('drawn')]);
  const closed = new Promise((resolve) => inWorker.page.workers()[0].on('close', resolve));
  for (const app of [onPage, inWorker]) {
    await app.next('disposed', () => app.control('stop'));
    assert.deepEqual(await app.page.evaluate(() => [app.childElementCount, 'rekindle' in app]), [0, false]);
  }
  await closed;
  assert.ok(await onPage.page.evaluate(() => gl.isContextLost()));
  const session = await onPage.page.context().newCDPSession(onPage.page);
  const { result } = await session.send('Runtime.evaluate', { expression: 'app' });
  assert.deepEqual((await session.send('DOMDebugger.getEventListeners', { objectId: result.objectId })).listeners, []);
});
