// What the JavaScript workloads draw: the same numbers as bench/scenes/src/lib.rs, which documents them.

export const SIDE = 256;
export const TILE = 4;
export const SPIN = 1 / 64;

export const QUAD_VERTEX = `
out vec2 uv;
out vec2 tint;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  tint = object.zw;
  gl_Position = vec4(object.xy + uv / 64.0, 0.0, 1.0);
}`;

const CELL_VERTEX = `
in vec2 position;
uniform vec4 cell;
out vec2 uv;
out vec2 tint;
void main() {
  uv = position / 64.0;
  tint = vec2(1.0);
  gl_Position = vec4((cell.xy + position) / cell.z * 2.0 - 1.0, 0.0, 1.0);
}`;

export const mixedFragment = (index) => `
precision highp float;
uniform sampler2D picture;
in vec2 uv;
in vec2 tint;
out vec4 color;
void main() { color = texture(picture, uv) * vec4(tint, ${((index + 5) / 16).toFixed(4)}, 1.0); }`;

function random() {
  let state = 1;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) % bound;
  };
}

export function movers(count) {
  const below = random();
  return Array.from({ length: count }, () => ({
    x: below(4093) / 16,
    y: below(4093) / 16,
    vx: (below(17) - 8) / 64,
    vy: (below(17) - 8) / 64,
    rotation: below(401) / 64,
  }));
}

/** Four floats an object. */
export function objects(count) {
  const below = random();
  return Float32Array.from({ length: count * 4 }, (_, i) => (i % 4 < 2 ? below(251) / 128 - 1 : below(251) / 256));
}

export const tile = (index) =>
  Uint8Array.from(
    { length: TILE * TILE * 4 },
    (_, i) => [((i >> 2) % TILE) * 85, Math.floor((i >> 2) / TILE) * 85, index * 37 + 40, 255][i % 4],
  );

export function tileCanvas(index) {
  const canvas = Object.assign(document.createElement('canvas'), { width: TILE, height: TILE });
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(tile(index)), TILE), 0, 0);
  return canvas;
}

export function noise(bytes, seed) {
  const words = new Uint32Array(bytes / 4);
  for (let i = 0; i < words.length; i++) words[i] = Math.imul(i + seed, 2654435761) | 0xff000000;
  return new Uint8Array(words.buffer);
}

/**
 * The scene of the restore rows: `count` textures, each on a cell of a grid, over 12 programs and 8 meshes for every 9
 * textures. A mesh has a quarter of a texture's bytes, of which only the first quad is drawn. By default that is
 * 180 MiB of textures and 40 MiB of geometry.
 */
export function heavyScene({ count = 45, side = 1024 }) {
  const columns = Math.ceil(Math.sqrt(count));
  const mesh = () => {
    const floats = new Float32Array((side * side) / 4).fill(0.5);
    floats.set([0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1]);
    return floats;
  };
  return {
    side,
    meshes: Array.from({ length: (count * 8) / 9 }, mesh),
    images: Array.from({ length: count }, (_, i) => noise(side * side * 4, i)),
    cell: (i) => [i % columns, Math.floor(i / columns), columns, 0],
    programs: Array.from({ length: 12 }, (_, i) => [CELL_VERTEX, mixedFragment(i)]),
  };
}
