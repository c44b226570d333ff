// A frame's fighters. Each pose is painted once, and then only turned and placed.

import { Recent } from "../recent.js";
import { BRUTE, HELMETS, PLAIN, paintFigure, paintSketch } from "./figure.js";
import { blend, clamp, css, sheet, smooth } from "./paint.js";

/** @import {Fighters, Frame} from "../frame.js" */
/** @import {Art} from "./art.js" */
/** @import {Colour, View} from "./paint.js" */

const DOTS_BELOW = 5; // pixels a unit
const SPRITES_FROM = 8;
const SKETCHES_BELOW = 13;
const REACH = 1.4; // of a pose from its centre, in units
const RED = [255, 20, 15];

/** @type {(value: number, steps: number) => number} */
const stepped = (value, steps) => Math.round(value * steps) / steps;

/**
 * How many times its usual size a fighter is drawn.
 * @type {(frame: Frame, fighters: Fighters, row: number) => number}
 */
export const sizeOf = (frame, { max_health, kind }, row) =>
  clamp(max_health[row] / 125 + 0.6, 1, 1.6) * (frame.shapes[kind[row]] === BRUTE ? 1.4 : 1);

export class FighterPen {
  /** @type {Recent<string, HTMLCanvasElement>} */
  #poses = new Recent(1200);

  /** @param {Art} art */
  constructor(art) {
    this.art = art;
  }

  /**
   * The living stand on the dead.
   * @param {View} view
   * @param {Frame} frame
   * @param {boolean} byRule Whether they wear their rule's colour in place of their team's.
   */
  draw(view, frame, byRule) {
    const { context } = view;
    const placing = context.getTransform();
    const { fighters, fallen } = frame;
    const [dead, living] = inView(view, fighters);
    if (fallen) for (const row of inView(view, fallen).flat()) this.#figure(view, placing, frame, fallen, row, false);
    for (const row of [...dead, ...living]) this.#figure(view, placing, frame, fighters, row, byRule);
    context.setTransform(placing);
    context.imageSmoothingEnabled = true;
    if (view.scale >= DOTS_BELOW) for (const row of living) healthBar(view, frame, row, this.art);
    context.globalAlpha = 1;
  }

  /** @type {(view: View, placing: DOMMatrix, frame: Frame, fighters: Fighters, row: number, byRule: boolean) => void} */
  #figure({ context, scale, density }, placing, frame, fighters, row, byRule) {
    const { tick } = frame;
    const x = fighters.x[row];
    const y = fighters.y[row];
    const isAlive = fighters.health[row] > 0;
    const fallen = isAlive ? 0 : stepped(smooth(-2, 20, tick - fighters.died_at[row]), 4);
    const flash = byRule ? 0 : stepped(Math.max(0, 1 - Math.abs(tick - fighters.hurt_at[row] - 9) / 9), 2);
    const own = byRule ? this.art.rule(fighters.rule[row]) : this.art.team(fighters.team[row]);
    context.globalAlpha = smooth(0, 0.6, fighters.opacity[row]);
    if (scale < DOTS_BELOW) {
      const side = Math.max(0.7, 1.5 / scale);
      context.globalAlpha *= 1 - 0.4 * fallen;
      context.fillStyle = css(clothOf(own, fallen, 0.3 * flash)); // a full flash would hide the teams in a crowd
      context.fillRect(x - side / 2, y - side / 2, side, side);
      return;
    }

    const sprite = this.art.sheets.get(frame.kinds[fighters.kind[row]]);
    if (sprite && scale >= SPRITES_FROM) {
      sprite.draw(context, placing, fighters, row, tick, own, flash);
      return;
    }

    // The blow has already landed, so the blade sweeps across at once and comes back slowly.
    const struck = isAlive ? tick - fighters.struck_at[row] : 60;
    const swing = stepped(smooth(-1, 5, struck) * (1 - smooth(8, 22, struck)), 3);
    const glow = stepped(1 - smooth(5, 14, struck), 2);
    // The stride follows the ground covered, so whoever stands still keeps still.
    const gait = isAlive ? 0.5 * (Math.sin(7 * x) + Math.sin(7 * y)) : 0;
    const isSketch = scale < SKETCHES_BELOW;
    const stride = isSketch ? 0 : stepped(gait, 1.4);
    const kit = frame.shapes[fighters.kind[row]] ?? PLAIN;
    const helmet = kit === PLAIN && !isSketch ? fighters.kind[row] % HELMETS.length : 0;
    const reach = fighters.reach[row];
    const span = kit !== PLAIN ? 0.5 : reach > 2.5 ? 0 : stepped(clamp(0.5 * reach, 0.3, 0.9), 10);
    const size = sizeOf(frame, fighters, row);
    const detail = Math.min(2 ** Math.ceil(Math.log2(scale * density * size)), 128);
    const distant = stepped(0.85 * smooth(0.025, 0.09, 1 / scale), 3);

