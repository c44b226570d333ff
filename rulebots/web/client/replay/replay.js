// A recording, to be read at any tick. It keeps only the last few chunks unpacked.

import { clamp, smooth } from "../draw/paint.js";
import { FIGHTER_COLUMNS } from "../frame.js";
import { Recent } from "../recent.js";
import { Scenery } from "./scenery.js";
import { noFighters, Track } from "./track.js";

/** @import {Card} from "../cards.js" */
/** @import {Frame, Layer} from "../frame.js" */
/** @import {Reel} from "./reel.js" */

/** @typedef {{first: number, last: number, arenas: {track: number, scenery: number}[], notes: number, cards: number}} Chunk */
/**
 * @typedef {object} Head
 * @property {string} title
 * @property {string} seed
 * @property {number} ticksASecond
 * @property {string[]} teams
 * @property {number[] | null} winners Empty in a draw.
 * @property {{at: number[], width: number, height: number}[]} arenas
 * @property {[name: string, isPassive: boolean][][]} lists
 * @property {[string, string][]} usualStats
 * @property {number[] | "all"} explained
 * @property {boolean} isFull
 * @property {Chunk[]} chunks
 */
/** @typedef {{arena: number, track: Track, step: number, row: number}} Found */

const LINGER = 150; // sixtieths of a second for which a removed body fades

export class Replay {
  /** @param {Reel} reel */
  constructor(reel) {
    this.reel = reel;
    /** @type {Head & import("../draw/art.js").ArtNews} */
    this.head = reel.piece(-1);
    const { chunks, arenas, lists, ticksASecond } = this.head;
    this.first = chunks[0].first;
    this.last = chunks[chunks.length - 1].last;
    /** Sixtieths of a second in a tick. */
    this.pace = 60 / ticksASecond;
    this.rules = [...new Set(lists.flat().map(([name]) => name))];
    this.ruleNumbers = lists.map((list) => list.map(([name]) => this.rules.indexOf(name)));
    const edges = (/** @type {number} */ axis, /** @type {"width" | "height"} */ side) => {
      const all = arenas.flatMap((arena) => [arena.at[axis] - arena[side] / 2, arena.at[axis] + arena[side] / 2]);
      return [Math.min(...all), Math.max(...all)];
    };
    const [[left, right], [bottom, top]] = [edges(0, "width"), edges(1, "height")];
    this.extent = { width: right - left, height: top - bottom };
    /** Of each arena, with all of them centred on the origin. */
    this.centres = arenas.map(({ at }) => [at[0] - (left + right) / 2, at[1] - (bottom + top) / 2]);
    /** @type {Recent<number, any>} */
    this.unpacked = new Recent(8 + 6 * arenas.length);
    /** @type {Recent<number, Layer>} */
    this.layers = new Recent(24 * arenas.length);
    /** @type {WeakMap<Track, {gone: number[], bodies: ReturnType<typeof noFighters>}>} */
    this.removed = new WeakMap();
  }

  /**
   * @template Thing
   * @param {number} number
   * @param {(plain: any) => Thing} make
   * @returns {Thing}
   */
  piece(number, make = (plain) => plain) {
    return this.unpacked.get(number) ?? this.unpacked.set(number, make(this.reel.piece(number)));
  }

  /**
   * The chunk's number, and the step in it.
   * @param {number} tick
   */
  locate(tick) {
    const { chunks } = this.head;
    const number = Math.max(
      chunks.findLastIndex((chunk) => chunk.first <= tick),
      0,
    );
    return [number, clamp(tick, chunks[number].first, chunks[number].last) - chunks[number].first];
  }

  /** @type {(chunk: number, arena: number) => Track} */
  track(chunk, arena) {
    return this.piece(this.head.chunks[chunk].arenas[arena].track, (plain) => new Track(plain));
  }

  /**
   * A number in `rules` for each row, or -1.
   * @type {(track: Track, step: number) => Float64Array}
   */
  rulesAt(track, step) {
    const choices = track.column("choice", step);
    return track.column("rules", step).map((list, row) => this.ruleNumbers[list]?.[choices[row]] ?? -1);
  }

