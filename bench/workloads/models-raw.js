// An ordinary 3D scene: each draw has another mesh, another texture and a matrix of its own.
import { buffer, program, texture } from './gl.js';
import { mixedFragment, objects, TILE, tile } from './scenes.js';

const VERTEX = `in vec2 corner; uniform mat4 model; out vec2 uv; out vec2 tint;
void main() { uv = sign(corner); tint = vec2(1); gl_Position = model * vec4(corner, 0, 1); }`;

const { count, meshes, textures } = bench.params;
const gl = bench.context();
const models = program(gl, VERTEX, mixedFragment(0));
const location = gl.getUniformLocation(models, 'model');
gl.useProgram(models);

const arrays = Array.from({ length: meshes }, (_, i) => {
  const [array, side] = [gl.createVertexArray(), (2 + (i % 3)) / 128];
  gl.bindVertexArray(array);
  buffer(gl, Float32Array.of(0, 0, side, 0, 0, side, side, side));
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return array;
});
const pictures = Array.from({ length: textures }, (_, i) => texture(gl, TILE, TILE, tile(i)));
const data = objects(count);
const model = Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

bench.animate(() => {
  gl.clear(gl.COLOR_BUFFER_BIT);
  for (let i = 0; i < count; i++) {
    model[12] = data[i * 4] += 1 / 1024;
    model[13] = data[i * 4 + 1];
    gl.bindVertexArray(arrays[i % meshes]);
    gl.bindTexture(gl.TEXTURE_2D, pictures[i % textures]);
    gl.uniformMatrix4fv(location, false, model);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
});
