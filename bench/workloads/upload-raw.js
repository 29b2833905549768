// Uploads `side` × `side` × 4 bytes a frame straight from linear memory, to a buffer or a texture.
import { buffer, program, showTexture, TINT_FRAGMENT, texture } from './gl.js';
import { noise, objects, QUAD_VERTEX } from './scenes.js';

const { to, side } = bench.params;
const gl = bench.context();
const size = side * side * 4;
const heap = new Uint8Array(new WebAssembly.Memory({ initial: Math.ceil(size / 65536) }).buffer);

if (to === 'buffer') {
  heap.set(new Uint8Array(objects(size / 16).buffer));
  const floats = new Float32Array(heap.buffer);
  gl.useProgram(program(gl, `layout(location = 0) in vec4 object;${QUAD_VERTEX}`, TINT_FRAGMENT));
  buffer(gl, size, gl.DYNAMIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
  gl.vertexAttribDivisor(0, 1);
  bench.animate(() => {
    floats[0] += 1 / 1024;
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, heap, 0, size);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 1000);
  });
} else {
  heap.set(noise(size, 0));
  gl.useProgram(showTexture(gl));
  texture(gl, side, side);
  bench.animate(() => {
    heap[0]++;
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, heap, 0);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  });
}
