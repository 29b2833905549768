// Everything that an app can find out about a context, as a list of labelled values.

const G = WebGL2RenderingContext;
const words = (text) => text.split(/\s+/);

const STATE_1 =
  words(`ACTIVE_TEXTURE ARRAY_BUFFER_BINDING BLEND BLEND_COLOR BLEND_DST_ALPHA BLEND_DST_RGB BLEND_EQUATION_ALPHA
  BLEND_EQUATION_RGB BLEND_SRC_ALPHA BLEND_SRC_RGB COLOR_CLEAR_VALUE COLOR_WRITEMASK CULL_FACE CULL_FACE_MODE CURRENT_PROGRAM DEPTH_CLEAR_VALUE
  DEPTH_FUNC DEPTH_RANGE DEPTH_TEST DEPTH_WRITEMASK DITHER ELEMENT_ARRAY_BUFFER_BINDING FRAMEBUFFER_BINDING FRONT_FACE PACK_ALIGNMENT
  POLYGON_OFFSET_FILL RENDERBUFFER_BINDING SCISSOR_BOX SCISSOR_TEST STENCIL_BACK_FUNC STENCIL_BACK_PASS_DEPTH_PASS STENCIL_CLEAR_VALUE STENCIL_FUNC
  STENCIL_PASS_DEPTH_FAIL STENCIL_PASS_DEPTH_PASS STENCIL_REF STENCIL_TEST UNPACK_ALIGNMENT UNPACK_FLIP_Y_WEBGL
  UNPACK_PREMULTIPLY_ALPHA_WEBGL VIEWPORT`);
const STATE_2 =
  words(`COPY_READ_BUFFER_BINDING COPY_WRITE_BUFFER_BINDING PIXEL_PACK_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING
  READ_FRAMEBUFFER_BINDING TRANSFORM_FEEDBACK_ACTIVE TRANSFORM_FEEDBACK_BINDING TRANSFORM_FEEDBACK_BUFFER_BINDING UNIFORM_BUFFER_BINDING
  UNPACK_IMAGE_HEIGHT UNPACK_ROW_LENGTH UNPACK_SKIP_PIXELS UNPACK_SKIP_ROWS VERTEX_ARRAY_BINDING`);
const ATTRIBUTE = words('BUFFER_BINDING ENABLED SIZE STRIDE TYPE NORMALIZED');
const UNREAD = 123;

export function errors(gl) {
  const found = [];
  for (let error; (error = gl.getError());) found.push(error);
  return found.sort();
}

