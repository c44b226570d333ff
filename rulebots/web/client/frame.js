// A frame as plain.py sends it. Places are in the arena's units, with y up. Colours run from 0 to 255.

/** @typedef {readonly number[]} Colour */
/** @typedef {ArrayLike<number>} Column */
/** @typedef {{teams: Colour[], neutral: Colour, rules: Colour[]}} Palette */

/**
 * As `Fighters` in Python. `hurt_at`, `struck_at`, `born` and `died_at` are on the clock of the frame's `tick`.
 * @typedef {Record<typeof FIGHTER_COLUMNS[number], Column>} Fighters
 */
export const FIGHTER_COLUMNS = /** @type {const} */ ([
  "id",
  "x",
  "y",
  "face_x",
  "face_y",
  "team",
  "kind",
  "health",
  "max_health",
  "reach",
  "hurt_at",
  "struck_at",
  "born",
  "died_at",
  "rule",
  "opacity",
  "walking",
]);

/** @typedef {{is: "lines", rows: Column}} Lines Rows as `Line.COLUMNS`, end to end. Circles are among them. */
/** @typedef {{is: "polygon", corners: Column, colour: Colour, opacity: number}} Polygon */
/** @typedef {{is: "text", words: string, at: number[], colour: Colour, size: number}} Words */
/** @typedef {{is: "sprites", picture: string, rows: Column, crisp: boolean}} Sprites Rows as `Sprite.COLUMNS`. */
/** @typedef {{is: "tiles", picture: string, pixels: number, columns: number, cells: Column, tints: Column}} Tiles */
/**
 * @typedef {object} Ground
 * @property {"ground"} is
 * @property {number} width
 * @property {number} height
 * @property {number} columns
 * @property {Column} cells A square, from the bottom row up: 0 for a wall, 255 for open ground, and slow ground between.
 * @property {"flagstones" | "grass" | "trees" | "rocks" | "ruins"} style
 * @property {boolean} ruled
 * @property {Colour[]} colours
 * @property {Colour} wall_colour
 * @property {Colour} slow_colour
 * @property {number[]} origin
 */
/** @typedef {Lines | Polygon | Words | Sprites | Tiles | Ground} Shape */
/** @typedef {{version: number | null, depth: "ground" | "below" | "above", shapes: Shape[]}} Layer */

/**
 * @typedef {object} Frame
 * @property {number} tick It may have a fraction, between two ticks.
 * @property {number} width
 * @property {number} height
 * @property {number[]} [at] Its centre, if that is not the origin.
 * @property {Fighters} fighters
 * @property {Fighters} [fallen]
 * @property {Layer[]} layers
 * @property {string[]} kinds
 * @property {number[]} shapes For each kind, the figure that it is drawn as.
 * @property {string[]} rules
 * @property {{at: number[], frame: Frame}[]} neighbours
 */

/** Makes whole frames of a `FrameSender`'s messages. Give it every one, in order. */
export class FrameReceiver {
  /** @param {import("./draw/art.js").Art} art It gets the palette and the pictures. */
  constructor(art) {
    this.art = art;
    /** @type {Map<number | null, Shape[]>} */
    this.kept = new Map();
  }

  /**
   * @param {any} message Unpacked. It is completed in place.
   * @returns {Frame}
   */
  receive(message) {
    this.art.take(message);
    const kept = new Map();
    /** @type {Frame[]} */
    const arenas = [message, ...message.neighbours.map((/** @type {{frame: Frame}} */ it) => it.frame)];
    for (const layer of arenas.flatMap((arena) => arena.layers)) {
      layer.shapes ??= this.kept.get(layer.version) ?? [];
      kept.set(layer.version, layer.shapes);
    }
    this.kept = kept;
    return message;
  }
}

/**
 * The row of whoever is at a point, the living first, or -1.
 * @param {Fighters} fighters
 * @param {number} x
 * @param {number} y
 * @param {number} within
 */
export function rowAt(fighters, x, y, within) {
  let [best, least] = [-1, Number.POSITIVE_INFINITY];
  for (let row = 0; row < fighters.id.length; row++) {
    const distance = Math.hypot(fighters.x[row] - x, fighters.y[row] - y);
    const cost = distance + (fighters.health[row] > 0 ? 0 : within);
    if (distance < within && cost < least) [best, least] = [row, cost];
  }
  return best;
}
