// Paints into a 2048×2048 target: strokes of 40 frames, 20 dabs a frame, with a rest of 35 frames after each.
import { program, showTexture, target } from './gl.js';
import { objects, QUAD_VERTEX, SIDE } from './scenes.js';

const gl = bench.context();
const painting = target(gl, 2048);
const FRAGMENT = `precision highp float; in vec2 uv; in vec2 tint; out vec4 color;
void main() { color = vec4(tint, 1, 1) * max(0.0, 1.0 - 2.0 * length(uv - 0.5)); }`;
const brush = program(gl, `uniform vec4 object;${QUAD_VERTEX}`, FRAGMENT);
const location = gl.getUniformLocation(brush, 'object');
const show = showTexture(gl);
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
const dabs = objects(20_000);
let frame = 0;
let dab = 0;

bench.animate(() => {
  if (frame++ % 75 < 40) {
    gl.bindFramebuffer(gl.FRAMEBUFFER, painting.framebuffer);
    gl.viewport(0, 0, 2048, 2048);
    gl.enable(gl.BLEND);
    gl.useProgram(brush);
    for (let i = 0; i < 20; i++) {
      gl.uniform4fv(location, dabs, (dab++ * 4) % dabs.length, 4);
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    }
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.viewport(0, 0, SIDE, SIDE);
  gl.disable(gl.BLEND);
  gl.useProgram(show);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
});