/** The read framebuffer's colour, in whichever form it takes. */
export function pixels(gl) {
  if (gl.checkFramebufferStatus(gl.READ_FRAMEBUFFER ?? gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) return 'incomplete';
  const forms = [[G.RGBA, G.UNSIGNED_BYTE, Uint8Array]];
  if (gl.texStorage2D)
    forms.push(
      [G.RGBA, G.FLOAT, Float32Array],
      [G.RGBA_INTEGER, G.INT, Int32Array],
      [G.RGBA_INTEGER, G.UNSIGNED_INT, Uint32Array],
    );
  for (const [format, type, List] of forms) {
    const data = new List(8 * 8 * 4).fill(UNREAD);
    gl.readPixels(0, 0, 8, 8, format, type, data);
    if (data.some((value) => value !== UNREAD)) return data.join();
  }
}

/**
 * It changes the context's state as it goes, so it comes last. `objects` has `{ kind, handle, target }` by index.
 * `askBeneath` is `getParameter` past the guard, which answers some names by itself.
 */
export function observe(gl, objects, log, askBeneath) {
  const webgl2 = !!gl.texStorage2D;
  const show = (value) => {
    const index = objects.findIndex((object) => value && object?.handle === value);
    return index >= 0
      ? `#${index}`
      : value?.length === undefined || typeof value === 'string'
        ? `${value}`
        : Array.from(value, show).join();
  };
  // Against the specification, Chromium can go on reporting a deleted 3D or array texture as bound.
  const unlessDeleted = (bound, at) => ((at === 2 || at === 3) && bound && !gl.isTexture(bound) ? null : bound);
  const note = (label, value) => log(label, show(value));
  const each = (kind, visit) =>
    objects.forEach(
      (object, index) =>
        void (
          object?.kind === kind &&
          gl[`is${kind}`](object.handle) &&
          visit(object.handle, `${kind} #${index}`, object)
        ),
    );
  const attributes = (label) => {
    note(`${label} indices`, gl.getParameter(G.ELEMENT_ARRAY_BUFFER_BINDING));
    for (const index of [0, 1]) {
      const names = [...ATTRIBUTE, ...(webgl2 ? ['DIVISOR'] : [])];
      note(
        `${label} attribute ${index}`,
        names.map((name) => gl.getVertexAttrib(index, G[`VERTEX_ATTRIB_ARRAY_${name}`])),
      );
      note(`${label} constant ${index}`, gl.getVertexAttrib(index, G.CURRENT_VERTEX_ATTRIB));
    }
  };

  note('errors', errors(gl));
  for (const name of [...STATE_1, ...(webgl2 ? STATE_2 : [])]) note(name, gl.getParameter(G[name]));
  for (const name of STATE_1.filter((name) => !/BINDING|PROGRAM/.test(name))) note(`real ${name}`, askBeneath(G[name]));
  attributes('bound');
  objects.forEach(({ kind, handle }, index) => void note(`is ${kind} #${index}`, gl[`is${kind}`](handle)));
  for (let unit = 0; unit < 3; unit++) {
    gl.activeTexture(G.TEXTURE0 + unit);
    const names = [
      'TEXTURE_BINDING_2D',
      'TEXTURE_BINDING_CUBE_MAP',
      ...(webgl2 ? ['TEXTURE_BINDING_3D', 'TEXTURE_BINDING_2D_ARRAY', 'SAMPLER_BINDING'] : []),
    ];
    note(`unit ${unit}`, names.map((name) => gl.getParameter(G[name])).map(unlessDeleted));
    const block = webgl2 && gl.getIndexedParameter(G.UNIFORM_BUFFER_BINDING, unit);
    note(`block ${unit}`, block && [block, gl.getIndexedParameter(G.UNIFORM_BUFFER_START, unit)]);
  }
  each('Shader', (shader, label) =>
    note(label, [gl.getShaderSource(shader), gl.getShaderParameter(shader, G.COMPILE_STATUS)]),
  );
  each('Program', (program, label) => {
    note(label, [gl.getProgramParameter(program, G.LINK_STATUS), ...gl.getAttachedShaders(program)]);
    for (const name of ['c', 'on', 't', 'turn', 'shift[0]', 'shift[1]']) {
      const location = gl.getUniformLocation(program, name);
      note(`${label} ${name}`, location && gl.getUniform(program, location));
    }
  });

  // One more draw into each target shows its depth and stencil, and the textures that cannot be attached.
  const drawAndRead = (label) => {
    note(label, pixels(gl));
    gl.drawArrays(G.TRIANGLE_STRIP, 0, 12);
    note(`${label} drawn on`, pixels(gl));
  };
  each('Framebuffer', (framebuffer, label) => {
    gl.bindFramebuffer(G.FRAMEBUFFER, framebuffer);
    const attached = (point) =>
      gl.getFramebufferAttachmentParameter(G.FRAMEBUFFER, G[point], G.FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    note(`${label} attachments`, ['COLOR_ATTACHMENT0', 'DEPTH_ATTACHMENT', 'STENCIL_ATTACHMENT'].map(attached));
    drawAndRead(label);
  });
  gl.bindFramebuffer(G.FRAMEBUFFER, null);
  drawAndRead('canvas');
  each('Texture', (texture, label, { target }) => {
    gl.bindTexture(target, texture);
    note(
      label,
      ['MIN_FILTER', 'WRAP_S', ...(webgl2 ? ['MAX_LEVEL', 'IMMUTABLE_LEVELS'] : [])].map((name) =>
        gl.getTexParameter(target, G[`TEXTURE_${name}`]),
      ),
    );
    gl.bindFramebuffer(G.FRAMEBUFFER, gl.createFramebuffer());
    for (let level = 0; level < (webgl2 ? 2 : 1); level++) {
      for (let layer = 0; layer < (target === G.TEXTURE_2D ? 1 : 2); layer++) {
        if (target === G.TEXTURE_3D || target === G.TEXTURE_2D_ARRAY)
          gl.framebufferTextureLayer(G.FRAMEBUFFER, G.COLOR_ATTACHMENT0, texture, level, layer);
        else
          gl.framebufferTexture2D(
            G.FRAMEBUFFER,
            G.COLOR_ATTACHMENT0,
            target === G.TEXTURE_2D ? target : G.TEXTURE_CUBE_MAP_POSITIVE_X + layer,
            texture,
            level,
          );
        note(`${label} level ${level} layer ${layer}`, pixels(gl));
      }
    }
  });
  each('VertexArray', (array, label) => {
    gl.bindVertexArray(array);
    attributes(label);
  });
  if (!webgl2) return;
  each('Sampler', (sampler, label) => note(label, gl.getSamplerParameter(sampler, G.TEXTURE_MIN_FILTER)));
  gl.bindBufferBase(G.TRANSFORM_FEEDBACK_BUFFER, 0, null);
  each('Buffer', (buffer, label) => {
    gl.bindBuffer(G.COPY_READ_BUFFER, buffer);
    const data = new Uint8Array(gl.getBufferParameter(G.COPY_READ_BUFFER, G.BUFFER_SIZE));
    gl.getBufferSubData(G.COPY_READ_BUFFER, 0, data);
    note(label, data.join());
  });
}
