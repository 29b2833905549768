// Every row: what is measured, beside whom, and the target.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chosen, fromRoot, guardScript, serve } from '../tests/support/index.mjs';
import { checkTime, protectTime } from './command.mjs';
import {
  answerTimes,
  crashTimes,
  frameTimes,
  latencies,
  median,
  memoryUse,
  restoreTimes,
  startUpTimes,
  withBrowser,
} from './measures.mjs';
import { bundleWorkload, cargo } from './pages.mjs';

/** A target is the most that ours may be, given the peer's figure. */
const faster = (times) => ({ text: times === 1 ? 'no slower' : `${times}× faster`, most: (peer) => peer / times });
const within = (times) => ({ text: `within ${times}×`, most: (peer) => peer * times });
const atMost = (limit, unit) => ({ text: `at most ${limit} ${unit}`, most: () => limit });

const contender = (name, workload, params) => ({ name, workload, params });
const ours = (scene, params) => contender('rekindle', 'rekindle', { scene, ...params });
const guarded = (plain) => ({ ...plain, name: `${plain.name}, guarded`, guarded: true });

/** Runs a measurement once, however many rows use it, and names each result. */
function trial(measure, contenders, ...options) {
  let results;
  const run = async () => (await measure(contenders, ...options)).map((result, i) => ({ ...contenders[i], ...result }));
  return () => (results ??= run());
}

/** Sets our result beside the best of the peers', by one of their fields. */
function versus([our, ...peers], field = 'thread') {
  const [peer] = peers.toSorted((a, b) => a[field] - b[field]);
  const finished = field === 'thread' && { ours_finished: our.finished, peer_finished: peer.finished };
  return { ours: our[field], peer: peer[field], peer_name: peer.name, unit: 'ms', ...finished };
}

const worstOf = (figures) => figures.toSorted((a, b) => b.ours / b.peer - a.ours / a.peer)[0];

async function eachOf(trials, field) {
  const figures = [];
  for (const run of trials) figures.push(versus(await run(), field));
  return figures;
}

const HANDWRITTEN = 'hand-written instancing';
const SPRITE_LIBRARIES = {
  pixi: ['PixiJS ParticleContainer', 'sprites-pixi.js'],
  pixiSprite: ['PixiJS Sprite', 'sprites-pixi.js'],
  phaser: ['Phaser', 'sprites-phaser.js'],
  macroquad: ['macroquad', 'macroquad'],
  raw: [HANDWRITTEN, 'sprites-raw.js'],
};
const sprites = (params, libraries, options) =>
  trial(
    frameTimes,
    [ours('sprites', params), ...libraries.map((key) => contender(...SPRITE_LIBRARIES[key], params))],
    options,
  );
const HEAVY_FRAMES = { rounds: 9, frames: 5, warmUp: 30, leadIn: 2 };
const sprites100k = sprites({ count: 100_000 }, ['pixi', 'phaser', 'macroquad', 'raw'], HEAVY_FRAMES);
const spritesPushed = sprites({ count: 100_000, push: 1 }, ['pixi'], HEAVY_FRAMES);
const sprites1k = sprites({ count: 1000 }, ['pixi', 'phaser', 'macroquad'], { warmUp: 120 });
const sprites1m = sprites({ count: 1_000_000 }, ['pixi'], { rounds: 3, frames: 2, warmUp: 3, leadIn: 1 });
const spritesMixed = sprites({ count: 100_000, textures: 8 }, ['pixiSprite', 'phaser'], HEAVY_FRAMES);
const spritesCrowded = sprites({ count: 30_000, textures: 40, push: 1 }, ['pixiSprite', 'phaser'], HEAVY_FRAMES);
const spritesFading = sprites({ count: 100_000, fading: 1 }, ['pixi'], HEAVY_FRAMES);
const libraries100k = async () => (await sprites100k()).filter(({ name }) => name !== HANDWRITTEN);
const only = async (run, peer) => (await run()).filter(({ name }, i) => i === 0 || name === peer);

