// What a linked program looks like from outside.

/**
 * @typedef {{ name: string, type: number, size: number }} Variable
 * @typedef {{
 *   attributes: (Variable & { location: number })[],
 *   uniforms: Variable[],
 *   blocks: { name: string, size: number }[],
 * }} Interface
 */

const LINK_STATUS = 0x8b82;
const ACTIVE_UNIFORMS = 0x8b86;
const ACTIVE_ATTRIBUTES = 0x8b89;
const ACTIVE_UNIFORM_BLOCKS = 0x8a36;
const UNIFORM_BLOCK_DATA_SIZE = 0x8a40;

/**
 * Waits for the link. Gives `null` if it failed, or if the context is lost.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @returns {Interface | null}
 */
export function reflect(gl, program) {
  if (!gl.getProgramParameter(program, LINK_STATUS)) return null;
  /** @type {<T>(count: number, describe: (index: number) => T) => T[]} */
  const list = (count, describe) =>
    Array.from({ length: gl.getProgramParameter(program, count) }, (_, index) => describe(index));
  /** @param {WebGLActiveInfo | null} info */
  const variable = (info) => ({ name: info?.name ?? '', type: info?.type ?? 0, size: info?.size ?? 0 });
  return {
    attributes: list(ACTIVE_ATTRIBUTES, (index) => {
      const attribute = variable(gl.getActiveAttrib(program, index));
      return { ...attribute, location: gl.getAttribLocation(program, attribute.name) };
    }),
    uniforms: list(ACTIVE_UNIFORMS, (index) => variable(gl.getActiveUniform(program, index))),
    blocks:
      'getActiveUniformBlockName' in gl
        ? list(ACTIVE_UNIFORM_BLOCKS, (index) => ({
            name: gl.getActiveUniformBlockName(program, index) ?? '',
            size: gl.getActiveUniformBlockParameter(program, index, UNIFORM_BLOCK_DATA_SIZE),
          }))
        : [],
  };
}

/**
 * Makes a program that was linked again look as it did, where it can. Says what is wrong, if anything is.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @param {Interface} before
 */
export function conform(gl, program, { attributes, blocks }) {
  const isLinked = () => gl.getProgramParameter(program, LINK_STATUS);
  const moved = () =>
    attributes.some(({ name, location }) => ![location, -1].includes(gl.getAttribLocation(program, name)));
  // Pinning outlasts the link, and could clash with the app's next one, so it is only done at need.
  if (isLinked() && moved()) {
    for (const { name, location } of attributes) if (location >= 0) gl.bindAttribLocation(program, location, name);
    gl.linkProgram(program);
  }
  if (!isLinked()) return `a program no longer links: ${gl.getProgramInfoLog(program)}`;
  if (blocks.some(({ name }, index) => gl.getUniformBlockIndex(program, name) !== index)) {
    return 'the new GPU numbers the uniform blocks of a program differently';
  }
}
