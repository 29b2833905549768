// What a random program may do next in WebGL 2 alone, each with its weight.

const G = WebGL2RenderingContext;

export function webgl2Actions(writer, recipes) {
  const { int, chance, pick, named, unit, steps, call, create, some } = writer;
  const { newBuffer, attachRenderbuffer, withTexture } = recipes;
  return [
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
  ];
}
