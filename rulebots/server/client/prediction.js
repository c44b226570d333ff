// Where the hero is by now: where the server last had it, and then every step that the server has yet to report.

import { clamp } from "../../web/client/draw/paint.js";
import { TICK } from "./film.js";

/** @typedef {{ground: (x: number, y: number) => number, clearance: number, centre: number[], half: number}} Terrain */

const FURTHEST = 700; // milliseconds ahead of the server, at which the hero waits for it
const EASE = 110; // milliseconds in which a correction falls to a third
const LEAP = 5; // units, past which it is not eased

export class Prediction {
  /** In units a second. */
  speed = 0;
  /** In milliseconds. */
  roundTrip = 0;
  /** @type {{n: number, at: number, move: number[]}[]} */
  #wishes = [];
  #count = 0;
  #from = [0, 0];
  #since = 0;
  #error = [0, 0];
  #erredAt = 0;

  /**
   * @param {number[]} move
   * @param {number} now
   * @returns {number} The number to send it with.
   */
  wish(move, now) {
    this.#wishes = [...this.#wishes.slice(-200), { n: ++this.#count, at: now, move }];
    return this.#count;
  }

  /**
   * Start from here, for a new server.
   * @param {number[]} place
   */
  reset(place) {
    [this.#wishes, this.#from, this.#since, this.#error] = [[], place, 0, [0, 0]];
  }

  /**
   * @param {number[]} place Where the server has it.
   * @param {{n: number, for: number}} me The wish that the server is acting on, and for how many ticks it has been.
   * @param {Terrain} terrain
   * @param {number} now
   */
  confirm(place, me, terrain, now) {
    const shown = this.place(terrain, now);
    this.#wishes = this.#wishes.filter((wish) => wish.n >= me.n);
    const [first] = this.#wishes;
    [this.#from, this.#since] = [place, first?.n === me.n ? first.at + me.for * TICK : 0];
    if (this.#since) this.roundTrip += 0.1 * (Math.max(now - this.#since, 0) - this.roundTrip);
    const error = this.#walk(terrain, now).map((it, axis) => shown[axis] - it);
    [this.#error, this.#erredAt] = [Math.hypot(...error) < LEAP ? error : [0, 0], now];
  }

  /** @type {(terrain: Terrain, now: number) => number[]} */
  place(terrain, now) {
    const left = Math.exp(Math.min(this.#erredAt - now, 0) / EASE);
    return this.#walk(terrain, now).map((it, axis) => it + this.#error[axis] * left);
  }

  /** @type {(terrain: Terrain, now: number) => number[]} */
  #walk({ ground, clearance, centre, half }, now) {
    let [x, y] = this.#from;
    const last = Math.min(now, (this.#since || (this.#wishes[0]?.at ?? 0)) + FURTHEST);
    this.#wishes.forEach(({ at, move }, place) => {
      const [end, length] = [Math.min(this.#wishes[place + 1]?.at ?? last, last), Math.hypot(...move)];
      for (let time = place ? at : Math.max(at, this.#since); length && time < end; time += TICK) {
        const step = (this.speed * (ground(x, y) || 1) * Math.min(TICK, end - time)) / 1000 / length;
        const [across, up] = [move[0] * step, move[1] * step];
        if (ground(x + across + Math.sign(across) * clearance, y))
          x = clamp(x + across, centre[0] - half, centre[0] + half);
        if (ground(x, y + up + Math.sign(up) * clearance)) y = clamp(y + up, centre[1] - half, centre[1] + half);
      }
    });
    return [x, y];
  }
}
