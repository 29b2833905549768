// The ways in which contenders are timed. Each takes them in turn, round after round, checks that all drew the same
// picture, and returns one result for each, in order.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import {
  countColors,
  crashGpu,
  difference,
  fromRoot,
  launchChosen,
  open,
  stillPicture,
} from '../tests/support/index.mjs';
import { openContender, prepare, serveContender } from './pages.mjs';

/** Different libraries round a turned, filtered sprite's edge differently. */
const ALIKE = { tolerance: 16, share: 0.02 };

const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
export const median = (values) => percentile(values, 0.5);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export async function withBrowser(use) {
  const browser = await launchChosen({ gpu: 'opengl' });
  return use(browser).finally(() => browser.close());
}

function expectSamePictures(contenders, pictures) {
  const folder = fromRoot('target/bench/pictures');
  mkdirSync(folder, { recursive: true });
  for (const [i, { name }] of contenders.entries())
    writeFileSync(`${folder}/${name.replace(/\W+/g, '-')}.png`, pictures[i]);
  if (countColors(pictures[0]) < 2) throw new Error(`${contenders[0].name} drew nothing`);
  for (const [i, { name, workload }] of contenders.entries()) {
    const { tolerance = 0, share = 0 } = workload === contenders[0].workload ? {} : ALIKE;
    const wrong = difference(pictures[0], pictures[i], tolerance);
    if (wrong > share) {
      throw new Error(
        `${name} and ${contenders[0].name} differ in ${(wrong * 100).toFixed(1)}% of pixels; see ${folder}`,
      );
    }
  }
}

/** Takes `rounds` samples of each subject, reversing the order in every other round. */
async function inTurn(subjects, rounds, sample) {
  const samples = subjects.map(() => []);
  for (let round = 0; round < rounds; round++) {
    const order = [...subjects.keys()];
    for (const i of round % 2 ? order.reverse() : order) samples[i].push(await sample(subjects[i], i));
  }
  return samples;
}

/** The median of each field. */
const medians = (samples) =>
  Object.fromEntries(Object.keys(samples[0]).map((key) => [key, median(samples.map((sample) => sample[key]))]));

/**
 * Opens all contenders side by side, and samples them in turn. A page stays as fast or slow as its compiler and memory
 * layout happened to make it, so a close comparison takes several `sittings`, each in a new browser.
 */
async function sideBySide(contenders, { rounds, warmUp, sittings = 1 }, sample) {
  for (const contender of contenders) await prepare(contender);
  const sit = async (browser) => {
    const pages = [];
    for (const contender of contenders) {
      const opened = await openContender(browser, contender);
      await opened.call('start');
      await opened.call('frames', warmUp);
      pages.push(opened);
    }
    const samples = await inTurn(pages, rounds, sample);
    const pictures = [];
    for (const { page, picture } of pages) pictures.push(await page.evaluate('window.showAll = true').then(picture));
    expectSamePictures(contenders, pictures);
    return samples;
  };
  const all = [];
  while (all.length < sittings) all.push(await withBrowser(sit));
  return contenders.map((_, i) => medians(all.flatMap((samples) => samples[i])));
}

/** Gives each sample a page of its own, alone in the browser. */
async function oneByOne(contenders, rounds, sample) {
  for (const contender of contenders) await prepare(contender);
  return withBrowser(async (browser) => {
    const pictures = [];
    const samples = await inTurn(contenders, rounds, async (contender, i) => {
      const opened = await openContender(browser, contender);
      const result = await sample(opened, browser);
      pictures[i] = await opened.picture();
      await opened.page.close();
      return result;
    });
    expectSamePictures(contenders, pictures);
    return samples.map(medians);
  });
}

/**
 * Milliseconds a frame: the median frame, since other processes take the core away from some, plus the mean of the
 * work that was put off to between frames, which a median would miss.
 */
export const frameTimes = (contenders, { rounds = 9, frames = 10, warmUp = 30, leadIn = 10, sittings } = {}) =>
  sideBySide(contenders, { rounds, warmUp, sittings }, async ({ call, page }) => {
    const allocations = () => page.evaluate('bench.allocations?.() ?? 0');
    // A page's timers go on while the others take their turns, which is no part of a steady frame.
    await call('frames', leadIn);
    const before = await allocations();
    const samples = await call('frames', frames);
    const each = (key) => samples.map((sample) => sample[key]);
    const p99 = (key) =>
      percentile(
        samples.map((sample) => sample[key] + sample.upkeep),
        0.99,
      );
    return {
      thread: median(each('thread')) + mean(each('upkeep')),
      finished: median(each('finished')) + mean(each('upkeep')),
      threadP99: p99('thread'),
      finishedP99: p99('finished'),
      allocations: ((await allocations()) - before) / frames,
    };
  });

