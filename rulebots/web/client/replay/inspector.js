// The panel for one fighter: its rules and why, its history, and its state.

import { counted, el, meter, swatch } from "../dom.js";
import { factsView, rulesView, section } from "../why.js";
import { button } from "./commands.js";
import { noteOf } from "./stories.js";

/** @import {Facts, Verdict} from "../why.js" */
/** @import {Player} from "./player.js" */
/** @import {Found} from "./replay.js" */

const HISTORY = 7; // rows
const FACTS_LAST = 40; // ticks, by when they have been taken again

/** @param {number} value */
const shown = (value) => (Number.isFinite(value) ? String(Number(value.toFixed(Math.abs(value) < 1 ? 4 : 2))) : "∞");

/** @type {(player: Player, id: number) => import("../dom.js").Child[]} */
export function inspector(player, id) {
  const { replay, tick, stage } = player;
  const found = replay.find(tick, id);
  const buttons = [button(player, "follow"), button(player, "close")];
  if (!found) {
    const words = player.stints.length ? "It is not here at this tick." : "It is not in this recording.";
    const title = el("div", "row", el("h2", "name", `Fighter ${id}`), ...buttons);
    return [section("", "", title, el("p", "faint", words)), history(player)];
  }
  const [team, health, most] = ["team", "health", "stats.max_health"].map((name) => cell(found, name));
  const [rule] = replay.head.lists[cell(found, "rules")][cell(found, "choice")] ?? [];
  const colour = stage.art.team(team);
  const [, , facts = []] = noteOf(replay, "facts", id, tick - FACTS_LAST, tick) ?? [];
  return [
    section(
      "",
      "",
      el("div", "row", el("h2", "name", nameOf(found)), ...buttons),
      el(
        "div",
        "row",
        swatch(colour),
        el("span", "name", replay.head.teams[team] ?? "Neutral", rule && " · ", rule && el("b", {}, rule)),
        health > 0 ? `${shown(health)} of ${shown(most)}` : "dead",
      ),
      meter(health / most, colour),
    ),
    rules(player, id, found),
    history(player),
    ...factsView([["State", state(player, found)], ...facts, ["Stats", stats(player, found)], memory(found)]),
  ];
}

/** @type {(found: Found, name: string) => number} */
const cell = ({ track, step, row }, name) => track.column(name, step)[row];

/** @param {Found} found */
const nameOf = (found) => `${found.track.plain.kinds[cell(found, "kind")]} ${found.track.plain.ids[found.row]}`;

/**
 * A link to whomever a column refers to, if anyone.
 * @type {(found: Found, name: string) => HTMLElement | undefined}
 */
function other(found, name) {
  const row = cell(found, name);
  if (!(row >= 0 && cell({ ...found, row }, "present"))) return;
  return el("button", { class: "link", "data-fighter": found.track.plain.ids[row] }, nameOf({ ...found, row }));
}

/**
 * The columns of one family, each with its own name.
 * @type {(found: Found, family: string) => [name: string, column: string][]}
 */
const family = ({ track }, family) =>
  [...track.changes.keys()].filter((it) => it.startsWith(`${family}.`)).map((it) => [it.slice(family.length + 1), it]);

/** @type {(player: Player, id: number, found: Found) => HTMLElement} */
function rules({ replay, tick, stints, stage }, id, found) {
  const [list, choice] = [replay.head.lists[cell(found, "rules")], cell(found, "choice")];
  const since = stints.findLast(({ first }) => first <= tick)?.first ?? tick;
  const [when, , explained] = noteOf(replay, "reasons", id, since, tick) ?? [];
  const isNew = choice < 0 && cell(found, "born") >= found.track.plain.clock[found.step];
  /** @type {Verdict[]} */
  const bare = list.map(([name, isPassive], place) => {
    const isAsked = !isNew && (choice < 0 || place < choice);
    return { name, outcome: place === choice ? "yes" : !isAsked ? "not asked" : isPassive ? "passive" : "no" };
  });
  const chosen = replay.head.explained;
  const isUnexplained = !explained && chosen !== "all" && !chosen.includes(id);
  return section(
    "Rules, in order",
    when !== undefined && el("button", { class: "link", "data-tick": when }, `values on tick ${counted(when)}`),
    rulesView(explained ?? bare, (name) => stage.art.rule(replay.rules.indexOf(name))),
    isUnexplained && el("p", "aside", `For the values behind its choices, record with --explain ${id}`),
  );
}

/** @param {Player} player */
function history(player) {
  const { replay, tick, stints, stage } = player;
  const now = stints.findLastIndex(({ first }) => first <= tick);
  const start = Math.max(Math.min(now - (HISTORY >> 1), stints.length - HISTORY), 0);
  const rows = stints
    .slice(start, start + HISTORY)
    .map(({ first, last, rule }) =>
      el(
        "button",
        { class: "row stint", "data-tick": first, "aria-current": first <= tick && tick <= last },
        swatch(stage.art.rule(rule)),
        el("span", "name", replay.rules[rule] ?? "no rule"),
        el("span", "faint", first === last ? counted(first) : `${counted(first)}–${counted(last)}`),
      ),
    );
  const arrows = el("span", "row", button(player, "earlier"), button(player, "later"));
  return rows.length > 0 && section("History", arrows, ...rows);
}

/** @type {(player: Player, found: Found) => Facts[number][1]} */
function state({ replay }, found) {
  const { track, step, row, arena } = found;
  /** @type {[string, string | Node | false | undefined][]} */
  const rows = [
    ["place", `(${track.places("x", step)[row].toFixed(1)}, ${track.places("y", step)[row].toFixed(1)})`],
    ["region", replay.head.arenas.length > 1 && String(arena)],
    ["enemy", other(found, "enemy") ?? "none"],
    ["hit by", other(found, "attacker")],
    ["level", cell(found, "experience") > 0 && String(cell(found, "level"))],
    ["experience", cell(found, "experience") > 0 && shown(cell(found, "experience"))],
  ];
  for (const [name, column] of family(found, "effect_until")) {
    const left = (cell(found, column) - track.plain.clock[step]) / replay.head.ticksASecond;
    rows.push([name, left > 0 && `${left.toFixed(1)} s`]);
  }
  return /** @type {Facts[number][1]} */ (rows.filter(([, value]) => value));
}

/**
 * An optional one is left out while it has its default.
 * @type {(player: Player, found: Found) => Facts[number][1]}
 */
function stats({ replay }, found) {
  const usual = new Map(replay.head.usualStats.map(([name, text]) => [name, Number(text.replace("inf", "Infinity"))]));
  return family(found, "stats")
    .filter(([name, column]) => cell(found, column) !== usual.get(name))
    .map(([name, column]) => [name, shown(cell(found, column))]);
}

/** @type {(found: Found) => Facts[number]} */
function memory(found) {
  const numbers = family(found, "memory").map(([name, it]) => [name, cell(found, it) && shown(cell(found, it))]);
  const others = family(found, "recalled").map(([name, column]) => [name, other(found, column)]);
  return ["Memory", /** @type {Facts[number][1]} */ ([...numbers, ...others].filter(([, value]) => value))];
}