/** Frames this short need many samples, and many to warm up. */
const STEADY = { rounds: 21, frames: 20, warmUp: 400, leadIn: 5 };
const TEN_THOUSAND = { count: 10_000 };
const drawEach = contender('a hand-written draw each', 'objects-raw.js', TEN_THOUSAND);
const instances = contender(HANDWRITTEN, 'instances-raw.js', TEN_THOUSAND);
const objects = trial(frameTimes, [ours('objects', TEN_THOUSAND), drawEach, instances], STEADY);
const MOVING = { ...TEN_THOUSAND, moving: 1 };
const movingObjects = trial(frameTimes, [ours('objects', MOVING), { ...drawEach, params: MOVING }], STEADY);
const instancedMesh = contender('three.js InstancedMesh', 'meshes-three.js', TEN_THOUSAND);
const meshes = trial(frameTimes, [ours('meshes', TEN_THOUSAND), instancedMesh], STEADY);
/** Long frames, and contenders within a few percent of each other. */
const CLOSE = { sittings: 3, rounds: 7, frames: 5, warmUp: 30, leadIn: 2 };
const wgpu = contender('wgpu', 'wgpu');
const mixed = trial(frameTimes, [ours('mixed'), wgpu, contender('glow', 'glow')], CLOSE);
const MODELS = { count: 2000, meshes: 200, textures: 40 };
const modelsByHand = contender('by hand', 'models-raw.js', MODELS);
const models = trial(frameTimes, [ours('models', MODELS), modelsByHand], { warmUp: 120 });

const uploadTrials = (options) =>
  ['buffer', 'texture'].flatMap((to) =>
    Object.entries({ '160 KB': 200, '16 MB': 2000 }).map(([size, side]) => {
      const byHand = contender(`by hand, ${size} to a ${to}`, 'upload-raw.js', { to, side });
      return trial(frameTimes, [ours(to, { side, ...options }), byHand], { rounds: 7, warmUp: side > 200 ? 10 : 90 });
    }),
  );
const uploads = uploadTrials();
const keptUploads = uploadTrials({ kept: 1 });

const FEW = { count: 100 };
const readback = trial(answerTimes, [ours('readback', FEW), contender('by hand', 'readback-raw.js', FEW)]);
const onThread = (thread) => ({ ...ours('echo', { ...FEW, thread }), name: `rekindle on the ${thread}` });
const threads = trial(latencies, [onThread('worker'), onThread('page')]);

const guardTrial = (plain, options) =>
  trial(frameTimes, [guarded(plain), { ...plain, name: `${plain.name}, unguarded` }], options);
const guardCalls = guardTrial({ ...drawEach, name: 'by hand' }, { ...STEADY, sittings: 3 });
const guardEngines = [
  contender('three.js', 'city-three.js', { count: 2000 }),
  contender('PixiJS', 'sprites-pixi.js', { count: 10_000, textures: 40 }),
  wgpu,
  contender('macroquad', 'macroquad', { count: 20_000 }),
].map((engine) => guardTrial(engine, CLOSE));
const guardPainting = guardTrial(contender('painting', 'paint-raw.js'), { rounds: 7, frames: 225, warmUp: 75 });
const guardWorld = guardTrial(contender('by hand', 'world-raw.js'), { rounds: 5, frames: 100, warmUp: 300 });
const guardGetters = guardTrial(contender('by hand', 'overlay-raw.js', FEW));
const guardLabels = guardTrial(contender('by hand', 'labels-raw.js'), { warmUp: 120 });
const guardRegl = guardTrial(contender('regl', 'objects-regl.js', { count: 2000 }), { warmUp: 120 });
const guardBlocks = guardTrial(contender('three.js WebGPURenderer', 'blocks-three.js', { count: 1000 }), CLOSE);
const guardStreams = ['video', 'canvas'].map((source) => guardTrial(contender(source, 'stream-raw.js', { source })));

const heavy = (params) => contender('by hand', 'heavy-raw.js', params);
const guardLoad = trial(startUpTimes, [guarded(heavy()), { ...heavy({ copy: 1 }), name: 'unguarded, plus one copy' }]);
const rebuild = (params) => ({ ...heavy({ ...params, rebuild: 1 }), name: 'a hand-written rebuild' });
const three = (params) => contender('three.js', 'heavy-three.js', params);
const rustRestore = trial(restoreTimes, [ours('heavy'), three(), rebuild()]);
const guardRestore = trial(restoreTimes, [guarded(heavy({ visible: 5 })), rebuild({ visible: 5 })]);
const SMALL_SCENE = { count: 9, side: 64 };
const crash = trial(crashTimes, [ours('heavy', { ...SMALL_SCENE, element: '#app' }), three(SMALL_SCENE)]);
const memory = trial(memoryUse, [guarded(heavy()), heavy()]);
const HEAVY_MIB = 220;
const growth = async (field) => {
  const [withGuard, without] = await memory();
  return { ours: withGuard[field] - without[field], peer: HEAVY_MIB, peer_name: 'its GPU bytes', unit: 'MiB' };
};

