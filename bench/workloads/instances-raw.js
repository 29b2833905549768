// The limit for objects: they are already in one array, which is uploaded and drawn in one call.
import { buffer, program, TINT_FRAGMENT } from './gl.js';
import { objects, QUAD_VERTEX } from './scenes.js';

const { count } = bench.params;
const gl = bench.context();
const data = objects(count);
gl.useProgram(program(gl, `layout(location = 0) in vec4 object;${QUAD_VERTEX}`, TINT_FRAGMENT));
buffer(gl, data.byteLength, gl.DYNAMIC_DRAW);
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
gl.vertexAttribDivisor(0, 1);

bench.animate(() => {
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.bufferSubData(gl.ARRAY_BUFFER, 0, data);
  gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, count);
});
