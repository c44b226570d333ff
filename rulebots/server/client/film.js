// One server's latest frames. They are shown a little late, so that there are two to move between.

import { clamp, mix, TAU } from "../../web/client/draw/paint.js";
import { readFighters, readMarks, readShots } from "./records.js";

/** @import {Fighter, Mark, Shot} from "./records.js" */
/** @typedef {{tick: number, fighters: Map<number, Fighter>, shots: Shot[], marks: (Mark & {on?: Fighter})[]}} Still */
/** @typedef {Fighter & {opacity: number, walking: boolean}} Figure */

const LATE = 6; // ticks
const KEPT = 8; // frames
const WORN = 1; // a mark that is this near a fighter moves with it
export const TICK = 1000 / 60; // milliseconds

export class Film {
  /** @type {Still[]} */
  stills = [];
  /** @type {Map<number, {name: string, experience: number}>} */
  names = new Map();
  #lead = 0; // of the server's tick over our clock

  /**
   * @param {any} frame
   * @param {number} now
   */
  add(frame, now) {
    const lead = frame.tick - now / TICK;
    if (Math.abs(lead - this.#lead) > 30) [this.#lead, this.stills] = [lead, []];
    this.#lead = mix(this.#lead, lead, 0.1);
    const fighters = readFighters(frame.fighters, frame.at);
    const marks = readMarks(frame.marks, frame.at).map((mark) => ({ ...mark, on: wearer(mark, fighters) }));
    const byId = new Map(fighters.map((it) => [it.id, it]));
    const still = { tick: frame.tick, fighters: byId, shots: readShots(frame.shots, frame.at), marks };
    this.stills = [...this.stills.slice(1 - KEPT), still];
    for (const [id, name, experience] of frame.names ?? []) this.names.set(id, { name, experience });
    for (const id of this.names.keys()) if (!this.stills.some((it) => it.fighters.has(id))) this.names.delete(id);
  }

  /** @param {number} id */
  latest(id) {
    return this.stills.at(-1)?.fighters.get(id);
  }

  /**
   * What to show. `ahead` is by how many ticks the shots and marks are ahead of it.
   * @param {number} now
   */
  at(now) {
    const tick = now / TICK + this.#lead - LATE;
    const place = this.stills.findIndex((it) => it.tick >= tick);
    const next = this.stills.at(place);
    if (!next) return null;
    const last = this.stills[place - 1] ?? next;
    const share = last === next ? 1 : clamp((tick - last.tick) / (next.tick - last.tick));
    /** @type {Map<number, Figure>} */
    const figures = new Map();
    for (const [id, to] of new Map([...last.fighters, ...next.fighters])) {
      const from = last.fighters.get(id) ?? to;
      const [isStaying, isKnown] = [next.fighters.has(id), last.fighters.has(id)];
      const early = isStaying ? (1 - share) * (next.tick - last.tick) : 0;
      const way = Math.hypot(to.x - from.x, to.y - from.y);
      const moved = way < 3 ? share : 1; // or it has gone round the world
      const turn = ((to.facing - from.facing + 1.5 * TAU) % TAU) - TAU / 2;
      figures.set(id, {
        ...to,
        x: mix(from.x, to.x, moved),
        y: mix(from.y, to.y, moved),
        facing: from.facing + turn * share,
        hurt: to.hurt - early,
        struck: to.struck - early,
        opacity: isStaying ? (isKnown ? 1 : share) : 1 - share,
        walking: way > 0.02,
      });
    }
    return { figures, shots: next.shots, marks: next.marks, ahead: Math.max(next.tick - tick, -4) };
  }
}

/** @type {(mark: Mark, fighters: Fighter[]) => Fighter | undefined} */
function wearer(mark, fighters) {
  let [found, least] = [/** @type {Fighter | undefined} */ (undefined), WORN];
  for (const fighter of mark.above ? fighters : []) {
    const distance = Math.hypot(mark.x - fighter.x, mark.y - 0.4 - fighter.y);
    if (distance < least) [found, least] = [fighter, distance];
  }
  return found;
}
