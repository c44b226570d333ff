// A kind's own sprite. Which cell a fighter shows follows `Sheet.cells_of` in Python.

import { Recent } from "../recent.js";
import { clamp, sheet } from "./paint.js";

/** @import {Colour, Fighters} from "../frame.js" */
/** @import {Context} from "./paint.js" */

/**
 * @typedef {Record<"idle" | "walk" | "attack" | "die", number[]> & {
 *   cells: string, dye: string, columns: number, fps: number, width: number, isFromAbove: boolean, top: number}} PlainSheet
 */

export class SpriteSheet {
  /** @type {Recent<string, HTMLCanvasElement>} */
  #tinted = new Recent(40);

  /**
   * @param {PlainSheet} plain
   * @param {HTMLImageElement} cells
   * @param {HTMLImageElement} dye
   */
  constructor(plain, cells, dye) {
    this.plain = plain;
    this.cells = pixelsOf(cells);
    this.dye = pixelsOf(dye);
  }

  /**
   * @param {Context} context
   * @param {DOMMatrix} placing From units to pixels.
   * @param {Fighters} fighters
   * @param {number} row
   * @param {number} tick
   * @param {Colour} colour
   * @param {number} flash How red a blow has made it.
   */
  draw(context, placing, fighters, row, tick, colour, flash) {
    const { columns, width, isFromAbove, die } = this.plain;
    const [across, down] = [this.cells.width / columns, this.cells.height / columns];
    const [cell, height] = [this.#cell(fighters, row, tick), (width * down) / across];
    const angle = isFromAbove ? Math.atan2(fighters.face_y[row], fighters.face_x[row]) : 0;
    const [cos, sin] = [placing.a * Math.cos(angle), placing.a * Math.sin(angle)];
    const way = !isFromAbove && fighters.face_x[row] < 0 ? -1 : 1;
    const [x, y] = [placing.a * fighters.x[row] + placing.e, placing.d * fighters.y[row] + placing.f];
    context.setTransform(way * cos, -sin, sin, cos, x, y);
    context.imageSmoothingEnabled = placing.a * width < 1.5 * across;
    if (fighters.health[row] <= 0 && !die.length) context.globalAlpha *= 0.4;
    const [left, top] = [(cell % columns) * across, Math.floor(cell / columns) * down];
    const image = this.#worn(colour, flash > 0.5 ? 0.6 : 0);
    context.drawImage(image, left, top, across, down, -width / 2, -height / 2, width, height);
  }

  /** @type {(fighters: Fighters, row: number, tick: number) => number} */
  #cell({ id, health, died_at, struck_at, walking }, row, tick) {
    const { idle, walk, attack, die, fps } = this.plain;
    const since = (/** @type {number} */ then) => Math.max(Math.floor(((tick - then) * fps) / 60), 0);
    if (health[row] <= 0) return die.length ? die[clamp(since(died_at[row]), 0, die.length - 1)] : idle[0];
    const loop = walking[row] && walk.length ? walk : idle;
    return attack[since(struck_at[row])] ?? loop[(since(0) + id[row]) % loop.length];
  }

  /** @type {(colour: Colour, red: number) => HTMLCanvasElement} */
  #worn(colour, red) {
    const known = this.#tinted.get(`${colour} ${red}`);
    if (known) return known;
    const { width, height, data } = this.cells;
    const image = new ImageData(data.slice(), width, height);
    for (let at = 0; at < data.length; at++) {
      if (at % 4 === 3) continue;
      const dyed = data[at] * (1 + (this.dye.data[at] / 255) * (colour[at % 4] / 255 - 1));
      image.data[at] = dyed * (1 - red) + (at % 4 ? 20 : 255) * red;
    }
    const context = sheet(width, height);
    context.putImageData(image, 0, 0);
    return this.#tinted.set(`${colour} ${red}`, context.canvas);
  }
}

/** @param {HTMLImageElement} image */
function pixelsOf(image) {
  const context = sheet(image.width, image.height);
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}
