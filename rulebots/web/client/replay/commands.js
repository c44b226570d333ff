// All that a key or a button can do to a player.

import { el } from "../dom.js";

/** @import {Player} from "./player.js" */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys As `KeyboardEvent.key` has them, in any case. The first may just describe the rest.
 * @property {(player: Player, key: string, shift: boolean) => void} run
 * @property {(player: Player) => boolean} [isOn]
 */

const PANS = /** @type {Record<string, number[]>} */ ({ w: [0, -60], a: [-60, 0], s: [0, 60], d: [60, 0] });

/** @type {(player: Player, shift: boolean) => number} */
const leap = (player, shift) => (shift ? player.replay.head.ticksASecond : 1);

/** @satisfies {Record<string, Command>} */
export const COMMANDS = {
  play: {
    label: "Play or pause",
    keys: ["Space", " "],
    run: (it) => it.play(!it.isPlaying),
    isOn: (it) => it.isPlaying,
  },
  back: {
    label: "A tick back",
    keys: ["←", "ArrowLeft", ","],
    run: (it, _, shift) => it.seek(it.tick - leap(it, shift)),
  },
  on: { label: "A tick on", keys: ["→", "ArrowRight", "."], run: (it, _, shift) => it.seek(it.tick + leap(it, shift)) },
  ends: {
    label: "Start, end",
    keys: ["Home End", "Home", "End"],
    run: (it, key) => it.seek(key === "home" ? it.replay.first : it.replay.last),
  },
  speed: {
    label: "Slower, faster",
    keys: ["[ ]", "[", "]"],
    run: (it, key) => it.setSpeed(it.speed * (key === "[" ? 0.5 : 2)),
  },
  pan: { label: "Pan", keys: ["W A S D", ...Object.keys(PANS)], run: (it, key) => it.pan(PANS[key]) },
  zoom: {
    label: "Zoom",
    keys: ["+ −", "+", "=", "-"],
    run: (it, key) => it.stage.camera.zoomBy(key === "-" ? 0.8 : 1.25),
  },
  fit: { label: "See it all", keys: ["0"], run: (it) => it.fit() },
  next: { label: "Next fighter", keys: ["N"], run: (it, _, shift) => it.selectNext(shift ? -1 : 1) },
  follow: { label: "Follow it", keys: ["F"], run: (it) => it.follow(!it.isFollowing), isOn: (it) => it.isFollowing },
  earlier: {
    label: "Its last change of rule",
    keys: ["J"],
    run: (it) => it.seek(it.stints.findLast(({ first }) => first < it.tick)?.first ?? it.tick),
  },
  later: {
    label: "Its next change of rule",
    keys: ["L"],
    run: (it) => it.seek(it.stints.find(({ first }) => first > it.tick)?.first ?? it.tick),
  },
  close: { label: "Let it go", keys: ["Esc", "Escape"], run: (it) => it.select(null) },
  colours: {
    label: "Colour by rule",
    keys: ["C"],
    run: (it) => Object.assign(it.stage, { byRule: !it.stage.byRule }),
    isOn: (it) => it.stage.byRule,
  },
};

/** @type {Record<string, Command>} */
const BY_NAME = COMMANDS;

/**
 * The style sheet gives it its icon.
 * @type {(player: Player, name: keyof typeof COMMANDS) => HTMLElement}
 */
export function button(player, name) {
  const { label, keys, isOn } = BY_NAME[name];
  const state = isOn && { "aria-pressed": isOn(player) };
  return el("button", { "data-do": name, "aria-label": label, title: `${label} (${keys[0]})`, ...state });
}

/** @type {(player: Player, event: MouseEvent) => void} */
export function click(player, { target, shiftKey, detail }) {
  const data = target instanceof Element && target.closest("button")?.dataset;
  if (!data) return;
  if (detail) player.root.focus({ preventScroll: true }); // a pointer's click leaves Space to play and pause
  if (data.do) BY_NAME[data.do].run(player, "", shiftKey);
  else if (data.tick) player.seek(Number(data.tick));
  else if (data.fighter) player.select(Number(data.fighter));
  player.touch();
}

/** @type {(player: Player, event: KeyboardEvent) => void} */
export function press(player, event) {
  const [key, { target }] = [event.key.toLowerCase(), event];
  const isTheirs = target instanceof HTMLSelectElement || (key === " " && target instanceof HTMLButtonElement);
  const command = Object.values(BY_NAME).find(({ keys }) => keys.some((it) => it.toLowerCase() === key));
  if (!command || isTheirs || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  command.run(player, key, event.shiftKey);
  player.touch();
}