/** The guard's time to restore a scene, beside that for a tenth of it. */
async function scaling(large, small) {
  const restoring = async (params) => (await restoreTimes([guarded(heavy(params))], 3))[0].sinceLoss;
  return { ours: await restoring(large), peer: await restoring(small), peer_name: 'a tenth of the scene', unit: 'ms' };
}

const kibibytes = (...files) => files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length / 1024, 0);

async function spritesSize() {
  cargo('xtask', 'dist', 'sprites');
  const built = ['app.js', 'app_bg.wasm'].map((file) => readFileSync(fromRoot('dist/examples/sprites', file)));
  const pixi = Object.values(await bundleWorkload('sprites-pixi.js'));
  return { ours: kibibytes(...built), peer: kibibytes(...pixi), peer_name: 'PixiJS', unit: 'KiB' };
}

/** How long the parser stands still for the guard's script, on a first visit. */
async function guardStart() {
  const page = `<script>var start = performance.now()</script><script>${guardScript().replaceAll('</script', '<\\/script')}</script>
    <script>var took = performance.now() - start</script>`;
  const site = await serve({ files: { 'index.html': page } });
  const times = await withBrowser(async (browser) => {
    const times = [];
    while (times.length < 9) {
      const tab = await browser.newPage();
      await tab.goto(site.url);
      times.push(await tab.evaluate('took'));
      await tab.close();
    }
    return times;
  }).finally(site.close);
  return { ours: median(times), peer: 10, peer_name: 'the budget', unit: 'ms' };
}

async function enginesMean() {
  const figures = await eachOf(guardEngines);
  const mean = (field) => figures.reduce((product, figure) => product * figure[field], 1) ** (1 / figures.length);
  const fields = ['ours', 'peer', 'ours_finished', 'peer_finished'];
  return { ...Object.fromEntries(fields.map((field) => [field, mean(field)])), peer_name: 'unguarded', unit: 'ms' };
}

async function uploadAllocations() {
  const counts = (await eachOf(uploads, 'allocations')).map((figure) => figure.ours);
  return { ours: Math.max(...counts), peer: 0, peer_name: 'by hand', unit: 'a frame' };
}

const REBUILD = rebuild().name;
const restoreFull = async (field) =>
  worstOf([versus(await only(rustRestore, REBUILD), field), versus(await guardRestore(), field)]);

/** Rows that need Chromium's task times, processes or video generator, or that do not depend on the browser. */
const CHROMIUM_ONLY = /^(restore|crash|retained|guard-stream|check|protect|size)\b/;

