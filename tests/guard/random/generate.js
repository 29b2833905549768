// Makes a random program of WebGL calls from a seed.
import { commonActions } from './actions.js';
import { webgl2Actions } from './actions-webgl2.js';
import { recipesFor } from './recipes.js';
import { newWriter } from './writer.js';

const G = WebGL2RenderingContext;

export function generate(seed) {
  const writer = newWriter(seed);
  const recipes = recipesFor(writer);
  const { next, int, chance, pick, webgl2, steps, startSpoiling } = writer;
  const { newTexture, newBuffer, newProgram, pointAttribute, newFramebuffer, postProcess } = recipes;
  const actions = [...commonActions(writer, recipes), ...(webgl2 ? webgl2Actions(writer, recipes) : [])];
  const extensions = webgl2 ? ['EXT_color_buffer_float'] : ['OES_vertex_array_object', 'ANGLE_instanced_arrays'];
  for (const name of [...extensions, 'WEBGL_compressed_texture_s3tc']) steps.push(['extend', name]);

  newTexture();
  newBuffer(G.ARRAY_BUFFER);
  pointAttribute(0);
  newBuffer(G.ELEMENT_ARRAY_BUFFER);
  newProgram();
  newFramebuffer();
  startSpoiling();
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
