// Makes a random program of WebGL calls from a seed. Most calls are valid; some have one argument spoiled.
// A step is [method, ...arguments]. An argument is plain, or { ref }, { bytes }, { picture } or { location }.

const G = WebGL2RenderingContext;

const BYTE_RGBA = ['RGBA', 'RGBA', 'UNSIGNED_BYTE'];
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
const IS_FIREFOX = navigator.userAgent.includes('Firefox');
const HALF_ONE = 0x3c00;
const DXT1 = 0x83f0;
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

/**
 * Spoiled arguments that Chromium mishandles with or without the guard. Its tab crashes, its getters report them, or it
 * refuses a -1 that the specification takes for true. Its `texImage3D` reads a pixel buffer that is left bound, and any
 * fence raises an error once an index buffer has a usage for reading.
 */
const isQuirk = ([method, ...args], at) =>
  (/^tex(Sub)?Image/.test(method) && (at === args.length - 1 || (at > 4 && args.at(-1)?.picture))) ||
  (method.startsWith('framebufferTexture') && at > 2) ||
  (method === 'pixelStorei' && at === 2 && args[0] >= G.UNPACK_FLIP_Y_WEBGL) ||
  (method === 'bindBuffer' && [G.PIXEL_PACK_BUFFER, G.PIXEL_UNPACK_BUFFER].includes(args[0])) ||
  (method === 'bufferData' && at === 3 && args[0] === G.ELEMENT_ARRAY_BUFFER) ||
  (method === 'bindBufferRange' && at > 1) ||
  (method === 'vertexAttribPointer' && at > 1);

