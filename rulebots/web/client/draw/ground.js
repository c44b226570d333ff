// A ground, in squares that are painted once for each level of detail. Coarser ones stand in while time is short.

import { Recent } from "../recent.js";
import { Floor, marginOf } from "./floors.js";
import { patch, sheet } from "./paint.js";

/** @import {Ground} from "../frame.js" */
/** @import {View} from "./paint.js" */

const SIDE = 128; // pixels
const DENSEST = 1.5; // a phone's finer pixels would not repay the time

export class GroundPen {
  /** @type {Recent<string, HTMLCanvasElement>} */
  #squares = new Recent(900);
  /** @type {WeakMap<Ground, number>} */
  #numbers = new WeakMap();
  #count = 0;

  /**
   * @param {View} view
   * @param {Ground} ground
   * @param {number} deadline On the clock of `performance.now()`.
   * @returns {boolean} Whether it is in full detail.
   */
  draw(view, ground, deadline) {
    if (!this.#numbers.has(ground)) this.#numbers.set(ground, this.#count++);
    const [width, height] = [ground.width, ground.height].map((side) => side + 2 * marginOf(ground));
    // A square's side is 2 ** level units.
    const whole = Math.ceil(Math.log2(Math.max(width, height)));
    const level = Math.min(whole, Math.floor(Math.log2(SIDE / (0.8 * view.scale * Math.min(view.density, DENSEST)))));
    const side = 2 ** level;
    const [west, east] = [Math.max(view.left + width / 2, 0), Math.min(view.right + width / 2, width)];
    const [south, north] = [Math.max(view.bottom + height / 2, 0), Math.min(view.top + height / 2, height)];
    let isWhole = true;
    for (let row = Math.floor(south / side); row * side < north; row++) {
      for (let column = Math.floor(west / side); column * side < east; column++) {
        for (let coarser = 0; ; coarser++) {
          const share = 2 ** -coarser;
          const [across, up] = [Math.floor(column * share), Math.floor(row * share)];
          const key = `${this.#numbers.get(ground)} ${level + coarser} ${across} ${up}`;
          let square = this.#squares.get(key);
          if (!square && (level + coarser === whole || performance.now() < deadline)) {
            const span = side / share;
            square = this.#squares.set(key, paint(ground, across * span - width / 2, up * span - height / 2, span));
          }
          if (!square) continue;
          const [left, bottom] = [column * side - width / 2, row * side - height / 2];
          const part = [column * share - across, 1 - (row * share - up) - share, share, share].map((it) => it * SIDE);
          patch(view, square, [left, bottom, left + side, bottom + side], part);
          isWhole &&= !coarser;
          break;
        }
      }
    }
    return isWhole;
  }
}

/** @type {(ground: Ground, left: number, bottom: number, span: number) => HTMLCanvasElement} */
function paint(ground, left, bottom, span) {
  const pixel = span / SIDE;
  const [floor, image] = [new Floor(ground, pixel), new ImageData(SIDE, SIDE)];
  const [right, top] = [ground.width, ground.height].map((side) => side / 2 + marginOf(ground) + pixel);
  const { data } = image;
  for (let down = 0; down < SIDE; down++) {
    const y = bottom + span - (down + 0.5) * pixel;
    for (let across = 0; across < SIDE && y < top; across++) {
      const x = left + (across + 0.5) * pixel;
      if (x > right) break;
      floor.shade(x, y);
      const at = 4 * (down * SIDE + across);
      data[at] = 255 * floor.red;
      data[at + 1] = 255 * floor.green;
      data[at + 2] = 255 * floor.blue;
      data[at + 3] = 255 * floor.alpha;
    }
  }
  const context = sheet(SIDE, SIDE);
  context.putImageData(image, 0, 0);
  return context.canvas;
}
