// Opens the apps of cases/, and waits for what they tell the page.

import assert from 'node:assert/strict';
import { after, afterEach, before } from 'node:test';
import { PNG } from 'pngjs';
import { canCrash, crashGpu, fromRoot, launchShared, open, serve } from '../support/index.mjs';

/** Notes every event of the element `#app` in `heard`. */
const LISTEN = `{
  window.heard = [];
  const { dispatchEvent } = EventTarget.prototype;
  HTMLElement.prototype.dispatchEvent = function (event) {
    if (this.id === 'app') heard.push({ type: event.type, detail: event.detail });
    return dispatchEvent.call(this, event);
  };
}`;

/** A PNG of one colour. */
export function plainPng(color, side = 128) {
  const png = new PNG({ width: side, height: side });
  for (let at = 0; at < png.data.length; at += 4) png.data.set([...color, 255], at);
  return PNG.sync.write(png);
}

export function colorAt(png, x, y) {
  const { data, width } = PNG.sync.read(png);
  return [...data.subarray((y * width + x) * 4).subarray(0, 3)];
}

/** Waits until the report of a page's app satisfies `holds`. */
export async function reportShows(page, holds) {
  for (let tries = 0; !holds(await page.evaluate('app.rekindle.report()')); tries++) {
    assert.ok(tries < 600, `the report never showed ${holds}`);
    await page.waitForTimeout(100);
  }
}

/** What a test does with an open page whose element is `#app`. */
function drive({ page, errors, messages }) {
  const details = (type) =>
    page.evaluate((type) => {
      const plain = (value) => (ArrayBuffer.isView(value) ? [...value] : value);
      return heard.filter((event) => event.type === type).map(({ detail }) => plain(detail));
    }, type);
  const control = (method, ...args) => page.evaluate(([method, args]) => app.rekindle[method](...args), [method, args]);
  /** The detail of the `count`th event of a type, once it has come. An `error` event fails the wait. */
  const until = async (type, count = 1, timeout = 60_000) => {
    const hasCome = ([type, count]) =>
      window.heard?.some((event) => event.type === 'error') ||
      window.heard?.filter((event) => event.type === type).length >= count;
    await page.waitForFunction(hasCome, [type, count], { polling: 20, timeout }).catch((error) => {
      throw new Error(`no ${type} #${count}: ${[...errors, ...messages].join('\n')}`, { cause: error });
    });
    if (type !== 'error') assert.deepEqual(await details('error'), []);
    return (await details(type))[count - 1];
  };
  /** Does `act`, and gives the detail of the next event of a type. */
  const next = async (type, act) => {
    const length = await page.evaluate((type) => heard.filter((event) => event.type === type).length, type);
    await act();
    return until(type, length + 1);
  };
  return {
    page,
    errors,
    messages,
    details,
    control,
    until,
    next,
    lose: () => next('settled', () => control('simulateLoss')),
  };
}

/** Gives a file's tests one browser and one server. After each test its pages close, and must have thrown nothing. */
export function useCases({ browser, dir = fromRoot('target/sites/cases') } = {}) {
  const files = {
    'kept.png': plainPng([250, 128, 114]),
    'fetched.png': plainPng([46, 139, 87]),
    'memory.png': plainPng([70, 130, 180]),
    'large-kept.png': plainPng([250, 128, 114], 512),
    'large-fetched.png': plainPng([46, 139, 87], 512),
    'large.bin': new Uint8Array(64 << 10),
    'block.bin': new Uint8Array(new Float32Array([0.8, 0.8, 0.2, 1]).buffer),
  };
  const opened = [];
  const cases = {
    open: (query, options) => cases.visit(`?${query}`, options),
    /** Crashes the GPU process, or else simulates a loss of a second in each open page. */
    crash: () =>
      canCrash()
        ? crashGpu(cases.browser)
        : Promise.all(opened.map((visit) => drive(visit).control('simulateLoss', 1000))),
    async visit(path, { prelude = '', ...options } = {}) {
      const visit = await open(cases.browser, cases.site.url + path, { prelude: LISTEN + prelude, ...options });
      opened.push(visit);
      return drive(visit);
    },
  };
  before(async () => {
    cases.site = await serve({ dir, files });
    cases.browser = await launchShared(browser);
  });
  afterEach(async () => {
    const visits = opened.splice(0);
    await Promise.all(visits.map(({ page }) => page.close()));
    assert.deepEqual(
      visits.flatMap(({ errors }) => errors),
      [],
    );
  });
  after(async () => {
    await cases.browser?.close();
    cases.site?.close();
  });
  return cases;
}

/** The colour of each tile of the `features` case. */
const TILES = {
  'rows of odd width': [200, 40, 10],
  'float texture': [51, 102, 204],
  'compressed texture': [0, 255, 0],
  'partial write': [10, 200, 200],
  'array texture': [40, 100, 50],
  'cube texture': [120, 100, 50],
  '3D texture': [200, 100, 50],
  'generated mips': [100, 100, 100],
  'integer texture': [200, 0, 255],
  'kept image': [250, 128, 114],
  'fetched image': [46, 139, 87],
  'image in memory': [70, 130, 180],
  'fetched uniform block': [204, 204, 51],
  'multisampled attachment 0': [255, 153, 0],
  'multisampled attachment 1': [51, 0, 153],
  'chain of regenerated textures': [220, 20, 120],
  'struct of arrays, indices and instances': [110, 220, 30],
  'stencil and blend': [102, 102, 0],
  'transient target': [153, 153, 153],
};

/** Checks the picture of the `features` case after `steps` messages, each of which adds a tile. */
export function checkTiles(png, steps = 0) {
  const added = Array.from({ length: steps }, (_, step) => [`step ${step + 1}`, [255, step + 1, 255]]);
  const { width, height } = PNG.sync.read(png);
  [...Object.entries(TILES), ...added].forEach(([name, expected], index) => {
    const [x, y] = [(((index % 8) + 0.5) * width) / 8, (((index >> 3) + 0.5) * height) / 6].map(Math.floor);
    const actual = colorAt(png, x, y);
    assert.ok(
      actual.every((channel, at) => Math.abs(channel - expected[at]) <= 1),
      `${name} is ${actual}, not ${expected}`,
    );
  });
}

/** A prelude that counts calls of WebGL's methods in `calls`, and runs `onCall(name, gl)` before each. */
export const watchCalls = (onCall = () => {}) => `{
  window.calls = {};
  const onCall = ${onCall}, { prototype } = WebGL2RenderingContext;
  window.native = { getExtension: prototype.getExtension, getParameter: prototype.getParameter };
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value !== 'function' || name === 'constructor') continue;
    prototype[name] = function (...args) {
      calls[name] = (calls[name] ?? 0) + 1;
      onCall(name, this);
      return value.apply(this, args);
    };
  }
}`;
