// Saves and puts back the app's settings around an overlay, as user-interface libraries do in every frame.
import { drawObjects, gl } from './objects.js';

const BLENDING = [gl.BLEND_SRC_RGB, gl.BLEND_DST_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_ALPHA];
const EQUATIONS = [gl.BLEND_EQUATION_RGB, gl.BLEND_EQUATION_ALPHA];
const ask = (name) => gl.getParameter(name);

bench.animate(() => {
  drawObjects();
  const [blending, equations] = [BLENDING.map(ask), EQUATIONS.map(ask)];
  const [viewport, scissor] = [ask(gl.VIEWPORT), ask(gl.SCISSOR_BOX)];
  const program = ask(gl.CURRENT_PROGRAM);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.scissor(0, 0, 64, 64);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
  if (gl.isProgram(program)) gl.useProgram(program);
  gl.blendFuncSeparate(...blending);
  gl.blendEquationSeparate(...equations);
  gl.viewport(...viewport);
  gl.scissor(...scissor);
});