    const key = `${own} ${kit} ${helmet} ${span} ${fallen} ${flash} ${swing} ${glow} ${stride} ${detail} ${distant}`;
    let image = this.#poses.get(key + isSketch);
    if (!image) {
      const side = Math.ceil(2 * REACH * detail);
      const painted = sheet(side, side);
      painted.setTransform(side / 2 / REACH, 0, 0, side / 2 / REACH, side / 2, side / 2);
      const pose = {
        kit,
        helmet,
        span,
        fallen,
        swing,
        glow,
        stride,
        distant,
        cloth: clothOf(own, fallen, 0.8 * flash),
      };
      (isSketch ? paintSketch : paintFigure)(painted, pose);
      image = this.#poses.set(key + isSketch, painted.canvas);
    }
    const arriving = isAlive ? 0.35 * Math.sin(clamp((tick - fighters.born[row]) / 12) * Math.PI) : 0;
    const angle = Math.atan2(fighters.face_y[row], fighters.face_x[row]) + 0.09 * gait + 0.3 * swing + 0.7 * fallen;
    const cos = placing.a * size * (1 + arriving) * Math.cos(angle);
    const sin = placing.a * size * (1 + arriving) * Math.sin(angle);
    context.setTransform(cos, -sin, -sin, -cos, placing.a * x + placing.e, placing.d * y + placing.f);
    context.imageSmoothingEnabled = true;
    context.drawImage(image, -REACH, -REACH, 2 * REACH, 2 * REACH);
  }
}

/** @type {(colour: Colour, fallen: number, flash: number) => Colour} */
const clothOf = (colour, fallen, flash) =>
  fallen || flash ? blend(blend(colour, [46, 46, 46], 0.72 * fallen), RED, flash) : colour;

/**
 * The rows of the dead, and of the living.
 * @type {(view: View, fighters: Fighters) => number[][]}
 */
function inView({ left, right, bottom, top }, { x, y, health, opacity }) {
  /** @type {number[][]} */
  const rows = [[], []];
  for (let row = 0; row < x.length; row++) {
    const isShown = opacity[row] > 0 && x[row] > left - 2 && x[row] < right + 2;
    if (isShown && y[row] > bottom - 2 && y[row] < top + 2) rows[health[row] > 0 ? 1 : 0].push(row);
  }
  return rows;
}

/**
 * It is quiet until there is something to see.
 * @type {(view: View, frame: Frame, row: number, art: Art) => void}
 */
function healthBar({ context, scale }, frame, row, art) {
  const { fighters } = frame;
  const health = clamp(fighters.health[row] / fighters.max_health[row]);
  const sprite = scale < SPRITES_FROM ? undefined : art.sheets.get(frame.kinds[fighters.kind[row]]);
  if (health === 1 && (sprite || scale < SKETCHES_BELOW)) return;
  const size = sizeOf(frame, fighters, row);
  const high = Math.max(0.07 * size, 1.2 / scale);
  const [left, bottom] = [
    fighters.x[row] - 0.33 * size,
    fighters.y[row] + (sprite ? sprite.plain.top + 0.08 : 0.47 * size),
  ];
  context.globalAlpha = (health < 1 ? 1 : 0.4) * clamp(fighters.opacity[row]);
  context.fillStyle = "#0e0f14";
  context.fillRect(left - 0.025, bottom - 0.025, 0.66 * size + 0.05, high + 0.05);
  context.fillStyle = css([255 * clamp(2.7 - 2.6 * health, 0.4), 255 * clamp(1.9 * health - 0.1, 0.25, 0.92), 77]);
  context.fillRect(left, bottom, 0.66 * size * health, high);
}
