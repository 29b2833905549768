// How a program's link came out.

import { isAlive } from '../context.js';
import { reflect } from '../reflect.js';

const COMPLETION_STATUS_KHR = 0x91b1;

/**
 * Nothing while the browser is still at it, and nothing if the context is lost, when every link seems to fail.
 * @param {WebGL2RenderingContext} gl
 * @param {WebGLProgram} program
 * @returns {{ numbers: number[], text: string, value: unknown } | undefined}
 *   After a link: the interface as `value`, and the role, type, size, index and name of each variable.
 *   After a failure: the stage or zero, the line or zero, and the log.
 */
export function linkOutcome(gl, program) {
  const parallel = gl.getExtension('KHR_parallel_shader_compile');
  if (gl.isContextLost() || (parallel && !gl.getProgramParameter(program, COMPLETION_STATUS_KHR))) return;
  const reflection = reflect(gl, program);
  const outcome = reflection ? variables(gl, program, reflection) : failure(gl, program);
  if (isAlive(gl)) return { ...outcome, value: reflection };
}

/**
 * @param {WebGL2RenderingContext} gl @param {WebGLProgram} program
 * @param {import('../reflect.js').Interface} reflection
 */
function variables(gl, program, { attributes, uniforms, blocks }) {
  const blockOf = gl.getActiveUniforms(program, [...uniforms.keys()], gl.UNIFORM_BLOCK_INDEX);
  return {
    numbers: [
      ...attributes.map(({ type, size, location }) => [0, type, size, location]),
      ...uniforms.map(({ type, size }, index) => [blockOf?.[index] < 0 ? 1 : 2, type, size, index]),
      ...blocks.map(({ size }, index) => [3, 0, size, index]),
    ].flat(),
    text: [...attributes, ...uniforms, ...blocks].map(({ name }) => name).join(' '),
  };
}

/** @param {WebGL2RenderingContext} gl @param {WebGLProgram} program */
function failure(gl, program) {
  const shader = gl.getAttachedShaders(program)?.find((shader) => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
  const log = ((shader ? gl.getShaderInfoLog(shader) : gl.getProgramInfoLog(program)) ?? '').replace(/[\0\s]+$/, '');
  const line = Number(/ERROR: \d+:(\d+)/.exec(log)?.[1] ?? 0);
  return { numbers: [shader ? gl.getShaderParameter(shader, gl.SHADER_TYPE) : 0, line], text: log };
}
