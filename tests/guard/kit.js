// Loaded into each test page, after the guard: a few lines of WebGL that the tests share.
// biome-ignore-all lint/correctness/noUnusedVariables: the tests use these as globals

const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
const frame = () => new Promise(requestAnimationFrame);
const state = (index = 0) => rekindle.report().contexts[index];
const next = (type) =>
  new Promise((resolve) => rekindle.addEventListener(type, (event) => resolve(event.detail), { once: true }));

async function until(condition) {
  while (!(await condition())) await sleep(10);
}

/** The guard's events, and the ones that the app sees on its canvases. */
const heard = [];
for (const type of ['lost', 'restored', 'overdue', 'unrecoverable', 'diagnosis', 'disposed']) {
  globalThis.rekindle?.addEventListener(type, () => heard.push(type));
}

function context(kind = 'webgl2', attributes = {}, size = 64) {
  const canvas = Object.assign(document.createElement('canvas'), { width: size, height: size });
  for (const type of ['webglcontextlost', 'webglcontextrestored'])
    canvas.addEventListener(type, () => heard.push(type));
  return document.body.appendChild(canvas).getContext(kind, attributes);
}

async function loseAndRecover() {
  const settled = next('settled');
  rekindle.simulateLoss();
  return settled;
}

/** A program that covers its target. `body` has `uv`, the texture `t` and the uniform `k`, and sets `c`. */
function program(gl, body, declarations = '') {
  const handle = gl.createProgram();
  for (const [stage, source] of [
    [
      gl.VERTEX_SHADER,
      'attribute vec3 p; varying vec2 uv; void main() { uv = p.xy * .5 + .5; gl_Position = vec4(p.xy, p.x * .3, 1); }',
    ],
    [
      gl.FRAGMENT_SHADER,
      `precision highp float; varying vec2 uv; uniform highp sampler2D t; uniform vec4 k; ${declarations} void main() { vec4 c; ${body}; gl_FragColor = c; }`,
    ],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`compile: ${gl.getShaderInfoLog(shader)}`);
    gl.attachShader(handle, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) throw new Error(`link: ${gl.getProgramInfoLog(handle)}`);
  const k = gl.getUniformLocation(handle, 'k');
  const corners = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, corners);
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  return (values = [0, 0, 0, 0]) => {
    gl.useProgram(handle);
    gl.bindBuffer(gl.ARRAY_BUFFER, corners);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
    gl.uniform4fv(k, values);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

/** Binds a new texture, which has no storage yet. */
function texture(gl) {
  const handle = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, handle);
  for (const name of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) gl.texParameteri(gl.TEXTURE_2D, name, gl.NEAREST);
  for (const name of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, name, gl.CLAMP_TO_EDGE);
  return handle;
}

/** Binds a new framebuffer with this texture as its colour. */
function framebuffer(gl, color) {
  const handle = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, handle);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
  return handle;
}

function target(gl, size = 64, type = gl.UNSIGNED_BYTE) {
  const color = texture(gl);
  gl.texImage2D(
    gl.TEXTURE_2D,
    0,
    type === gl.FLOAT && gl.RGBA32F ? gl.RGBA32F : gl.RGBA,
    size,
    size,
    0,
    gl.RGBA,
    type,
    null,
  );
  return { color, framebuffer: framebuffer(gl, color) };
}

/** A digest of the bound framebuffer's pixels, or "blank". */
function read(gl, size = 64, type = gl.UNSIGNED_BYTE) {
  const data = new (type === gl.FLOAT ? Float32Array : Uint8Array)(size * size * 4);
  gl.readPixels(0, 0, size, size, gl.RGBA, type, data);
  const bytes = new Uint8Array(data.buffer);
  return bytes.some(Boolean) ? bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 16777619), 1) : 'blank';
}

function readTexture(gl, color, size) {
  const handle = framebuffer(gl, color);
  const digest = read(gl, size);
  gl.deleteFramebuffer(handle);
  return digest;
}

/** A 2D context with a translucent picture that depends on `hue`. */
function sketch(hue, canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 })) {
  const pen = canvas.getContext('2d');
  const gradient = pen.createLinearGradient(0, 0, 64, 40);
  gradient.addColorStop(0, `hsl(${hue} 90% 50% / 10%)`);
  gradient.addColorStop(1, `hsl(${hue + 90} 90% 50%)`);
  pen.clearRect(0, 0, 64, 64);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 64, 50);
  return pen;
}
