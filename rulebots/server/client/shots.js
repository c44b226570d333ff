// Arrows, grenades and blasts as rows of lines. They are moved to the moment shown, which a frame's own lines cannot be.

import { TAU } from "../../web/client/draw/paint.js";

/** @import {Colour} from "../../web/client/frame.js" */
/** @import {Shot} from "./records.js" */

const [ARROW, BLAST] = [1, 4];
const BLAST_TICKS = 20;
const [INK, NIGHT, FLAME, EMBER] = [
  [232, 235, 240],
  [13, 15, 20],
  [255, 220, 90],
  [255, 100, 30],
];

/**
 * A row of a `Line`.
 * @type {(a: number[], b: number[], radius: number, colour: Colour, opacity?: number,
 *   style?: {rim?: number, dash?: number, fade?: number, blur?: number}) => number[]}
 */
export const line = (a, b, radius, colour, opacity = 1, { rim = 0, dash = 0, fade = 0, blur = 0 } = {}) => [
  ...[...a, ...b, ...colour.map((it) => it / 255)],
  ...[opacity, radius, rim, dash, fade, blur],
];

/**
 * @param {Shot} shot
 * @param {number[]} at Where it is in its frame.
 * @param {number} ago How many ticks before that it is to be shown.
 * @param {Colour} colour
 * @returns {number[][]}
 */
export function linesOf(shot, at, ago, colour) {
  const along = (/** @type {number} */ far, turn = shot.heading) => [
    at[0] + far * Math.cos(turn),
    at[1] + far * Math.sin(turn),
  ];
  if (shot.sort === BLAST) {
    const left = Math.min(Math.max(1 - (shot.flown - ago) / BLAST_TICKS, 0), 1);
    const grown = shot.spread * (1 - 0.6 * left ** 4);
    const sparks = Array.from({ length: 7 }, (_, spark) => {
      const [turn, out] = [shot.heading + (TAU * spark) / 7, shot.spread * (1.2 - 0.1 * (spark % 3) - left ** 2)];
      return line(along(0.7 * out, turn), along(out, turn), 0.045, FLAME, left ** 0.5, { fade: 1 });
    });
    return [
      line(at, at, 1.1 * grown, EMBER, 0.9 * left, { blur: 0.6 }),
      line(at, at, 0.8 * grown * left ** 0.5, FLAME, left, { blur: 0.8 }),
      line(at, at, grown, FLAME, 0.5 * left, { rim: 0.05 }),
      ...sparks,
    ];
  }
  const flown = Math.min(shot.flown - ago * shot.step, shot.range);
  if (flown < 0) return [];
  const behind = (/** @type {number} */ far) => along(Math.max(flown - far, 0) - shot.flown);
  if (shot.sort === ARROW) {
    return [
      line(behind(2.2), behind(0.6), 0.05, colour, 0.6, { fade: 1 }),
      line(behind(0.6), behind(0), 0.028, INK),
      line(behind(0.6), behind(0.48), 0.065, colour),
    ];
  }
  const [share, shadow, target] = [flown / (shot.range || 1), behind(0), along(shot.range - shot.flown)];
  const height = 4 * share * (1 - share) * Math.min(0.3 * shot.range, 2.5); // shown as a shift up the screen
  const [ball, size] = [[shadow[0], shadow[1] + height], 0.15 + 0.04 * height];
  return [
    line(target, target, shot.spread, colour, 0.45 * share, { rim: 0.05 }),
    line(shadow, shadow, 0.15, NIGHT, 0.45),
    line(ball, ball, size + 0.05, colour),
    line(ball, ball, size, NIGHT),
  ];
}
