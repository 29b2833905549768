// Draws again what a 2D canvas held at some time.

import { isElement, newCanvas, onCanvas } from '../platform.js';
import { wholeStyle } from './patterns.js';

/** @typedef {[name: string, args: unknown[] | undefined, value?: unknown]} Step A call, or else an assignment. */

const PAINTS = /^(fill|stroke|draw|put|clear)/;
const EXTENDS_PATH = /^(closePath|arc|ellipse|rect|roundRect)$|To$/;
const MOVES = /^(save|restore|translate|scale|rotate)$|[tT]ransform$/;

/** A copy, and the calls that followed it. Nothing is drawn until that is needed. */
export class Moment {
  /** @type {any} */
  #drawn;

  /** @param {{ context: any, attributes: any, copy?: ImageData, steps: Step[], weight: number, fragile?: boolean }} history */
  constructor({ context, attributes, copy, steps, weight, fragile }) {
    const { width, height } = context.canvas;
    const element = isElement(context.canvas);
    const { length } = steps;
    this.weight = weight;
    this.fragile = fragile;
    /**
     * A canvas like the first draws the same edges, since the GPU and the processor smooth them differently.
     * @param {boolean} [withoutGpu]
     */
    this.draw = (withoutGpu) => {
      const canvas = newCanvas(width, height, element && !withoutGpu);
      const twin = onCanvas(canvas, 'getContext', '2d', {
        ...attributes,
        ...(withoutGpu && { willReadFrequently: true }),
      });
      if (copy) twin.putImageData(copy, 0, 0);
      for (const step of steps.slice(0, length)) take(twin, step, withoutGpu);
      return twin;
    };
  }

  /** @param {boolean} [withoutGpu] */
  canvas(withoutGpu) {
    if (!this.#drawn || this.#drawn.isContextLost?.()) this.#drawn = this.draw(withoutGpu);
    return this.#drawn.canvas;
  }
}

/** @param {any} context @param {Step} step @param {boolean} [withoutGpu] */
export function take(context, [name, args, value], withoutGpu) {
  try {
    if (args) context[name](...args.map((arg) => (arg instanceof Moment ? arg.canvas(withoutGpu) : arg)));
    else context[name] = wholeStyle(context, value, withoutGpu);
  } catch {
    // Its source is closed by now.
  }
}

/** The steps since the last reset that change no pixel. @param {Step[]} steps */
export const settingsOf = (steps) =>
  steps
    .slice(steps.map(([name]) => name).lastIndexOf('reset') + 1)
    .filter(([name, args]) => !args || !PAINTS.test(name));

/**
 * The steps that give a new context the drawing state of this one.
 * @param {any} context
 * @param {Step[]} steps Those that led to it. No getter gives a clip or a saved state, so then they are needed.
 * @returns {Step[]}
 */
export function stateOf(context, steps) {
  const settings = settingsOf(steps);
  let [depth, clipped] = [0, false];
  for (const [name] of settings) {
    if (name === 'save') depth++;
    else if (name === 'restore') depth = Math.max(depth - 1, 0);
    else if (name === 'clip') clipped ||= !depth;
  }
  if (depth || clipped) return settings;
  const members = Object.getOwnPropertyDescriptors(context.constructor.prototype);
  /** @type {Step[]} */
  const values = Object.keys(members).flatMap((name) => (members[name].set ? [[name, undefined, context[name]]] : []));
  return [
    ...values,
    ...pathOf(settings),
    ['setTransform', [context.getTransform()]],
    ['setLineDash', [context.getLineDash()]],
  ];
}

/** Follows transforms for `pathOf`. @type {any} */
let compass;

/**
 * The steps that build the current path, each under the transform that it had.
 * @param {Step[]} settings
 * @returns {Step[]}
 */
function pathOf(settings) {
  const start = settings.findLastIndex(([name]) => name === 'beginPath');
  if (!settings.some(([name], index) => index > start && EXTENDS_PATH.test(name))) return [];
  compass ??= onCanvas(new OffscreenCanvas(1, 1), 'getContext', '2d', { willReadFrequently: true });
  compass.reset();
  /** @type {Step[]} */
  const path = [];
  let moved = true;
  for (const [index, step] of settings.entries()) {
    if (MOVES.test(step[0])) {
      take(compass, step);
      moved = true;
    } else if (index > start && EXTENDS_PATH.test(step[0])) {
      if (moved) path.push(['setTransform', [compass.getTransform()]]);
      path.push(step);
      moved = false;
    }
  }
  return path;
}

/** A copy of an argument that the app can change after its call: a path, a matrix or a list. @param {any} arg */
export function copyOfArgument(arg) {
  if (typeof arg !== 'object') return arg;
  if (arg instanceof Path2D) return new Path2D(arg);
  return Array.isArray(arg) ? [...arg] : arg?.a === undefined ? arg : DOMMatrix.fromMatrix(arg);
}
