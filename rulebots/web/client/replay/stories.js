// What takes the whole of a recording to tell: the teams' fortunes, and one fighter's rules.

import { Track } from "./track.js";

/** @import {Facts, Verdict} from "../why.js" */
/** @import {Replay} from "./replay.js" */

/** @typedef {{tick: number, health: number[], deaths: number[]}} Sample By team. Deaths are since the last one. */
/** @typedef {{first: number, last: number, rule: number}} Stint Ticks with one rule, or with -1 none. */
/** @typedef {{reasons: [number, number, Verdict[]][], facts: [number, number, Facts][]}} Notes By tick and id. */

const SAMPLES = 600;

/**
 * @param {Replay} replay
 * @returns {Sample[]}
 */
export function fortunes({ head, reel, first, last }) {
  const every = Math.ceil((last - first) / SAMPLES) || 1;
  return head.chunks.flatMap((chunk) => {
    const length = chunk.last - chunk.first;
    const steps = [...Array.from({ length: Math.ceil(length / every) }, (_, n) => n * every), length];
    const zeros = () => head.teams.map(() => 0);
    const samples = steps.map((step) => ({ tick: chunk.first + step, health: zeros(), deaths: zeros() }));
    for (const arena of chunk.arenas) {
      const track = new Track(reel.piece(arena.track));
      let before = new Float64Array();
      for (const [place, step] of steps.entries()) {
        const [present, teams, health] = ["present", "team", "health"].map((name) => track.column(name, step));
        for (let row = 0; row < teams.length; row++) {
          if (teams[row] < 0) continue;
          samples[place].health[teams[row]] += present[row] * health[row];
          if (before[row] > 0 && health[row] <= 0) samples[place].deaths[teams[row]]++;
        }
        before = health.slice();
      }
    }
    return samples;
  });
}

/** @type {(replay: Replay, id: number) => Stint[]} */
export function stintsOf({ head, reel, ruleNumbers }, id) {
  /** @type {Stint[]} */
  const stints = [];
  for (const { first, last, arenas } of head.chunks) {
    const tracks = arenas.map(({ track }) => new Track(reel.piece(track)));
    const own = tracks.map((track) => ({ track, row: track.plain.ids.indexOf(id) })).filter(({ row }) => row >= 0);
    for (let tick = first; tick <= last; tick++) {
      for (const { track, row } of own) {
        const [present, list, choice] = ["present", "rules", "choice"].map((it) => track.column(it, tick - first)[row]);
        const [rule, latest] = [ruleNumbers[list]?.[choice] ?? -1, stints.at(-1)];
        if (present && latest?.rule === rule && latest.last >= tick - 1) latest.last = tick;
        else if (present) stints.push({ first: tick, last: tick, rule });
      }
    }
  }
  return stints;
}

/**
 * The latest of a fighter's notes from `since` to `tick`. Between those two chunks, none is searched.
 * @template {keyof Notes} Sort
 * @param {Replay} replay
 * @param {Sort} sort
 * @param {number} id
 * @param {number} since
 * @param {number} tick
 * @returns {Notes[Sort][number] | undefined}
 */
export function noteOf(replay, sort, id, since, tick) {
  for (const moment of [tick, since]) {
    /** @type {[number, number, any][]} */
    const notes = replay.piece(replay.head.chunks[replay.locate(moment - 1)[0]].notes)[sort]; // the chunk that led to it
    const note = notes.findLast(([when, whose]) => whose === id && when >= since && when <= tick);
    if (note) return note;
  }
}
