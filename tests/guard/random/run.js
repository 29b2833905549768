// Runs random programs bare, guarded, and guarded with losses, and shrinks any on which they disagree.
import { generate } from './generate.js';
import { errors, observe, pixels } from './observe.js';
import { random } from './writer.js';

const JOURNAL_BYTES = 4 << 20;
/** A frame that the guard was not loaded into. */
const bare = document.body.appendChild(document.createElement('iframe')).contentDocument;
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
export const tally = { losses: 0, readbacks: 0, unsteady: 0 };

rekindle.configure({ notice: false, journalBytes: JOURNAL_BYTES });

function argument(arg, gl, objects, locations) {
  if (arg?.location) {
    const key = `${arg.program} ${arg.location}`;
    const program = objects[arg.program]?.handle;
    if (!locations.has(key) && program) locations.set(key, gl.getUniformLocation(program, arg.location));
    return locations.get(key) ?? null;
  }
  if (arg?.ref !== undefined) return objects[arg.ref]?.handle ?? null;
  const next = random(arg?.seed);
  if (arg?.bytes) {
    const value = () =>
      arg.bytes === 'Float32Array' ? Math.round(next() * 32) / 16 - 1 : next() * (arg.below ?? 2 ** 32);
    return globalThis[arg.bytes].from({ length: arg.length }, value);
  }
  if (!arg?.picture) return arg;
  const data = new ImageData(
    Uint8ClampedArray.from({ length: 256 }, () => next() * 256),
    8,
    8,
  );
  if (arg.picture === 'data') return data;
  const context = Object.assign(document.createElement('canvas'), { width: 8, height: 8 }).getContext('2d');
  context.putImageData(data, 0, 0);
  return context.canvas;
}

const reportOf = (id) => rekindle.report().contexts.find((context) => context.id === id);

/** Waits until the guard has ended its epoch. */
const endFrame = () => new Promise(requestAnimationFrame).then(() => sleep(0));

/** Lets the journal age, then lowers its bound to just where the guard takes checkpoints. */
async function checkpoint(gl, id) {
  for (let frame = 0; frame < 4; frame++) {
    gl.lineWidth(1);
    await endFrame();
  }
  const before = reportOf(id);
  rekindle.configure({ journalBytes: before.journalBytes * 3 });
  gl.lineWidth(1);
  await endFrame();
  for (let tries = 0; tries < 20 && reportOf(id).journalBytes >= before.journalBytes; tries++) {
    await sleep(5);
    // They are under way. What they replace counts as the journal's, and must not overflow it.
    if (gl.texStorage2D) rekindle.configure({ journalBytes: JOURNAL_BYTES });
  }
  rekindle.configure({ journalBytes: JOURNAL_BYTES });
}

