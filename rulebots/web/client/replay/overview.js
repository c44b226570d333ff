// The panel while nobody is selected: the teams, systems' cards, the rules in use, and the keys.

import { cardView } from "../cards.js";
import { counted, el, meter, swatch } from "../dom.js";
import { section, valueRow } from "../why.js";
import { COMMANDS } from "./commands.js";

/** @import {Player} from "./player.js" */

/**
 * How many of the living have each value of a column.
 * @type {(player: Player, column: "team" | "rule") => number[]}
 */
function census({ frames }, column) {
  /** @type {number[]} */
  const counts = [];
  for (const { fighters } of frames) {
    for (let row = 0; row < fighters.id.length; row++) {
      const value = fighters[column][row];
      if (value >= 0 && fighters.health[row] > 0) counts[value] = (counts[value] ?? 0) + 1;
    }
  }
  return counts;
}

/** @param {Player} player */
export function scores(player) {
  const alive = census(player, "team");
  return player.replay.head.teams.map(
    (name, team) =>
      player.timeline.peaks[team] > 0 &&
      el("span", "key", swatch(player.stage.art.team(team)), name, el("b", {}, counted(alive[team] ?? 0))),
  );
}

/** @param {Player} player */
export function ending({ replay: { head } }) {
  if (head.isFull) return "The recording is full, and ends here";
  const names = head.winners?.map((team) => head.teams[team]);
  return names && (names.length ? `${names.join(" and ")} ${names.length > 1 ? "win" : "wins"}` : "A draw");
}

/** @param {Player} player */
export function overview(player) {
  const { replay, stage, tick } = player;
  const counts = census(player, "rule");
  const all = counts.reduce((sum, count) => sum + count, 0);
  const { explained } = replay.head;
  const links = [...(explained === "all" ? [] : explained.slice(0, 50))].map((id) =>
    el("button", { class: "link key", "data-fighter": id }, String(id)),
  );
  const rules = replay.rules.slice(0, 40).map((name, rule) => {
    const [count, colour] = [counts[rule] ?? 0, stage.art.rule(rule)];
    return el("div", {}, valueRow(name, counted(count), colour), meter(count / (all || 1), colour));
  });
  const keys = Object.values(COMMANDS).map(({ label, keys }) => valueRow(label, el("kbd", {}, keys[0])));
  return [
    replay.rules.length > 0 && section("", "", el("p", "invite", "Pick a fighter to see why it does what it does.")),
    links.length > 0 && section("Explained in full", "", ...links),
    ...replay.cards(tick).map(cardView),
    rules.length > 0 && section("Rules now running", "", ...rules),
    el("section", "keys", section("Keys", "", ...keys)),
  ];
}
