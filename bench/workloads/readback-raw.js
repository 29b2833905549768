// Reads the canvas back whenever the probe asks, through a pixel buffer and a fence that is polled from a timer.
import { drawObjects, gl } from './objects.js';
import { SIDE } from './scenes.js';

const pixels = new Uint8Array(SIDE * SIDE * 4);
const pack = gl.createBuffer();

async function read() {
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, pack);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, pixels.length, gl.STREAM_READ);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await new Promise((resolve) => setTimeout(resolve));
  gl.deleteSync(fence);
  gl.bindBuffer(gl.COPY_READ_BUFFER, pack);
  gl.getBufferSubData(gl.COPY_READ_BUFFER, 0, pixels);
  bench.answer();
}

bench.animate(() => {
  drawObjects();
  if (bench.takeRequest()) read();
});
