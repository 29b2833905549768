// What the hand-written workloads share.

/** Asks for no status, so that nothing blocks; a failure shows as a blank picture. */
export function program(gl, vertex, fragment) {
  const linked = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(linked, shader);
  }
  gl.linkProgram(linked);
  return linked;
}

export function texture(gl, width, height, pixels) {
  const created = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, created);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  if (pixels) gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return created;
}

/** Leaves both bound. */
export function target(gl, side) {
  const color = texture(gl, side, side);
  const framebuffer = gl.createFramebuffer();
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, color, 0);
  return { color, framebuffer };
}

export function buffer(gl, dataOrSize, usage = gl.STATIC_DRAW) {
  const created = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, created);
  gl.bufferData(gl.ARRAY_BUFFER, dataOrSize, usage);
  return created;
}

/** A program that shows the bound texture over the whole canvas, as a strip of four vertices. */
export const showTexture = (gl) =>
  program(
    gl,
    `out vec2 uv;
    void main() { uv = vec2(gl_VertexID & 1, gl_VertexID >> 1); gl_Position = vec4(uv * 2.0 - 1.0, 0, 1); }`,
    TEXTURE_FRAGMENT,
  );

export const TEXTURE_FRAGMENT = `precision highp float; uniform sampler2D picture; in vec2 uv; out vec4 color;
void main() { color = texture(picture, uv); }`;

export const TINT_FRAGMENT = `precision highp float; in vec2 tint; out vec4 color;
void main() { color = vec4(tint, 1.0, 1.0); }`;
