// The colour of each point of a floor, with its walls and slow ground. It follows the window's shaders.

import { clamp, mix, smooth } from "./paint.js";

/** @import {Ground} from "../frame.js" */

const fract = (/** @type {number} */ value) => value - Math.floor(value);
const length = (/** @type {number} */ x, /** @type {number} */ y) => Math.sqrt(x * x + y * y);

/** @type {(x: number, y: number) => number} */
function hash(x, y) {
  const mixed = Math.imul(x | 0, 374761393) + Math.imul(y | 0, 668265263);
  return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 8) / 2 ** 24;
}

/** @type {(x: number, y: number) => number} */
function noise(x, y) {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const across = smooth(0, 1, x - column);
  const below = mix(hash(column, row), hash(column + 1, row), across);
  return mix(below, mix(hash(column, row + 1), hash(column + 1, row + 1), across), smooth(0, 1, y - row));
}

/**
 * How far a ground reaches beyond the arena, with its wall or hedge.
 * @type {(ground: Ground) => number}
 */
export const marginOf = ({ style, width, height }) =>
  style === "flagstones" ? 0.065 * Math.min(width, height) + 0.35 : style === "grass" ? 1 : 0;

/** `shade(x, y)` leaves a point's colour in `red`, `green`, `blue` and `alpha`, each from 0 to 1. */
export class Floor {
  red = 0.5;
  green = 0.5;
  blue = 0.5;
  alpha = 0.5;

  /**
   * @param {Ground} ground
   * @param {number} pixel In units.
   */
  constructor(ground, pixel) {
    this.ground = ground;
    this.pixel = pixel;
    this.halfWidth = ground.width / 2;
    this.halfHeight = ground.height / 2;
    this.half = Math.max(this.halfWidth, this.halfHeight); // of the grid, which is square
    this.cell = (2 * this.half) / ground.columns;
    this.unit = Math.min(this.cell, 1.5);
    this.grainy = smooth(0.3, 0.08, pixel);
  }

  /** @type {(x: number, y: number) => void} */
  shade(x, y) {
    const { style, cells } = this.ground;
    this.alpha = 1;
    if (style === "flagstones") this.#flagstones(x, y);
    else if (style === "grass") this.#grass(x, y);
    else this.#country(x, y);
    const isInside = Math.abs(x) < this.halfWidth && Math.abs(y) < this.halfHeight;
    if ((style === "flagstones" || style === "grass") && isInside && cells.length > 1) this.#terrain(x, y);
  }

