// The runs of calls that make and use each kind of object in a random program.

const G = WebGL2RenderingContext;

export const BYTE_RGBA = ['RGBA', 'RGBA', 'UNSIGNED_BYTE'];
const FORMATS_1 = [
  BYTE_RGBA,
  BYTE_RGBA,
  ['RGB', 'RGB', 'UNSIGNED_BYTE'],
  ['RGB', 'RGB', 'UNSIGNED_SHORT_5_6_5'],
  ['RGBA', 'RGBA', 'UNSIGNED_SHORT_4_4_4_4'],
  ['LUMINANCE_ALPHA', 'LUMINANCE_ALPHA', 'UNSIGNED_BYTE'],
  ['ALPHA', 'ALPHA', 'UNSIGNED_BYTE'],
];
const FORMATS_2 = [
  ['RGBA8', 'RGBA', 'UNSIGNED_BYTE'],
  ['RGBA8', 'RGBA', 'UNSIGNED_BYTE'],
  ['SRGB8_ALPHA8', 'RGBA', 'UNSIGNED_BYTE'],
  ['R8', 'RED', 'UNSIGNED_BYTE'],
  ['RG16F', 'RG', 'FLOAT'],
  ['RGBA32F', 'RGBA', 'FLOAT'],
  ['R11F_G11F_B10F', 'RGB', 'FLOAT'],
  ['RGB10_A2', 'RGBA', 'UNSIGNED_INT_2_10_10_10_REV'],
  ['RG8UI', 'RG_INTEGER', 'UNSIGNED_BYTE'],
  ['R32I', 'RED_INTEGER', 'INT'],
  ['DEPTH_COMPONENT24', 'DEPTH_COMPONENT', 'UNSIGNED_INT'],
  ['RGB8', 'RGB', 'UNSIGNED_BYTE'],
  ['RGBA16F', 'RGBA', 'HALF_FLOAT'],
  ['RGBA4', 'RGBA', 'UNSIGNED_BYTE'],
];
const HALF_ONE = 0x3c00;
const ARRAYS = { FLOAT: 'Float32Array', HALF_FLOAT: 'Uint16Array', INT: 'Int32Array', UNSIGNED_BYTE: 'Uint8Array' };
const arrayOf = (type) => ARRAYS[type] ?? (type.includes('SHORT') ? 'Uint16Array' : 'Uint32Array');

const VERTEX = `attribute vec2 p; attribute vec4 tint; uniform mat2 turn; uniform vec2 shift[2]; varying vec4 v;
  void main() { v = vec4(p, tint.xy); gl_PointSize = 2.; gl_Position = vec4(p + turn * p * .3 + shift[0] - shift[1], p.x * .9, 1); }`;
const FRAGMENTS = [
  'uniform vec4 c; uniform bool on; void main() { gl_FragColor = on ? c : fract(v + c); }',
  'uniform sampler2D t; uniform vec4 c; void main() { gl_FragColor = texture2D(t, v.xy * 1.5) * .7 + c * .3; }',
  'uniform samplerCube t; void main() { gl_FragColor = textureCube(t, v.xyz - .3); }',
  'does not compile',
].map((body) => `precision highp float; varying vec4 v; ${body}`);

