// The fighters of one arena over one chunk of ticks, as track.py writes them. A `step` counts from its first tick.

import { FIGHTER_COLUMNS } from "../frame.js";
import { Cursor } from "./changes.js";

/** @import {Changes} from "./changes.js" */
/** @import {Fighters} from "../frame.js" */

/**
 * @typedef {object} PlainTrack
 * @property {Float64Array} ids In order. Each has a row, whether or not it is present at a step.
 * @property {Float64Array} clock The arena's own tick at each step.
 * @property {number} stride
 * @property {[string, Changes][]} columns
 * @property {{knots: Changes, off: Changes}} x
 * @property {{knots: Changes, off: Changes}} y
 * @property {string[]} kinds
 * @property {number[]} shapes
 */

const COPIED = /** @type {const} */ (["team", "kind", "health", "opacity"]);
const STAMPS = /** @type {const} */ (["hurt_at", "struck_at", "born", "died_at"]);

/** One axis of everyone's place. */
class Path {
  /** @param {PlainTrack} track @param {"x" | "y"} axis */
  constructor(track, axis) {
    const { ids, clock, stride, [axis]: plain } = track;
    const knots = new Cursor(plain.knots, ids.length);
    this.knots = Array.from({ length: Math.ceil((clock.length - 1) / stride) + 1 }, (_, n) => knots.at(n).slice());
    this.stride = stride;
    this.last = clock.length - 1;
    // Two steps are read for each picture, and a cursor that only goes on is quick.
    this.cursors = [0, 1].map(() => new Cursor(plain.off, ids.length));
  }

  /** @param {number} step */
  at(step) {
    const knot = Math.floor(step / this.stride);
    const [from, to = from] = this.knots.slice(knot);
    const share = (step % this.stride) / (Math.min(this.stride, this.last - knot * this.stride) || 1);
    return this.cursors[step % 2].at(step).map((off, row) => from[row] + (to[row] - from[row]) * share + off);
  }
}

export class Track {
  /** @type {Map<string, Cursor>} */
  #cursors = new Map();
  /** @type {Partial<Record<"x" | "y", Path>>} */
  #paths = {};

  /** @param {PlainTrack} plain */
  constructor(plain) {
    this.plain = plain;
    this.changes = new Map(plain.columns);
    this.last = plain.clock.length - 1;
  }

  /**
   * It is good until the same column is next read. One that the arena lacks is empty.
   * @type {(name: string, step: number) => Float64Array}
   */
  column(name, step) {
    const changes = this.changes.get(name);
    if (changes && !this.#cursors.has(name)) this.#cursors.set(name, new Cursor(changes, this.plain.ids.length));
    return this.#cursors.get(name)?.at(step) ?? new Float64Array();
  }

  /** @type {(axis: "x" | "y", step: number) => Float64Array} */
  places(axis, step) {
    this.#paths[axis] ??= new Path(this.plain, axis);
    return this.#paths[axis].at(step);
  }

  /** @param {number} step */
  rows(step) {
    const present = this.column("present", step);
    return [...present.keys()].filter((row) => present[row]);
  }

  /**
   * @param {number} step
   * @param {number[]} rows
   * @param {number} onward How far they are on their way to the next step.
   * @param {number} pace Sixtieths of a second in a tick.
   * @returns {Record<keyof Fighters, Float64Array>} With no rules.
   */
  fighters(step, rows, onward, pace) {
    const fighters = noFighters(rows.length);
    /** @type {(into: Float64Array, from: Float64Array, factor?: number) => void} */
    const copy = (into, from, factor = 1) => {
      for (let place = 0; place < rows.length; place++) into[place] = factor * (from[rows[place]] ?? 1);
    };
    copy(fighters.id, this.plain.ids);
    for (const name of COPIED) copy(fighters[name], this.column(name, step));
    for (const name of STAMPS) copy(fighters[name], this.column(name, step), pace);
    copy(fighters.max_health, this.column("stats.max_health", step));
    copy(fighters.reach, this.column("stats.reach", step));
    const [x, y, facing] = [this.places("x", step), this.places("y", step), this.column("facing", step)];
    const next = Math.min(step + 1, this.last);
    const [nextX, nextY] = [this.places("x", next), this.places("y", next)];
    rows.forEach((row, place) => {
      const way = Math.abs(nextX[row] - x[row]) + Math.abs(nextY[row] - y[row]);
      const share = way < 2 * pace ? onward : 0; // or it has been put somewhere else
      fighters.x[place] = x[row] + (nextX[row] - x[row]) * share;
      fighters.y[place] = y[row] + (nextY[row] - y[row]) * share;
      fighters.face_x[place] = Math.cos(facing[row]);
      fighters.face_y[place] = Math.sin(facing[row]);
      fighters.walking[place] = way > 0.005 && (pace === 1 || share > 0) ? 1 : 0;
    });
    return fighters;
  }
}

/** @param {number} count */
export const noFighters = (count) =>
  /** @type {Record<keyof Fighters, Float64Array>} */ (
    Object.fromEntries(FIGHTER_COLUMNS.map((name) => [name, new Float64Array(count)]))
  );