  /** @type {(red: number, green: number, blue: number, amount?: number, light?: number) => void} */
  #paint(red, green, blue, amount = 1, light = 1) {
    this.red += (red * light - this.red) * amount;
    this.green += (green * light - this.green) * amount;
    this.blue += (blue * light - this.blue) * amount;
  }

  /** @type {(colour: readonly number[], amount?: number, light?: number) => void} */
  #tint(colour, amount = 1, light = 1) {
    this.#paint(colour[0], colour[1], colour[2], amount, light / 255);
  }

  /** @param {number} light */
  #light(light) {
    this.#paint(0, 0, 0, 1 - light);
  }

  /** @param {number} distance */
  #cover(distance) {
    return clamp(0.5 - distance / this.pixel);
  }

  /**
   * The brightness of staggered stones with dark joints. It evens out before they shrink to a shimmer.
   * @type {(x: number, y: number, width: number, height: number) => number}
   */
  #stones(x, y, width, height) {
    const row = Math.floor(y / height);
    const along = x / width + 0.5 * row;
    const inside = Math.min(
      (0.5 - Math.abs(fract(along) - 0.5)) * width,
      (0.5 - Math.abs(fract(y / height) - 0.5)) * height,
    );
    const brightness = (0.93 + 0.14 * hash(Math.floor(along), row)) * (1 - 0.26 * this.#cover(inside - 0.025));
    return mix(1, brightness, smooth(2, 12, height / this.pixel));
  }

  /** @type {(column: number, row: number) => number} */
  #speed(column, row) {
    const { cells, columns } = this.ground;
    return cells[clamp(row, 0, columns - 1) * columns + clamp(column, 0, columns - 1)];
  }

  /** @type {(x: number, y: number) => number} */
  #wall(x, y) {
    const column = Math.floor((x + this.half) / this.cell);
    return this.#speed(column, Math.floor((y + this.half) / this.cell)) ? 0 : 1;
  }

  /**
   * Something of the four nearest cells, blended.
   * @type {(x: number, y: number, of: (speed: number) => number) => number}
   */
  #around(x, y, of) {
    const across = (x + this.half) / this.cell - 0.5;
    const up = (y + this.half) / this.cell - 0.5;
    const column = Math.floor(across);
    const row = Math.floor(up);
    const below = mix(of(this.#speed(column, row)), of(this.#speed(column + 1, row)), across - column);
    const above = mix(of(this.#speed(column, row + 1)), of(this.#speed(column + 1, row + 1)), across - column);
    return mix(below, above, up - row);
  }

  /**
   * How far a point is into slow ground, in units.
   * @type {(x: number, y: number) => number}
   */
  #depth(x, y) {
    const slow = this.#around(x, y, isSlow);
    return ((slow && slow / Math.max(1 - this.#around(x, y, isWall), 0.01)) - 0.5) * this.cell;
  }

  /** @type {(x: number, y: number) => void} */
  #flagstones(x, y) {
    const inner = Math.min(this.halfWidth, this.halfHeight);
    const thickness = inner * 0.036;
    const lean = Math.min(0.35, inner * 0.025);
    const beyondX = Math.abs(x) - this.halfWidth - lean;
    const beyondY = Math.abs(y) - this.halfHeight - lean;
    const outside = Math.max(beyondX, beyondY);
    const grain = (noise(x * 2.7, y * 2.7) - 0.5) * this.grainy;
    const far = length(x / this.halfWidth, y / this.halfHeight);
    const moss = 0.75 * noise((x / inner) * 3.3 + 9, (y / inner) * 3.3 + 9) + 0.2 * grain + 0.25 * far;
    this.#paint(0.235, 0.25, 0.275);
    this.#paint(0.185, 0.245, 0.205, smooth(0.4, 0.9, moss));
    this.#light(this.#stones(x, y, 2, 1.25) * (1 + 0.07 * grain) * (1.1 - 0.2 * far * far));
    const radius = length(x, y) / inner;
    const rings = Math.min(Math.abs(radius - 0.3) - 0.005, Math.abs(radius - 0.27) - 0.002) * inner;
    this.#paint(0.5, 0.49, 0.41, 0.25 * this.#cover(rings));
    if (outside < -2 * thickness) return;

    this.#light(1 - 0.45 * smooth(-2 * thickness, 0, outside));
    const block = (beyondX > beyondY ? y : x) / (2.2 * thickness);
    const joint = this.#cover((0.47 - Math.abs(fract(block) - 0.5)) * 2.2 * thickness);
    const edge = smooth(0.3, 0.5, Math.abs(outside / thickness - 0.5));
    const light = (1 + 0.1 * grain) * (0.88 + 0.2 * hash(Math.floor(block), 3)) * (1 - 0.4 * joint) * (1 - 0.3 * edge);
    this.#paint(0.4, 0.385, 0.365, 1 - this.#cover(outside), light);
    const tower = length(beyondX - 0.8 * thickness, beyondY - 0.8 * thickness) / thickness;
    const top = this.#cover((tower - 1.15) * thickness);
    this.#paint(0.45, 0.43, 0.4, top, 0.62 + 0.38 * this.#cover((0.72 - tower) * thickness));
    this.alpha = Math.max(top, this.#cover(outside - thickness));
  }

  /** @type {(x: number, y: number) => void} */
  #grass(x, y) {
    const grain = (noise(x * 3.3, y * 3.3) - 0.5) * this.grainy;
    const patches = noise(x * 0.23 + 40, y * 0.23 + 40);
    const beyondX = Math.abs(x) - this.halfWidth;
    const beyondY = Math.abs(y) - this.halfHeight;
    const outside = Math.max(beyondX, beyondY);
    this.#paint(0.235, 0.335, 0.2);
    this.#paint(0.31, 0.385, 0.205, patches);
    this.#light((1 + 0.1 * grain) * (1 - 0.3 * smooth(-0.4, 0, outside)));
    if (this.ground.ruled) {
      const line = Math.max(Math.abs(fract(x + this.half) - 0.5), Math.abs(fract(y + this.half) - 0.5));
      this.#light(1 - 0.22 * this.#cover(0.5 - line - 0.3 * this.pixel) * this.grainy);
    }
    if (outside < -1) return;

    const thickness = clamp(3 * this.pixel, 0.55, 1);
    const bush = Math.abs(Math.sin(3.9 * (beyondX > beyondY ? y : x) + 2 * patches));
    const depth = Math.abs(outside / thickness - 0.5) - 0.3 - 0.2 * bush;
    const leaves = this.#cover(depth * thickness);
    this.#paint(0.13, 0.25, 0.14, leaves, 1 - 1.1 * depth + 0.5 * grain);
    this.alpha = Math.max(leaves, this.#cover(outside - 0.5 * thickness));
  }

  /**
   * Marsh, then the walls' shadows, then the walls.
   * @type {(x: number, y: number) => void}
   */
  #terrain(x, y) {
    const { unit, cell } = this;
    const grain = (noise(x * 2.7, y * 2.7) - 0.5) * this.grainy;
    if (!this.#wall(x, y)) {
      const depth = this.#depth(x, y) + 0.25 * unit * grain;
      if (depth > -0.3 * unit) {
        const ripple = smooth(0.62, 0.8, noise(x * 1.3, y * 5)) * this.grainy;
        const shine = 0.06 * ripple + 0.07 * this.#cover(depth - 0.07 * unit);
        const deep = this.#around(x, y, slowness) * smooth(0, 0.5 * cell, depth);
        this.#paint(0.25, 0.22, 0.14, 0.75 * smooth(-0.3 * unit, -0.05 * unit, depth));
        const wet = 0.92 * this.#cover(-depth);
        this.#paint(mix(0.19, 0.08, deep) + shine, mix(0.36, 0.2, deep) + shine, mix(0.37, 0.27, deep) + shine, wet);
      }
      this.#light(1 - 0.5 * smooth(0.1, 0.8, this.#around(x - 0.2 * unit, y + 0.25 * unit, isWall)));
      return;
    }
    const line = Math.max(0.06 * unit, this.pixel);
    const height = 0.34 * unit;
    let light = 1 + 0.12 * grain;
    if (this.#wall(x, y - height)) {
      const inner = this.#wall(x, y + line) * this.#wall(x - line, y) * this.#wall(x, y - height - line);
      light *= this.#stones(x + this.half, y + this.half, unit, 0.5 * unit);
      light *= (1.25 - 0.25 * inner) * (0.7 + 0.3 * this.#wall(x + line, y));
    } else {
      light *= 0.55 * this.#stones(x + this.half, y + this.half, 0.5 * unit, 0.5 * height);
    }
    // Solid rock falls into darkness, or a map's margins would outshine the battle.
    let buried = 0;
    for (let turn = 0; turn < RING.length; turn += 2) {
      buried += this.#around(x + RING[turn] * cell, y + RING[turn + 1] * cell, isWall);
    }
    this.#paint(0.5, 0.48, 0.44, 1, light * (1 - 0.68 * smooth(0.6, 1, (2 * buried) / RING.length)));
  }

  /**
   * Its floor fades into its neighbours'.
   * @type {(x: number, y: number) => void}
   */
  #country(x, y) {
    const { unit, cell, ground } = this;
    const wideX = x + ground.origin[0];
    const wideY = y + ground.origin[1];
    const grain = (noise(wideX * 3.1, wideY * 3.1) - 0.5) * this.grainy;
    const patches = noise(wideX * 0.31, wideY * 0.31) - 0.5;
    const raggedX = x + 2 * patches + 0.7 * grain;
    const raggedY = y + 2 * patches + 0.7 * grain;
    const across = smooth(-2, 2, Math.abs(raggedX) - this.halfWidth);
    const up = smooth(-2, 2, Math.abs(raggedY) - this.halfHeight);
    const column = raggedX < 0 ? -1 : 1;
    const row = raggedY < 0 ? -3 : 3;
    this.#tint(ground.colours[4]);
    this.#tint(ground.colours[4 + column], across);
    this.#tint(ground.colours[4 + row], (up * (1 - across)) / (1 - up * across || 1));
    this.#tint(ground.colours[4 + row + column], up * across);
    const inland = Math.min(this.halfWidth - Math.abs(x), this.halfHeight - Math.abs(y));
    const isRuins = ground.style === "ruins";
    if (isRuins) this.#light(mix(1, this.#stones(wideX, wideY, 1.6, 1), smooth(0.5, 2.5, inland + 2 * patches)));

    const wet = smooth(-0.06, 0.06, this.#depth(x, y) / unit + 0.3 * grain);
    const ripple = wet && Math.sin(5 * wideY + 2 * wideX + 14 * patches + 2.5 * grain) * this.grainy;
    this.#tint(ground.slow_colour, wet, 1 + 0.05 * ripple);
    const seam = this.#cover(inland - Math.max(0.03, this.pixel));
    const shadow = smooth(0.1, 0.8, this.#around(x - 0.25 * unit, y + 0.3 * unit, isWall));
    this.#light((1 + 0.12 * grain + 0.2 * patches) * (1 - 0.12 * seam) * (1 - 0.42 * shadow));
    this.alpha = inland < -this.pixel ? 0 : 1;

    if (!isRuins) {
      this.#lumps((x + this.half) / cell, (y + this.half) / cell, grain);
    } else if (this.#wall(x, y)) {
      const face = 1 - this.#wall(x, y - 0.34 * cell); // the side that looks south
      const width = cell * (face ? 0.5 : 1);
      const stones = this.#stones(x + this.half, y + this.half, width, cell * (face ? 0.17 : 0.5));
      this.#tint(ground.wall_colour, 1, (1 + 0.15 * grain) * (1 - 0.45 * face) * stones);
    }
  }

  /**
   * Each wall cell holds one crown or boulder, which leans a little over its neighbours.
   * @type {(across: number, up: number, grain: number) => void}
   */
  #lumps(across, up, grain) {
    const { style, origin } = this.ground;
    let best = 0;
    let brightness = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor(across - 0.5) + (corner & 1);
      const row = Math.floor(up - 0.5) + (corner >> 1);
      if (this.#speed(column, row)) continue;
      const luck = hash(column + origin[0], row + origin[1]);
      const x = across - column - 0.5 - 0.16 * (fract(luck * 17) - 0.5);
      const y = up - row - 0.5 - 0.16 * (fract(luck * 59) - 0.5);
      const turned = 0.6 * x + 0.8 * y;
      const boulder = Math.max(0.95 * length(x, y), 1.1 * Math.max(Math.abs(x), Math.abs(mix(y, turned, luck))));
      const height = 0.6 + 0.1 * luck - (style === "trees" ? length(x, y) + 0.24 * grain : boulder);
      if (height <= best) continue;
      const facets = 0.16 * Math.sign(turned + 0.3 * grain) - 0.09 * Math.sign(0.8 * x - 0.6 * y + luck * 0.4 - 0.2);
      const light = 0.8 + (style === "trees" ? 0.55 * (0.8 * y - 0.6 * x) + 0.5 * grain : facets);
      best = height;
      brightness = light * (0.85 + 0.3 * luck) * (0.62 + 0.38 * smooth(0, 0.1, height));
    }
    this.#tint(this.ground.wall_colour, clamp((best * this.cell) / this.pixel), brightness);
  }
}

const isWall = (/** @type {number} */ speed) => (speed ? 0 : 1);
const isSlow = (/** @type {number} */ speed) => (speed && speed < 255 ? 1 : 0);
const slowness = (/** @type {number} */ speed) => 1 - speed / 255;
const RING = [1.2, 0, 1.7, 1.7, 0, 1.2, -1.7, 1.7, -1.2, 0, -1.7, -1.7, 0, -1.2, 1.7, -1.7];