export function random(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export function generate(seed) {
  const next = random(seed);
  const int = (below) => Math.floor(next() * below);
  const chance = (share) => next() < share;
  const pick = (...choices) => choices[int(choices.length)];
  const named = (...names) => G[pick(...names)];
  const unit = () => int(9) / 8;
  const webgl2 = chance(0.7);
  const steps = [];
  const made = {};
  const deleted = new Set();
  let count = 0;
  let spoiling = false;

  const call = (...step) => {
    // Against the specification, Firefox flips and premultiplies the layers of an array, where others refuse them.
    if (IS_FIREFOX && /^tex(Sub)?Image3D/.test(step[0]) && !step.at(-1)?.picture) {
      for (const name of [G.UNPACK_FLIP_Y_WEBGL, G.UNPACK_PREMULTIPLY_ALPHA_WEBGL])
        steps.push(['pixelStorei', name, 0]);
    }
    const at = 1 + int(step.length - 1);
    if (spoiling && chance(0.04) && !isQuirk(step, at) && typeof step[at] === 'number')
      step[at] = pick(-1, 0, 1, 3, 4321, step[at] + 1);
    steps.push(step);
  };
  const create = (kind, notes = {}, ...args) => {
    const object = { ref: count++, ...notes };
    steps.push([`create${kind}`, ...args, { into: object.ref }]);
    (made[kind] ??= []).push(object);
    return object;
  };
  const some = (kind) => (made[kind]?.length ? pick(...made[kind]) : null);
  const bytes = (type, length) => ({ bytes: type, length, seed: int(1e6) });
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
  const draw = () => {
    const mode = named('TRIANGLES', 'TRIANGLE_STRIP', 'TRIANGLE_FAN');
    if (chance(0.25)) call('drawElements', mode, 6, G.UNSIGNED_BYTE, int(20));
    else if (chance(0.2)) call('drawArraysInstanced', mode, int(8), 6, 2);
    else call('drawArrays', mode, int(8), 6);
  };
  const actions = [
    [2, newTexture],
    [1, newProgram],
    [2, newFramebuffer],
    [1, () => newBuffer(named('ARRAY_BUFFER', 'ELEMENT_ARRAY_BUFFER'))],
    [14, draw],
    [
      3,
      () =>
        call(
          'clear',
          pick(G.COLOR_BUFFER_BIT, G.DEPTH_BUFFER_BIT, G.COLOR_BUFFER_BIT | G.DEPTH_BUFFER_BIT | G.STENCIL_BUFFER_BIT),
        ),
    ],
    [2, () => call('clearColor', unit(), unit(), unit(), unit())],
    [
      1,
      () =>
        call(
          ...pick(
            ['clearDepth', unit()],
            ['clearStencil', int(256)],
            ['depthMask', chance(0.7)],
            ['stencilMask', pick(255, 15)],
          ),
        ),
    ],
    [5, () => call('bindFramebuffer', G.FRAMEBUFFER, chance(0.3) ? null : some('Framebuffer'))],
    [1, () => attachTexture(some('Texture'))],
    [
      4,
      () =>
        call(
          pick('enable', 'enable', 'disable'),
          named('BLEND', 'DEPTH_TEST', 'STENCIL_TEST', 'SCISSOR_TEST', 'DITHER'),
        ),
    ],
    [
      1,
      () =>
        call(
          'blendFunc',
          named('ONE', 'SRC_ALPHA', 'CONSTANT_COLOR'),
          named('ONE', 'ONE_MINUS_SRC_ALPHA', 'CONSTANT_ALPHA'),
        ),
    ],
    [
      1,
      () =>
        call(
          ...pick(
            ['blendFuncSeparate', G.ONE, G.ONE, G.ZERO, G.ONE],
            ['blendEquation', named('FUNC_SUBTRACT', 'MAX')],
            ['blendColor', unit(), 0, 1, unit()],
          ),
        ),
    ],
    [
      1,
      () =>
        call(
          'stencilOpSeparate',
          named('FRONT', 'FRONT_AND_BACK'),
          G.KEEP,
          named('INCR', 'INVERT'),
          named('REPLACE', 'INCR_WRAP'),
        ),
    ],
    [
      1,
      () =>
        call(
          ...pick(
            ['stencilFunc', named('ALWAYS', 'NOTEQUAL'), int(256), 255],
            ['depthFunc', named('LEQUAL', 'GREATER')],
            ['frontFace', G.CW],
          ),
        ),
    ],
    [1, () => call(pick('scissor', 'viewport'), int(2), int(2), 5 + int(4), 5 + int(4))],
    [1, () => call('colorMask', true, chance(0.7), true, chance(0.7))],
    [
      3,
      () => {
        const program = some('Program');
        call('useProgram', program);
        setUniforms(program);
      },
    ],
    [0.4, () => call('linkProgram', some('Program'))],
    [3, () => call('activeTexture', G.TEXTURE0 + int(3))],
    [4, withTexture(() => {})],
    [1, withTexture(define)],
    [2, withTexture(({ target }) => call('generateMipmap', target))],
    [
      1,
      withTexture(({ target }) =>
        call(
          pick('texParameteri', 'texParameterf'),
          target,
          ...pick([G.TEXTURE_WRAP_S, G.MIRRORED_REPEAT], [G.TEXTURE_MAX_LEVEL, 1 + int(2)]),
        ),
      ),
    ],
    [
      5,
      withTexture((texture) => {
        const [, format, type] = texture.format.map((name) => G[name]);
        const data = webgl2 && chance(0.15) ? 4 * int(8) : texels(texture);
        const place = [faceOf(texture), chance(0.15) ? 1 : 0, int(3), int(3)];
        if (typeof data === 'number') call('bindBuffer', G.PIXEL_UNPACK_BUFFER, some('Buffer'));
        if (isLayered(texture))
          call('texSubImage3D', ...place, 0, 1 + int(3), 1 + int(2), 1 + int(2), format, type, data);
        else if (data.picture && !webgl2) call('texSubImage2D', ...place.slice(0, 2), 0, 0, format, type, data);
        else call('texSubImage2D', ...place, 1 + int(5), 1 + int(5), format, type, data);
        if (typeof data === 'number') call('bindBuffer', G.PIXEL_UNPACK_BUFFER, null);
      }),
    ],
    [1, withTexture((texture) => call('copyTexSubImage2D', faceOf(texture), 0, 0, 0, 0, 0, pick(3, 8), pick(3, 8)))],
    [
      2,
      () =>
        call(
          'pixelStorei',
          ...pick(
            [G.UNPACK_ALIGNMENT, pick(1, 2, 8)],
            [G.UNPACK_FLIP_Y_WEBGL, int(2)],
            [G.UNPACK_PREMULTIPLY_ALPHA_WEBGL, int(2)],
            [G.PACK_ALIGNMENT, 8],
          ),
        ),
    ],
    [
      4,
      () => {
        const buffer = some('Buffer');
        call('bindBuffer', buffer.target, buffer);
        call(
          'bufferSubData',
          buffer.target,
          4 * int(12),
          buffer.target === G.ARRAY_BUFFER
            ? bytes('Float32Array', 1 + int(40))
            : { ...bytes('Uint8Array', 9), below: 8 },
        );
      },
    ],
    [2, () => pointAttribute(int(2))],
    [1, () => call(...pick(['disableVertexAttribArray', 1], ['vertexAttrib2f', 1, unit(), unit()]))],
    [
      1.5,
      () => {
        const kind = pick(
          'Buffer',
          'Texture',
          'Framebuffer',
          'Renderbuffer',
          'Program',
          'Shader',
          'VertexArray',
          ...(webgl2 ? ['Sampler'] : []),
        );
        const victim = some(kind);
        call(`delete${kind}`, victim);
        deleted.add(victim);
        if (kind !== 'Framebuffer') return;
        // Chromium leaves the depth and stencil tests as the deleted framebuffer had them, until the next binding.
        const target = chance(0.5) ? null : some(kind);
        call('bindFramebuffer', G.FRAMEBUFFER, deleted.has(target) ? null : target);
      },
    ],
    [2, () => steps.push(['errors'])],
    [2, () => steps.push(['frame'])],
    [
      1.5,
      () => {
        call('enable', G.SCISSOR_TEST);
        call('scissor', int(3), int(3), 4, 8);
        call('clear', G.COLOR_BUFFER_BIT | G.DEPTH_BUFFER_BIT);
        call('disable', G.SCISSOR_TEST);
      },
    ],
    [0.7, () => steps.push(['pixels'])],
    [
      1,
      () => {
        call('bindVertexArray', create('VertexArray'));
        pointAttribute(0);
      },
    ],
    [1, () => call('bindVertexArray', chance(0.4) ? null : some('VertexArray'))],
    [0.5, () => call('vertexAttribDivisor', 1, int(2))],

    [0.5, () => steps.push(['resize', pick(8, 8, 9)])],
    [1, withTexture((texture) => call('copyTexImage2D', faceOf(texture), 0, G[texture.format[0]], int(2), 0, 8, 8, 0))],
    [
      0.7,
      () => {
        const { target } = some('Buffer');
        call(
          'bufferData',
          target,
          target === G.ARRAY_BUFFER && chance(0.7) ? bytes('Float32Array', 256) : 1024,
          G.STREAM_DRAW,
        );
      },
    ],
    [
      0.5,
      () => {
        steps.push(['bindTexture', G.TEXTURE_2D, create('Texture', { target: G.TEXTURE_2D, format: BYTE_RGBA })]);
        call('texParameteri', G.TEXTURE_2D, G.TEXTURE_MIN_FILTER, G.NEAREST);
        call('compressedTexImage2D', G.TEXTURE_2D, 0, DXT1, 8, 8, 0, bytes('Uint8Array', 32));
        call('compressedTexSubImage2D', G.TEXTURE_2D, 0, 4 * int(2), 0, 4, 4, DXT1, bytes('Uint8Array', 8));
      },
    ],
  ];
  if (webgl2) {
    actions.push(
      [
        1.5,
        () =>
          call(
            'pixelStorei',
            ...pick(
              [G.UNPACK_ROW_LENGTH, pick(0, 11)],
              [G.UNPACK_SKIP_PIXELS, pick(0, 0, 2)],
              [G.UNPACK_SKIP_ROWS, int(2)],
              [G.UNPACK_IMAGE_HEIGHT, pick(0, 9)],
            ),
          ),
      ],
      [
        1,
        () => {
          const sampler = create('Sampler');
          call('samplerParameteri', sampler, G.TEXTURE_MIN_FILTER, named('NEAREST', 'LINEAR'));
          call('bindSampler', int(3), sampler);
        },
      ],
      [
        1.5,
        () => {
          call('bindBuffer', G.COPY_READ_BUFFER, some('Buffer'));
          call('bindBuffer', G.COPY_WRITE_BUFFER, some('Buffer'));
          call('copyBufferSubData', G.COPY_READ_BUFFER, G.COPY_WRITE_BUFFER, 4 * int(6), 4 * int(6), 4 * int(10));
        },
      ],
      [
        0.7,
        () => {
          call('bindFramebuffer', G.FRAMEBUFFER, create('Framebuffer'));
          attachRenderbuffer('RGBA8', 'COLOR_ATTACHMENT0', 4);
          call('clearColor', unit(), unit(), unit(), 1);
          call('clear', G.COLOR_BUFFER_BIT);
        },
      ],
      [
        0.7,
        () => {
          attachRenderbuffer(pick('RGBA8', 'RG8UI'), 'COLOR_ATTACHMENT1');
          call('drawBuffers', [pick(G.NONE, G.COLOR_ATTACHMENT0), pick(G.NONE, G.COLOR_ATTACHMENT1)]);
          call('readBuffer', named('COLOR_ATTACHMENT0', 'COLOR_ATTACHMENT1'));
        },
      ],
      [0.5, withTexture(({ target }) => call('texParameteri', target, G.TEXTURE_BASE_LEVEL, int(2)))],
      [0.5, withTexture(({ target }) => call('copyTexSubImage3D', target, 0, 0, 0, int(2), 0, 0, 8, pick(4, 8)))],
      [0.5, () => call('clearBufferfi', G.DEPTH_STENCIL, 0, unit(), int(4))],
      [0.7, () => call('bindBufferRange', G.UNIFORM_BUFFER, int(3), some('Buffer'), 256 * int(2), 64)],
      [
        1.5,
        () => {
          call('bindFramebuffer', G.READ_FRAMEBUFFER, some('Framebuffer'));
          call(
            'blitFramebuffer',
            0,
            0,
            8,
            8,
            0,
            0,
            pick(4, 8),
            8,
            named('COLOR_BUFFER_BIT', 'COLOR_BUFFER_BIT', 'DEPTH_BUFFER_BIT'),
            G.NEAREST,
          );
        },
      ],
      [
        1,
        () =>
          call(
            ...pick(
              ['clearBufferfv', G.COLOR, 0, [unit(), 0, unit(), 1]],
              ['clearBufferuiv', G.COLOR, 0, [int(200), 7, 0, 0]],
              ['clearBufferiv', G.COLOR, 0, [-int(1e6), 0, 0, 0]],
            ),
          ),
      ],
      [
        1,
        () => {
          newBuffer(G.PIXEL_PACK_BUFFER).target = G.ARRAY_BUFFER;
          call('readPixels', 0, 0, 4, 4, G.RGBA, G.UNSIGNED_BYTE, 1024);
          call('bindBuffer', G.PIXEL_PACK_BUFFER, null);
        },
      ],
      [
        1.5,
        () => {
          const buffer = create('Buffer', { target: G.ARRAY_BUFFER });
          call('bindBufferBase', G.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
          call('bufferData', G.TRANSFORM_FEEDBACK_BUFFER, 2048, G.DYNAMIC_COPY);
          steps.push(['beginTransformFeedback', G.POINTS], ['drawArrays', G.POINTS, 0, 9], ['endTransformFeedback']);
          if (chance(0.7)) call('bindBufferBase', G.TRANSFORM_FEEDBACK_BUFFER, 0, null);
        },
      ],
    );
  }
  const extensions = webgl2 ? ['EXT_color_buffer_float'] : ['OES_vertex_array_object', 'ANGLE_instanced_arrays'];
  for (const name of [...extensions, 'WEBGL_compressed_texture_s3tc']) steps.push(['extend', name]);

  newTexture();
  newBuffer(G.ARRAY_BUFFER);
  pointAttribute(0);
  newBuffer(G.ELEMENT_ARRAY_BUFFER);
  newProgram();
  newFramebuffer();
  spoiling = true;
  const total = actions.reduce((sum, [weight]) => sum + weight, 0);
  const checkpoints = chance(0.25);
  for (let left = 20 + int(60); left > 0; left--) {
    let roll = next() * total;
    actions.find(([weight]) => (roll -= weight) < 0)[1]();
    if (checkpoints && chance(0.03)) steps.push(['checkpoint']);
  }
  // A loss lands between any two calls. The program runs on in the outage, until a `recover` or its end.
  for (let losses = 1 + int(2); losses > 0; losses--) {
    const at = int(steps.length + 1);
    steps.splice(Math.min(at + pick(0, 0, int(40)), steps.length), 0, ['recover']);
    steps.splice(at, 0, ['lose']);
  }
  if (chance(0.7)) steps.push([checkpoints ? 'checkpoint' : 'frame'], ['lose'], ['recover']);
  if (seed % 10 === 9) postProcess();
  return { webgl2, steps };
}
