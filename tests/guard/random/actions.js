// What a random program may do next in either version of WebGL, each with its weight.
import { BYTE_RGBA } from './recipes.js';

const G = WebGL2RenderingContext;
const DXT1 = 0x83f0;

export function commonActions(writer, recipes) {
  const { int, chance, pick, named, unit, webgl2, steps, call, create, some, bytes } = writer;
  const {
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
    newFramebuffer,
    withTexture,
  } = recipes;
  const deleted = new Set();
  const draw = () => {
    const mode = named('TRIANGLES', 'TRIANGLE_STRIP', 'TRIANGLE_FAN');
    if (chance(0.25)) call('drawElements', mode, 6, G.UNSIGNED_BYTE, int(20));
    else if (chance(0.2)) call('drawArraysInstanced', mode, int(8), 6, 2);
    else call('drawArrays', mode, int(8), 6);
  };
  return [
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
}