export function recipesFor({ int, chance, pick, named, unit, webgl2, steps, call, create, some, bytes }) {
  const faceOf = ({ target }) => (target === G.TEXTURE_CUBE_MAP ? G.TEXTURE_CUBE_MAP_POSITIVE_X + int(6) : target);
  const isLayered = ({ target }) => target === G.TEXTURE_3D || target === G.TEXTURE_2D_ARRAY;
  const texels = ({ format }) =>
    format[2] === 'UNSIGNED_BYTE' && chance(0.25)
      ? { picture: pick('canvas', 'data'), seed: int(1e6) }
      : { ...bytes(arrayOf(format[2]), 2048), ...(format[2] === 'HALF_FLOAT' && { below: HALF_ONE }) };

  function newTexture() {
    const target = named(
      'TEXTURE_2D',
      'TEXTURE_2D',
      'TEXTURE_2D',
      'TEXTURE_CUBE_MAP',
      ...(webgl2 ? ['TEXTURE_3D', 'TEXTURE_2D_ARRAY'] : []),
    );
    const format = pick(...(webgl2 && chance(0.7) ? FORMATS_2 : FORMATS_1));
    const texture = create('Texture', { target, format });
    // Never spoiled: Chromium's getters report a texture that was never bound as attached, though it refuses it.
    steps.push(['bindTexture', target, texture]);
    call('texParameteri', target, G.TEXTURE_MIN_FILTER, named('NEAREST', 'NEAREST', 'NEAREST_MIPMAP_NEAREST'));
    call('texParameteri', target, G.TEXTURE_MAG_FILTER, G.NEAREST);
    if (!webgl2 || chance(0.6)) define(texture);
    else if (isLayered(texture)) call('texStorage3D', target, 1 + int(3), G[format[0]], 8, 8, 2);
    else call('texStorage2D', target, 1 + int(4), G[format[0]], 8, 8);
    return texture;
  }

  function define(texture) {
    const [internal, format, type] = texture.format.map((name) => G[name]);
    const cube = texture.target === G.TEXTURE_CUBE_MAP;
    for (let face = 0; face < (cube ? 6 : 1); face++) {
      const target = cube ? G.TEXTURE_CUBE_MAP_POSITIVE_X + face : texture.target;
      const data = chance(0.2) ? null : texels(texture);
      if (isLayered(texture))
        call('texImage3D', target, 0, internal, 8, data?.picture ? 4 : 8, 2, 0, format, type, data);
      else if (data?.picture) call('texImage2D', target, 0, internal, format, type, data);
      else call('texImage2D', target, 0, internal, 8, 8, 0, format, type, data);
    }
  }

  function newBuffer(target, usage = named('STATIC_DRAW', 'DYNAMIC_DRAW')) {
    const buffer = create('Buffer', { target });
    call('bindBuffer', target, buffer);
    const data =
      target === G.ELEMENT_ARRAY_BUFFER ? { ...bytes('Uint8Array', 64), below: 8 } : bytes('Float32Array', 512);
    call('bufferData', target, chance(0.15) ? 2048 : data, usage);
    return buffer;
  }

  function newProgram(fragment) {
    const program = create('Program');
    const shaders = [
      [G.VERTEX_SHADER, VERTEX],
      [G.FRAGMENT_SHADER, FRAGMENTS[fragment ?? (chance(0.05) ? 3 : pick(0, 1, 1, 2))]],
    ].map(([stage, source]) => {
      const shader = create('Shader', {}, stage);
      call('shaderSource', shader, source);
      call('compileShader', shader);
      call('attachShader', program, shader);
      return shader;
    });
    call('bindAttribLocation', program, 0, 'p');
    if (webgl2 && chance(0.4)) call('transformFeedbackVaryings', program, ['v'], G.INTERLEAVED_ATTRIBS);
    call('linkProgram', program);
    for (const shader of shaders) {
      if (chance(0.4)) call('detachShader', program, shader);
      if (chance(0.2)) call('shaderSource', shader, FRAGMENTS[0]);
      if (chance(0.5)) call('deleteShader', shader);
    }
    call('useProgram', program);
    setUniforms(program);
  }

  function setUniforms(program) {
    const at = (name) => ({ location: name, program: program.ref });
    if (chance(0.7)) call('uniform4f', at('c'), unit(), unit(), unit(), unit());
    if (chance(0.5)) call('uniformMatrix2fv', at('turn'), webgl2 && chance(0.3), bytes('Float32Array', 4));
    if (chance(0.4)) call('uniform2fv', at(pick('shift', 'shift[1]')), bytes('Float32Array', pick(2, 4)));
    if (chance(0.3)) call(pick('uniform1i', 'uniform1f'), at('on'), int(2));
    if (chance(0.5)) call('uniform1i', at('t'), int(3));
  }

  function pointAttribute(index) {
    call('bindBuffer', G.ARRAY_BUFFER, some('Buffer'));
    call('vertexAttribPointer', index, index ? 4 : 2, G.FLOAT, false, pick(0, 16), 4 * int(8));
    call('enableVertexAttribArray', index);
  }

  function attachTexture(texture) {
    const point = texture.format[1] === 'DEPTH_COMPONENT' ? G.DEPTH_ATTACHMENT : G.COLOR_ATTACHMENT0;
    const level = webgl2 && chance(0.15) ? 1 : 0;
    if (isLayered(texture)) call('framebufferTextureLayer', G.FRAMEBUFFER, point, texture, level, int(2));
    else call('framebufferTexture2D', G.FRAMEBUFFER, point, faceOf(texture), texture, level);
  }

  function attachRenderbuffer(format, point, samples) {
    const renderbuffer = create('Renderbuffer');
    call('bindRenderbuffer', G.RENDERBUFFER, renderbuffer);
    if (samples) call('renderbufferStorageMultisample', G.RENDERBUFFER, samples, G[format], 8, 8);
    else call('renderbufferStorage', G.RENDERBUFFER, G[format], 8, 8);
    call('framebufferRenderbuffer', G.FRAMEBUFFER, G[point], G.RENDERBUFFER, renderbuffer);
  }

  function newFramebuffer() {
    call('bindFramebuffer', G.FRAMEBUFFER, create('Framebuffer'));
    if (chance(0.75)) attachTexture(chance(0.5) ? newTexture() : some('Texture'));
    else attachRenderbuffer(webgl2 ? pick('RGBA8', 'RGB565', 'RGBA16F') : 'RGB565', 'COLOR_ATTACHMENT0');
    if (chance(0.4))
      attachRenderbuffer(
        ...pick(['DEPTH_COMPONENT16', 'DEPTH_ATTACHMENT'], ['DEPTH_STENCIL', 'DEPTH_STENCIL_ATTACHMENT']),
      );
  }

  /** Shows a target on the canvas and then overwrites it, so that only the canvas still depends on what it held. */
  function postProcess() {
    const color = create('Texture', { target: G.TEXTURE_2D, format: BYTE_RGBA });
    const framebuffer = create('Framebuffer');
    const pass = (target, fragment) => {
      steps.push(['frame'], ['bindFramebuffer', G.FRAMEBUFFER, target]);
      if (target) attachTexture(color);
      newProgram(fragment);
      steps.push(['clear', G.COLOR_BUFFER_BIT], ['drawArrays', G.TRIANGLE_STRIP, 0, 12]);
    };
    steps.push(['activeTexture', G.TEXTURE0], ['bindTexture', G.TEXTURE_2D, color]);
    call('texParameteri', G.TEXTURE_2D, G.TEXTURE_MIN_FILTER, G.NEAREST);
    define(color);
    pass(framebuffer, 0);
    pass(null, 1);
    pass(framebuffer, 0);
    steps.push(['lose'], ['recover']);
  }

  const withTexture = (work) => () => {
    const texture = some('Texture');
    call('bindTexture', texture.target, texture);
    work(texture);
  };
  return {
    faceOf,
    isLayered,
    texels,
    newTexture,
    define,
    newBuffer,
    newProgram,
    setUniforms,
    pointAttribute,
    attachTexture,
    attachRenderbuffer,
    newFramebuffer,
    postProcess,
    withTexture,
  };
}
