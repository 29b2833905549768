// A GPU crash blanks the patterns that were made from canvases, so each keeps the means to be made again.

import { patch, scope } from '../platform.js';

/**
 * @typedef {object} Recipe
 * @property {(withoutGpu?: boolean) => CanvasImageSource} source
 * @property {string} repetition
 * @property {DOMMatrix} [transform]
 * @property {CanvasPattern} [standIn] The last that was made again.
 */

/** @type {WeakMap<object, Recipe>} */
const recipes = new WeakMap();
/** How many wipes there had been when each pattern was made. @type {WeakMap<object, number>} */
const births = new WeakMap();
let wipes = 0;

/** A 2D canvas has been wiped, and so has every pattern. */
export const noteWipe = () => wipes++;

/** @param {CanvasPattern} pattern @param {Recipe} recipe */
export function keepPattern(pattern, recipe) {
  recipes.set(pattern, recipe);
  births.set(pattern, wipes);
}

/**
 * What to assign in place of a pattern that has been wiped. Any other value is itself.
 * @param {any} context @param {any} value @param {boolean} [withoutGpu] A wipe may not have been announced yet.
 */
export function wholeStyle(context, value, withoutGpu) {
  const recipe = recipes.get(value);
  if (!recipe || (births.get(value) === wipes && !withoutGpu)) return value;
  if (recipe.standIn && births.get(recipe.standIn) === wipes) return recipe.standIn;
  const pattern = context.createPattern(recipe.source(withoutGpu), recipe.repetition);
  pattern.setTransform(recipe.transform);
  keepPattern(pattern, recipe);
  return (recipe.standIn = pattern);
}

export function installPatterns() {
  patch(
    scope.CanvasPattern?.prototype,
    'setTransform',
    (native) =>
      function (transform) {
        native.call(this, transform);
        const recipe = recipes.get(this);
        if (recipe) recipe.transform = DOMMatrix.fromMatrix(transform);
        if (recipe?.standIn) native.call(recipe.standIn, transform);
      },
  );
}
