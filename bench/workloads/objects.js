// One uniform and one draw for each object.
import { program, TINT_FRAGMENT } from './gl.js';
import { objects, QUAD_VERTEX } from './scenes.js';

const { count, moving } = bench.params;
export const gl = bench.context();
const data = objects(count);
const quads = program(gl, `uniform vec4 object;${QUAD_VERTEX}`, TINT_FRAGMENT);
const location = gl.getUniformLocation(quads, 'object');
gl.useProgram(quads);

export function drawObjects() {
  if (moving) for (let i = 0; i < count; i++) data[i * 4] += 1 / 1024;
  gl.clear(gl.COLOR_BUFFER_BIT);
  for (let i = 0; i < count; i++) {
    gl.uniform4fv(location, data, i * 4, 4);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  }
}
