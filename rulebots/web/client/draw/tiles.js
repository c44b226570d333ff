// A grid of tiles, in blocks that are painted again only when a tile in them changes.

import { Recent } from "../recent.js";
import { clamp, css, patch, sheet } from "./paint.js";

/** @import {Tiles} from "../frame.js" */
/** @import {Context, View} from "./paint.js" */

const BLOCK = 256; // pixels
const [EAST, NORTH] = [1 << 16, 2 << 16];

export class TilePen {
  /** @type {Recent<string, {context: Context, tiles: Tiles, image: HTMLImageElement}>} */
  #blocks = new Recent(300);

  /**
   * @param {View} view
   * @param {Tiles} tiles
   * @param {HTMLImageElement} image
   * @param {string} place Tells this grid from others in view.
   */
  draw(view, tiles, image, place) {
    const { columns } = tiles;
    const rows = tiles.cells.length / columns;
    const detail = clamp(2 ** Math.ceil(Math.log2(0.8 * view.scale * view.density)), 1, Math.min(tiles.pixels, BLOCK));
    const span = Math.floor(BLOCK / detail);
    const blocks = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ count) =>
      [from, to].map((edge) => Math.floor(clamp(edge + count / 2, 0, count) / span) * span);
    const [west, east] = blocks(view.left, view.right, columns);
    const [south, north] = blocks(view.bottom, view.top, rows);
    for (let row = south; row <= north; row += span) {
      for (let column = west; column <= east; column += span) {
        const key = `${place} ${detail} ${column} ${row}`;
        const kept = this.#blocks.get(key);
        const context = kept?.context ?? sheet(span * detail, span * detail);
        if (kept?.image !== image || differ(kept.tiles, tiles, column, row, span)) {
          paint(context, tiles, image, column, row, span);
        }
        this.#blocks.set(key, { context, tiles, image });
        const [left, bottom] = [column - columns / 2, row - rows / 2];
        patch(view, context.canvas, [left, bottom, left + span, bottom + span], [0, 0, span * detail, span * detail]);
      }
    }
  }
}

/** @type {(tiles: Tiles, column: number, row: number) => number} */
const cellAt = ({ cells, columns }, column, row) =>
  column < 0 || column >= columns ? 0 : (cells[row * columns + column] ?? 0);

/** @type {(a: Tiles, b: Tiles, west: number, south: number, span: number) => boolean} */
function differ(a, b, west, south, span) {
  if (a === b) return false;
  for (let row = south - 1; row < south + span; row++) {
    for (let column = west - 1; column < west + span; column++) {
      if (cellAt(a, column, row) !== cellAt(b, column, row)) return true;
    }
  }
  return false;
}

/**
 * Each tile's own slice, under whatever reaches over it from the west and the south.
 * @type {(context: Context, tiles: Tiles, image: HTMLImageElement, west: number, south: number, span: number) => void}
 */
function paint(context, tiles, image, west, south, span) {
  const [{ pixels, tints }, side] = [tiles, context.canvas.width / span];
  context.reset();
  context.imageSmoothingQuality = "medium";
  for (let up = 0; up < span; up++) {
    for (let across = 0; across < span; across++) {
      const [x, y] = [across * side, (span - 1 - up) * side];
      for (const reach of [0, EAST, NORTH, EAST | NORTH]) {
        const [east, north] = [reach & EAST ? 1 : 0, reach & NORTH ? 1 : 0];
        const cell = cellAt(tiles, west + across - east, south + up - north);
        if (!cell || (cell & reach) !== reach) continue;
        const [left, top] = [((cell & 255) + east) * pixels, image.height - (((cell >> 8) & 255) + north + 1) * pixels];
        context.drawImage(image, left, top, pixels, pixels, x, y, side, side);
        const tint = 4 * (cell >>> 24);
        if (!reach && tints[tint + 3]) {
          context.fillStyle = css([tints[tint], tints[tint + 1], tints[tint + 2]], (0.62 * tints[tint + 3]) / 255);
          context.fillRect(x, y, side, side);
        }
      }
    }
  }
}
