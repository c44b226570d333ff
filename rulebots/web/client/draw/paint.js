// What every pen needs.

/** @typedef {import("../frame.js").Colour} Colour */
/** @typedef {CanvasRenderingContext2D} Context */

/**
 * One arena as the camera has it. The context is set to its units, with y up.
 * @typedef {object} View
 * @property {Context} context
 * @property {number} scale CSS pixels a unit.
 * @property {number} density Pixels of the canvas to each of those.
 * @property {number} left The edges of what is in view, in units.
 * @property {number} right
 * @property {number} bottom
 * @property {number} top
 */

export const TAU = 2 * Math.PI;

/** @type {(colour: Colour, opacity?: number) => string} */
export const css = ([red, green, blue], opacity = 1) => `rgba(${red | 0},${green | 0},${blue | 0},${opacity})`;

/** @type {(value: number, low?: number, high?: number) => number} */
export const clamp = (value, low = 0, high = 1) => Math.min(Math.max(value, low), high);

/** @type {(a: number, b: number, share: number) => number} */
export const mix = (a, b, share) => a + (b - a) * share;

/** @type {(a: Colour, b: Colour, share: number) => Colour} */
export const blend = (a, b, share) => a.map((part, index) => mix(part, b[index], share));

/** @type {(colour: Colour, light: number) => Colour} */
export const lit = (colour, light) => colour.map((part) => part * light);

/** @type {(from: number, to: number, value: number) => number} */
export function smooth(from, to, value) {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}

/** @type {(width: number, height: number) => Context} */
export function sheet(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Context} */ (canvas.getContext("2d"));
}

/**
 * Draw an image over part of the arena, to whole pixels, so that no seam shows beside the next.
 * @param {View} view
 * @param {CanvasImageSource} image
 * @param {number[]} area Left, bottom, right and top, in units.
 * @param {number[]} part Of the image: left, top, width and height.
 */
export function patch({ context }, image, [left, bottom, right, top], [x, y, width, height]) {
  const placing = context.getTransform();
  const [across, down] = [Math.round(placing.a * left + placing.e), Math.round(placing.d * top + placing.f)];
  const wide = Math.round(placing.a * right + placing.e) - across;
  const high = Math.round(placing.d * bottom + placing.f) - down;
  context.resetTransform();
  context.drawImage(image, x, y, width, height, across, down, wide, high);
  context.setTransform(placing);
}
