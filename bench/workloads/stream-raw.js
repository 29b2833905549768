// Uploads a 1280×720 source in each frame: a playing video, or a 2D canvas that is redrawn.
import { showTexture, texture } from './gl.js';
import { noise } from './scenes.js';

const [width, height] = [1280, 720];

/** A live video of YUV frames, as a decoder gives them. They are all alike, so the picture does not depend on timing. */
async function video() {
  const track = new MediaStreamTrackGenerator({ kind: 'video' });
  const writer = track.writable.getWriter();
  const planes = noise(width * height * 1.5, 0);
  const element = Object.assign(document.createElement('video'), { muted: true, srcObject: new MediaStream([track]) });
  let timestamp = 0;
  const advance = () => {
    timestamp += 16_667;
    writer.write(new VideoFrame(planes, { format: 'I420', codedWidth: width, codedHeight: height, timestamp }));
  };
  const feeding = setInterval(advance, 30);
  await element.play();
  clearInterval(feeding);
  return { element, advance };
}

function canvas() {
  const element = Object.assign(document.createElement('canvas'), { width, height });
  const pen = element.getContext('2d');
  let frame = 0;
  const advance = () => {
    pen.fillStyle = `hsl(${frame++ * 7} 80% 50%)`;
    pen.fillRect((frame * 37) % width, (frame * 53) % height, 300, 200);
  };
  return { element, advance };
}

const { element, advance } = await { video, canvas }[bench.params.source]();
const gl = bench.context();
gl.useProgram(showTexture(gl));
texture(gl, width, height);

bench.animate(() => {
  advance();
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, gl.RGBA, gl.UNSIGNED_BYTE, element);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
});