  /**
   * One for each arena.
   * @param {number} time A tick, with a fraction if it is on the way to the next.
   * @returns {Frame[]}
   */
  frames(time) {
    const [chunk, step] = this.locate(Math.floor(time));
    const onward = this.pace > 1 ? smooth(0.35, 1, time % 1) : time % 1; // in a round, blows are seen out first
    return this.head.arenas.map(({ width, height }, arena) => {
      const track = this.track(chunk, arena);
      const { clock, kinds, shapes } = track.plain;
      const [rows, rules] = [track.rows(step), this.rulesAt(track, step)];
      const fighters = track.fighters(step, rows, onward, this.pace);
      fighters.rule.set(rows.map((row) => rules[row]));
      const layers = this.piece(this.head.chunks[chunk].arenas[arena].scenery, (plain) => new Scenery(plain)).at(step);
      return {
        tick: (clock[step] + (clock[step + 1] === clock[step] ? 0 : time % 1)) * this.pace,
        at: this.centres[arena],
        width,
        height,
        fighters,
        fallen: this.#fallen(time, chunk, arena),
        layers: layers.map((layer) => (typeof layer === "number" ? this.#layer(layer) : layer)),
        kinds,
        shapes,
        rules: this.rules,
        neighbours: [],
      };
    });
  }

  /** @type {(tick: number, id: number) => Found | undefined} */
  find(tick, id) {
    const [chunk, step] = this.locate(tick);
    for (const arena of this.head.arenas.keys()) {
      const track = this.track(chunk, arena);
      const row = track.plain.ids.indexOf(id);
      if (track.column("present", step)[row]) return { arena, track, step, row };
    }
  }

  /** @type {(tick: number) => Card[]} */
  cards(tick) {
    /** @type {[number, Card[]][]} */
    const samples = this.piece(this.head.chunks[this.locate(tick)[0]].cards);
    return samples.findLast(([first]) => first <= tick)?.[1] ?? [];
  }

  /** @param {number} number */
  #layer(number) {
    return this.layers.get(number) ?? this.layers.set(number, this.reel.piece(number));
  }

  /**
   * The bodies that have lately been removed, as they lay last.
   * @type {(time: number, chunk: number, arena: number) => import("../frame.js").Fighters}
   */
  #fallen(time, chunk, arena) {
    const { chunks } = this.head;
    /** @type {{bodies: ReturnType<typeof noFighters>, row: number, opacity: number}[]} */
    const shown = [];
    for (let number = chunk; number >= Math.max(chunk - 2, 0); number--) {
      if ((time - chunks[number].last) * this.pace > LINGER) break;
      const { gone, bodies } = this.#removedIn(this.track(number, arena));
      gone.forEach((step, row) => {
        const opacity = 1 - ((time - chunks[number].first - step) * this.pace) / LINGER;
        if (opacity > 0 && opacity <= 1) shown.push({ bodies, row, opacity: opacity * bodies.opacity[row] });
      });
    }
    const fallen = noFighters(shown.length);
    for (const name of FIGHTER_COLUMNS) fallen[name].set(shown.map(({ bodies, row }) => bodies[name][row]));
    fallen.opacity.set(shown.map(({ opacity }) => opacity));
    return fallen;
  }

  /** @param {Track} shown */
  #removedIn(shown) {
    let removed = this.removed.get(shown);
    if (!removed) {
      const track = new Track(shown.plain); // with cursors of its own
      const [present, health] = [track.column("present", track.last).slice(), track.column("health", track.last)];
      const rows = [...present.keys()].filter((row) => !present[row] && health[row] <= 0);
      const gone = rows.map(() => Number.POSITIVE_INFINITY);
      for (let step = 0; step < track.last && rows.length; step++) {
        const here = track.column("present", step);
        for (const [place, row] of rows.entries()) if (here[row]) gone[place] = step + 1;
      }
      removed = { gone, bodies: rows.length ? track.fighters(track.last, rows, 0, this.pace) : noFighters(0) };
      this.removed.set(shown, removed);
    }
    return removed;
  }
}
