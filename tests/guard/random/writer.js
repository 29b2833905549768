// Writes down the steps of a random program. Most calls are valid; some have one argument spoiled.
// A step is [method, ...arguments]. An argument is plain, or { ref }, { bytes }, { picture } or { location }.

const G = WebGL2RenderingContext;
const IS_FIREFOX = navigator.userAgent.includes('Firefox');

/**
 * Spoiled arguments that Chromium mishandles with or without the guard. Its tab crashes, its getters report them, or it
 * refuses a -1 that the specification takes for true. Its `texImage3D` reads a pixel buffer that is left bound, and any
 * fence raises an error once an index buffer has a usage for reading.
 */
const isQuirk = ([method, ...args], at) =>
  (/^tex(Sub)?Image/.test(method) && (at === args.length - 1 || (at > 4 && args.at(-1)?.picture))) ||
  (method.startsWith('framebufferTexture') && at > 2) ||
  (method === 'pixelStorei' && at === 2 && args[0] >= G.UNPACK_FLIP_Y_WEBGL) ||
  (method === 'bindBuffer' && [G.PIXEL_PACK_BUFFER, G.PIXEL_UNPACK_BUFFER].includes(args[0])) ||
  (method === 'bufferData' && at === 3 && args[0] === G.ELEMENT_ARRAY_BUFFER) ||
  (method === 'bindBufferRange' && at > 1) ||
  (method === 'vertexAttribPointer' && at > 1);

export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function newWriter(seed) {
  const next = random(seed);
  const int = (below) => Math.floor(next() * below);
  const chance = (share) => next() < share;
  const pick = (...choices) => choices[int(choices.length)];
  const named = (...names) => G[pick(...names)];
  const unit = () => int(9) / 8;
  const webgl2 = chance(0.7);
  const steps = [];
  const made = {};
  let count = 0;
  let spoiling = false;

  const call = (...step) => {
    // Against the specification, Firefox flips and premultiplies the layers of an array, where others refuse them.
    if (IS_FIREFOX && /^tex(Sub)?Image3D/.test(step[0]) && !step.at(-1)?.picture) {
      for (const name of [G.UNPACK_FLIP_Y_WEBGL, G.UNPACK_PREMULTIPLY_ALPHA_WEBGL])
        steps.push(['pixelStorei', name, 0]);
    }
    const at = 1 + int(step.length - 1);
    if (spoiling && chance(0.04) && !isQuirk(step, at) && typeof step[at] === 'number')
      step[at] = pick(-1, 0, 1, 3, 4321, step[at] + 1);
    steps.push(step);
  };
  const create = (kind, notes = {}, ...args) => {
    const object = { ref: count++, ...notes };
    steps.push([`create${kind}`, ...args, { into: object.ref }]);
    (made[kind] ??= []).push(object);
    return object;
  };
  const some = (kind) => (made[kind]?.length ? pick(...made[kind]) : null);
  const bytes = (type, length) => ({ bytes: type, length, seed: int(1e6) });
  const startSpoiling = () => (spoiling = true);
  return { next, int, chance, pick, named, unit, webgl2, steps, call, create, some, bytes, startSpoiling };
}
