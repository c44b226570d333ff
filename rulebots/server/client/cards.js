// The hero's card and the list of controls.

import { el, meter } from "../../web/client/dom.js";

/** @import {Card} from "./hero.js" */

const ALARM = [255, 128, 116];
const VENOM = [150, 240, 50];
const ACCENT = [110, 226, 170];

/** @type {(name: string, shares: number[], colour: number[]) => HTMLElement} */
const gauge = (name, shares, colour) =>
  el("div", "gauge", name, el("div", "bars", ...shares.map((share) => meter(Math.min(share, 1), colour))));

/** @param {Card} card */
export function heroCard(card) {
  const isPoisoned = card.effects.includes("poison");
  const rank = `${card.level ? `level ${card.level} · ` : ""}${card.experience} xp`;
  const things = [
    ...Object.entries(card.carried),
    ["grenade", card.grenade ? `${Math.ceil(card.grenade)} s` : "ready"],
  ];
  return [
    el("h2", {}, el("span", {}, card.name), el("small", {}, rank)),
    gauge(isPoisoned ? "Poisoned" : "Health", [card.health / card.max_health], isPoisoned ? VENOM : ALARM),
    ...card.gauges.map(([name, share, colour]) => gauge(name, [share], colour)),
    ...(card.allies.length ? [gauge("Allies", card.allies, ACCENT)] : []),
    el("div", "things", ...things.map(([name, count]) => el("span", {}, `${name} `, el("b", {}, `${count}`)))),
  ];
}

const DEEDS = [
  ["E", "Loot or pick", "loot"],
  ["V", "Drink", "drink"],
  ["Y", "Eat", "eat"],
];

/**
 * One that stands for a button can be pressed, for those who have no keys.
 * @param {Card | undefined} card Of the hero, or nothing for a watcher.
 */
export function controlsCard(card) {
  const rows = card
    ? [
        ["WASD", "Walk"],
        ["Click", card.shoots ? "Shoot" : "Strike"],
        ["Right click", "Grenade", "throw"],
        ...DEEDS.filter(([, , deed]) => card.deeds.includes(deed)),
        ["Shift click", "Ask why"],
      ]
    : [
        ["Drag", "Look around"],
        ["Wheel", "Zoom"],
        ["Click", "Ask why"],
      ];
  return rows.flatMap(([key, meaning, button]) => [
    el("kbd", button ? { "data-button": button } : {}, key),
    el("span", {}, meaning),
  ]);
}
