// A large world: 20,000 buffers that stand by, and 300 tiles that the GPU drew, shown through a target with depth.
import { buffer, program, showTexture, TEXTURE_FRAGMENT, target } from './gl.js';
import { objects, QUAD_VERTEX, SIDE, TILE } from './scenes.js';

const gl = bench.context();

window.standingBy = Array.from({ length: 20_000 }, () => buffer(gl, new Uint8Array(256)));
const tiles = Array.from({ length: 300 }, (_, i) => {
  const { color } = target(gl, TILE);
  gl.clearBufferfv(gl.COLOR, 0, [i / 300, 1, 0.5, 1]);
  return color;
});
const scene = target(gl, SIDE);
const depth = gl.createRenderbuffer();
gl.bindRenderbuffer(gl.RENDERBUFFER, depth);
gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT16, SIDE, SIDE);
gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth);
gl.enable(gl.DEPTH_TEST);
const drawTile = program(gl, `uniform vec4 object;${QUAD_VERTEX}`, TEXTURE_FRAGMENT);
const location = gl.getUniformLocation(drawTile, 'object');
const show = showTexture(gl);
const places = objects(tiles.length);

bench.animate(() => {
  gl.bindFramebuffer(gl.FRAMEBUFFER, scene.framebuffer);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.useProgram(drawTile);
  for (let i = 0; i < tiles.length; i++) {
    gl.bindTexture(gl.TEXTURE_2D, tiles[i]);
    gl.uniform4fv(location, places, i * 4, 4);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.useProgram(show);
  gl.bindTexture(gl.TEXTURE_2D, scene.color);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
});