async function run({ webgl2, steps }, mode) {
  const canvas = Object.assign((mode === 'bare' ? bare : document).createElement('canvas'), { width: 8, height: 8 });
  const gl = canvas.getContext(webgl2 ? 'webgl2' : 'webgl', {
    antialias: false,
    stencil: true,
    preserveDrawingBuffer: true,
  });
  const id = mode === 'bare' ? 0 : Math.max(...rekindle.report().contexts.map((context) => context.id));
  const objects = [];
  const locations = new Map();
  const log = [];
  const recover = async () => {
    while (mode === 'losses' && ['lost', 'backing-off'].includes(reportOf(id).state)) await sleep(2);
  };
  for (const [index, [method, ...args]] of steps.entries()) {
    if (method === 'lose') {
      // A loss takes unread errors with it.
      log.push([`step ${index} errors`, `${errors(gl)}`]);
      if (mode === 'losses') rekindle.simulateLoss(canvas);
    } else if (method === 'extend') {
      // As engines do, it gives the context the extension's methods under their names in WebGL 2.
      const extension = gl.getExtension(args[0]);
      for (const key in extension) {
        if (extension[key].bind) gl[key.replace(/(OES|ANGLE)$/, '')] = extension[key].bind(extension);
      }
    } else if (method === 'resize') {
      canvas.width = args[0];
    } else if (method === 'recover') {
      await recover();
    } else if (method === 'checkpoint' || method === 'frame') {
      await recover();
      log.push([`step ${index} errors`, `${errors(gl)}`]);
      if (mode === 'losses') await (method === 'frame' ? endFrame() : checkpoint(gl, id));
    } else if (method === 'errors' || method === 'pixels') {
      log.push([`step ${index} ${method}`, `${method === 'errors' ? errors(gl) : pixels(gl)}`]);
    } else {
      const into = args.at(-1)?.into;
      const values = args
        .slice(0, into === undefined ? undefined : -1)
        .map((arg) => argument(arg, gl, objects, locations));
      try {
        const handle = gl[method](...values);
        if (into !== undefined && handle) objects[into] = { kind: method.slice(6), handle };
        if (method === 'bindTexture' && values[1]) objects[args[1].ref].target = args[1].target;
      } catch (error) {
        log.push([`step ${index} throws`, error.name]);
      }
      // Nothing may depend on what the app does with its data afterwards.
      for (const value of values) (value?.data ?? value)?.BYTES_PER_ELEMENT && (value.data ?? value).fill(0);
    }
  }
  const isOnItsContext = mode === 'bare' || ['live', 'restoring'].includes(reportOf(id).state);
  const { getParameter } = isOnItsContext ? bare.defaultView[gl.constructor.name].prototype : gl;
  observe(gl, objects, (label, value) => log.push([label, value]), getParameter.bind(gl));
  if (mode === 'losses') {
    const { losses, readbacks } = reportOf(id);
    tally.losses += losses.length;
    tally.readbacks += readbacks;
  }
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return log;
}

async function disagreement(program, modes, expected) {
  expected ??= await run(program, 'bare');
  for (const mode of modes) {
    const actual = await run(program, mode).catch((error) => [['the run', error.stack]]);
    // WebGL's errors are a set of flags. Chromium gives one twice if two of its layers raised it.
    const text = ([label, value] = []) =>
      `${label} ${label?.endsWith('errors') ? [...new Set(value.split(','))] : value}`;
    const at = expected.findIndex((entry, index) => text(entry) !== text(actual[index]));
    if (at < 0) continue;
    const [want, got] = [text(expected[at]), text(actual[at])];
    const from = Math.max([...want].findIndex((letter, index) => letter !== got[index]) - 20, 0);
    return {
      mode,
      at: expected[at][0],
      from,
      expected: want.slice(from, from + 100),
      actual: got.slice(from, from + 200),
    };
  }
}

async function shrink(program, found) {
  for (let span = program.steps.length >> 1; span > 0; span >>= 1) {
    for (let at = program.steps.length - span; at >= 0; at -= span) {
      // A texture keeps its first binding, or the failure could turn into one of the browser's own quirks.
      const kept = (step, index) =>
        index < at ||
        index >= at + span ||
        step[0] === 'extend' ||
        (program.steps[index - 1]?.[0] === 'createTexture' && step[0] === 'bindTexture' && index === at);
      const smaller = { ...program, steps: program.steps.filter(kept) };
      const still = await disagreement(smaller, [found.mode]);
      if (still) [program, found] = [smaller, still];
    }
  }
  return {
    ...found,
    webgl2: program.webgl2,
    steps: program.steps.map((step) => JSON.stringify(step).replaceAll('"', '')),
  };
}

/** Gives nothing if the three runs of this seed agree, or if the browser's own results vary from one bare run to another. */
export async function check(seed, shrinking) {
  const program = generate(seed);
  const expected = await run(program, 'bare');
  const found = await disagreement(program, ['guarded', 'losses'], expected);
  if (found && (await disagreement(program, Array(60).fill('bare'), expected))) return void tally.unsteady++;
  return found && { seed, ...(shrinking ? await shrink(program, found) : found) };
}
