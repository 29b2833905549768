// The heavy scene by hand, drawing the first `visible` of its textures until `showAll` is set.
// With `rebuild` it makes everything again after a loss; with `copy` it first copies its bytes once.
import { buffer, program, texture } from './gl.js';
import { heavyScene } from './scenes.js';

const gl = bench.context();
const start = performance.now();
let scene = heavyScene(bench.params);
performance.measure('assets', { start });
const { cell } = scene;
const { visible = scene.images.length, rebuild, copy } = bench.params;
let programs, locations, buffers, textures;

function build() {
  programs = scene.programs.map((sources) => program(gl, ...sources));
  buffers = scene.meshes.map((mesh) => buffer(gl, mesh));
  textures = scene.images.map((pixels) => texture(gl, scene.side, scene.side, pixels));
  locations = programs.map((linked) => gl.getUniformLocation(linked, 'cell'));
  gl.enableVertexAttribArray(0);
}

if (copy) window.copies = [...scene.meshes, ...scene.images].map((bytes) => bytes.slice());
build();
if (rebuild) {
  gl.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
  gl.canvas.addEventListener('webglcontextrestored', build);
} else {
  scene = undefined;
}

bench.animate(() => {
  gl.clear(gl.COLOR_BUFFER_BIT);
  for (let i = 0; i < (window.showAll ? textures.length : visible); i++) {
    gl.useProgram(programs[i % 12]);
    gl.uniform4fv(locations[i % 12], cell(i));
    gl.bindTexture(gl.TEXTURE_2D, textures[i]);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers[i % buffers.length]);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.drawArrays(gl.TRIANGLES, 0, 6);
  }
});
