// Compares screenshots.
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { fromRoot } from './paths.mjs';

/** The share of pixels, from 0 to 1, in which a channel of two PNGs differs by more than `tolerance`. */
export function difference(first, second, tolerance = 0) {
  const [a, b] = [first, second].map((png) => PNG.sync.read(png));
  if (a.width !== b.width || a.height !== b.height) return 1;
  let differing = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    if ([0, 1, 2, 3].some((channel) => Math.abs(a.data[i + channel] - b.data[i + channel]) > tolerance)) differing++;
  }
  return differing / (a.width * a.height);
}

/** How many colours a PNG has; a blank picture has one. */
export function countColors(png) {
  const { data } = PNG.sync.read(png);
  return new Set(new Uint32Array(data.buffer, data.byteOffset, data.length / 4)).size;
}

/** A screenshot of a page or locator. Chromium refuses one while its GPU process is starting again. */
export async function screenshot(target, tries = 50) {
  return target.screenshot().catch((error) => {
    if (tries === 0 || !error.message.includes('Unable to capture screenshot')) throw error;
    return sleep(100).then(() => screenshot(target, tries - 1));
  });
}

/** A screenshot of a page or locator, once it holds still. */
export async function stillPicture(target) {
  let previous = await screenshot(target);
  for (let tries = 0; tries < 100; tries++) {
    await sleep(150);
    const next = await screenshot(target);
    if (difference(previous, next) === 0) return next;
    previous = next;
  }
  throw new Error('the picture never holds still');
}

/**
 * Waits until a page or locator shows `expected`, exactly unless `tolerance` (per channel) or `share` (of pixels) allow
 * more. Otherwise throws, and keeps both pictures under target/failures/.
 */
export async function expectPicture(
  target,
  expected,
  { name = 'picture', tolerance, share = 0, timeout = 30_000 } = {},
) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const actual = await screenshot(target);
    const wrong = difference(actual, expected, tolerance);
    if (wrong <= share) return;
    if (Date.now() > deadline) {
      const stem = fromRoot('target/failures', name.replace(/\W+/g, '-'));
      await mkdir(path.dirname(stem), { recursive: true });
      await writeFile(`${stem}.expected.png`, expected);
      await writeFile(`${stem}.actual.png`, actual);
      throw new Error(`${name}: ${(wrong * 100).toFixed(2)}% of the pixels are wrong; see ${stem}.actual.png`);
    }
    await sleep(150);
  }
}