export const answerTimes = (contenders) =>
  sideBySide(contenders, { rounds: 31, warmUp: 10 }, async ({ call }) => ({ answer: await call('ask') }));

/**
 * Milliseconds until the page hears that the app has drawn: from navigation, and from a pointer event.
 * The probe cannot reach into a worker, so these pages run without it.
 */
export async function latencies(contenders) {
  const listen = `window.drawn = []; addEventListener('pointermove', (event) => (window.movedAt = event.timeStamp), true);
    addEventListener('drawn', () => drawn.push(performance.now() - (window.movedAt ?? 0)), true);`;
  const site = await serveContender(contenders[0], listen);
  const pictures = [];
  const sample = (browser) => async (contender, i) => {
    const { page } = await open(browser, `${site.url}?${new URLSearchParams(contender.params)}`);
    const nextDraw = async () => (await page.waitForFunction('drawn.shift()', null, { polling: 50 })).jsonValue();
    const start = await nextDraw();
    pictures[i] = await stillPicture(page);
    const input = [];
    await page.evaluate('drawn.length = 0');
    while (input.length < 7) input.push(await page.mouse.move(50 + input.length, 50).then(nextDraw));
    await page.close();
    return { start, input: mean(input) };
  };
  const samples = await withBrowser((browser) => inTurn(contenders, 5, sample(browser))).finally(site.close);
  expectSamePictures(contenders, pictures);
  return samples.map(medians);
}

export const startUpTimes = (contenders, rounds = 5) =>
  oneByOne(contenders, rounds, async ({ call }) => ({ finished: await call('startUp') }));

/** Draws until the guard has put away what it keeps, as it has long before most real losses. */
async function coolDown({ contender, page, call }) {
  const residentBytes = () => page.evaluate('rekindle.report().contexts[0].residentBytes');
  const coldAt = Date.now() + 4000;
  let [before, after] = [];
  do {
    await call('frames', 30);
    [before, after] = [after, contender.guarded && (await residentBytes())];
  } while (contender.guarded && (Date.now() < coldAt || after < before));
}

/** Chromium's real outages last a second. */
const OUTAGE_MS = 300;
/** A restore spans dozens of frames, so an error in what an ordinary one takes is multiplied by as many. */
const STEADY_FRAMES = 100;

/** Milliseconds from the restored event to the first finished frame; the thread's time from then, and from the loss. */
export const restoreTimes = (contenders, rounds = 5) =>
  sideBySide(contenders, { rounds, warmUp: 5 }, async (opened) => {
    const session = await opened.page.context().newCDPSession(opened.page);
    await session.send('Performance.enable');
    const taskTime = async () =>
      (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
    const busyFor = async (...call) => {
      const before = await taskTime();
      return { ...(await opened.call(...call)), busy: (await taskTime()) - before };
    };
    await coolDown(opened);
    const steadyFrame = (await busyFor('frames', STEADY_FRAMES, true)).busy / STEADY_FRAMES;
    const waiting = (await busyFor('arm', OUTAGE_MS)).busy - steadyFrame;
    const { restoredAt, firstAt, frames, busy } = await busyFor('recover');
    const restoring = busy - steadyFrame * frames;
    return { firstFrame: firstAt - restoredAt, restoring, sinceLoss: waiting + restoring };
  });

/** Milliseconds from a crash of the GPU process to the first exact frame. */
export const crashTimes = (contenders, rounds = 5) =>
  oneByOne(contenders, rounds, async ({ call }, browser) => {
    await call('start');
    await call('frames', 30);
    await call('arm');
    const recovery = call('recover');
    const crashedAt = Date.now();
    const [{ exactAt }] = await Promise.all([recovery, crashGpu(browser)]);
    return { finished: exactAt - crashedAt };
  });

/** MiB in use once the page has gone quiet: by its own process, and by the whole browser. Reads Linux's /proc. */
export async function memoryUse(contenders) {
  const results = [];
  const pictures = [];
  for (const contender of contenders) {
    await withBrowser(async (browser) => {
      const opened = await openContender(browser, contender);
      await opened.call('start');
      await coolDown(opened);
      for (let i = 0; i < 3; i++) await opened.page.requestGC().then(() => opened.call('frames', 30));
      const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
      const mebibytes = ({ id }) => readFileSync(`/proc/${id}/smaps_rollup`, 'utf8').match(/^Pss: +(\d+)/m)[1] / 1024;
      const total = (processes) => processes.reduce((sum, each) => sum + mebibytes(each), 0);
      results.push({ page: total(processInfo.filter(({ type }) => type === 'renderer')), browser: total(processInfo) });
      pictures.push(await opened.picture());
    });
  }
  expectSamePictures(contenders, pictures);
  return results;
}