/** Each row: its name, its work, its target if it has one, and how to get its figures. */
// biome-ignore format: a row to a line
export const ROWS = [
  ['sprites-100k', '100,000 moving, turning sprites', faster(3), async () => versus(await libraries100k())],
  ['sprites-100k-handwritten', 'The same, beside the limit', within(1.5), async () => versus(await only(sprites100k, HANDWRITTEN))],
  ['sprites-100k-finished', 'The same, until the frame is finished', within(1.1), async () => versus(await libraries100k(), 'finished')],
  ['sprites-100k-push', 'The same, with a call for each sprite', faster(3), async () => versus(await spritesPushed())],
  ['sprites-1k', '1,000 sprites', faster(3), async () => versus(await sprites1k())],
  ['sprites-1m', '1,000,000 sprites', faster(3), async () => versus(await sprites1m())],
  ['sprites-8-textures', '100,000 sprites, 8 textures mixed', faster(3), async () => versus(await spritesMixed())],
  ['sprites-40-textures', '30,000 sprites, with more textures in turn than one draw can have', undefined, async () => versus(await spritesCrowded())],
  ['sprites-fading', '100,000 sprites whose colours change too', undefined, async () => versus(await spritesFading())],
  ['objects-10k', '10,000 objects that stand still, one call each', faster(20), async () => versus(await only(objects, drawEach.name))],
  ['objects-10k-handwritten', 'The same, beside the limit', undefined, async () => versus(await only(objects, HANDWRITTEN))],
  ['objects-10k-moving', '10,000 objects that move, one call each', undefined, async () => versus(await movingObjects())],
  ['meshes-10k', '10,000 meshes, a moving matrix each', faster(2), async () => versus(await meshes())],
  ['draws-mixed', '5,000 draws that cannot merge, over 12 pipelines and 200 textures', faster(2), async () => versus(await only(mixed, 'wgpu'))],
  ['draws-mixed-glow', 'The same, beside bare calls', faster(1), async () => versus(await only(mixed, 'glow'))],
  ['draws-models', '2,000 draws, each with another mesh, texture and moving matrix', undefined, async () => versus(await models())],
  ['upload-stream', '160 KB and 16 MB a frame, to a buffer and to a texture: the worst', within(1.1), async () => worstOf(await eachOf(uploads))],
  ['upload-allocations', 'The same: allocations in Rust', atMost(0, 'a frame'), uploadAllocations],
  ['upload-kept', 'The same, with the content kept and not declared transient', undefined, async () => worstOf(await eachOf(keptUploads))],
  ['readback', 'Reading the canvas back, from the request to the pixels', undefined, async () => versus(await readback(), 'answer')],
  ['worker-start', 'In a worker: navigation to the first frame', undefined, async () => versus(await threads(), 'start')],
  ['input-latency', 'In a worker: a pointer event to the frame that answers it', undefined, async () => versus(await threads(), 'input')],
  ['guard-calls', '10,000 uniform-and-draw pairs', within(1.1), async () => versus(await guardCalls())],
  ['guard-engines', 'Heavy scenes on three.js, PixiJS, wgpu and macroquad: the geometric mean', within(1.05), enginesMean],
  ['guard-engines-worst', 'The same: the worst', within(1.15), async () => worstOf(await eachOf(guardEngines))],
  ['guard-getters', '100 draws, and an overlay that asks for eight settings and the program, and puts them back', undefined, async () => versus(await guardGetters())],
  ['guard-regl', '2,000 draws on regl, with matrices in plain arrays', undefined, async () => versus(await guardRegl())],
  ['guard-blocks', "1,000 meshes on three.js's newer renderer, each with a uniform buffer that changes", undefined, async () => versus(await guardBlocks())],
  ['guard-labels', '64 text labels on 2D canvases, four of which change in each frame', undefined, async () => versus(await guardLabels())],
  ['guard-world', '20,000 buffers, and 300 draws that each sample a different render target', undefined, async () => versus(await guardWorld())],
  ['guard-checkpoint', 'Painting into a 2048×2048 target: p99', { text: 'at most 2 ms more', most: (peer) => peer + 2 }, async () => versus(await guardPainting(), 'threadP99')],
  ['guard-checkpoint-finished', 'The same, until the frame is finished: p99', undefined, async () => versus(await guardPainting(), 'finishedP99')],
  ['guard-load', 'Start-up with 220 MiB of uploads, to the finished frame', within(1.1), async () => versus(await guardLoad(), 'finished')],
  ['guard-stream', 'A 720p video, and a 2D canvas, uploaded every frame: the worse', within(1.25), async () => worstOf(await eachOf(guardStreams))],
  ['guard-start', "Running the guard's script", atMost(10, 'ms'), guardStart],
  ['restore-first-frame', 'Rust API, the heavy scene all in view: restored event to first frame', faster(3), async () => versus(await only(rustRestore, 'three.js'), 'firstFrame')],
  ['restore-partial-view', 'Guard, a tenth of the heavy scene in view: restored event to first frame', faster(4), async () => versus(await guardRestore(), 'firstFrame')],
  ['restore-full', 'Time spent restoring all of it: the worse of Rust API and guard', within(1.25), () => restoreFull('restoring')],
  ['restore-full-since-loss', 'The same, with the time spent during the outage', undefined, () => restoreFull('sinceLoss')],
  ['restore-10x-objects', 'Guard, restoring 4,500 small textures', within(10), () => scaling({ count: 4500, side: 32 }, { count: 450, side: 32 })],
  ['restore-10x-bytes', 'Guard, restoring the heavy scene', within(10), () => scaling({}, { side: 324 })],
  ['crash-to-pixels', 'Rust API, a small scene: GPU crash to exact frame', faster(2), async () => versus(await crash(), 'finished')],
  ['retained-resident', "Guard, the heavy scene once cold: growth of the page's process", within(0.1), () => growth('page')],
  ['retained-browser', 'The same: growth of the whole browser', undefined, () => growth('browser')],
  ['check', '`rekindle check` on the `scene` example', atMost(15, 's'), checkTime],
  ['protect', '`rekindle protect --out` on a build of 5,000 assets, 100 scripts and 100 pages', undefined, protectTime],
  ['size-sprites', 'The `sprites` example, wasm and JS, gzipped', atMost(56, 'KiB'), spritesSize],
  ['size-guard', '`rekindle.js`, gzipped', atMost(60, 'KiB'), async () => ({ ours: kibibytes(guardScript()), peer: 60, peer_name: 'the budget', unit: 'KiB' })],
].map(([name, work, target, measure]) => ({ name, work, target, measure }))
  .filter(({ name }) => chosen() === 'chromium' || !CHROMIUM_ONLY.test(name));
