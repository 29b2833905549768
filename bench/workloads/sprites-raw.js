// The limit for sprites: 32-byte instances, moved in place and drawn in one call.
import { buffer, program, TEXTURE_FRAGMENT, texture } from './gl.js';
import { movers, SIDE, SPIN, TILE, tile } from './scenes.js';

const { count } = bench.params;
const gl = bench.context();
const data = new Float32Array(count * 8);
for (const [i, { x, y, rotation, vx, vy }] of movers(count).entries()) data.set([x, y, rotation, TILE, vx, vy], i * 8);

const VERTEX = `
layout(location = 0) in vec4 sprite;
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  float c = cos(sprite.z), s = sin(sprite.z);
  vec2 pixel = sprite.xy + mat2(c, s, -s, c) * (uv - 0.5) * sprite.w;
  gl_Position = vec4((pixel / ${SIDE / 2}.0 - 1.0) * vec2(1, -1), 0, 1);
}`;
gl.useProgram(program(gl, VERTEX, TEXTURE_FRAGMENT));
texture(gl, TILE, TILE, tile(0));
buffer(gl, data.byteLength, gl.DYNAMIC_DRAW);
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 32, 0);
gl.vertexAttribDivisor(0, 1);
gl.enable(gl.BLEND);
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

bench.animate(() => {
  for (let i = 0; i < data.length; i += 8) {
    data[i] += data[i + 4];
    data[i + 1] += data[i + 5];
    data[i + 2] += SPIN;
  }
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.bufferSubData(gl.ARRAY_BUFFER, 0, data);
  gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
});
