// A page with one replay. Its address holds the moment, and `window.rulebots` lets a program drive it.

import { el } from "../dom.js";
import { press } from "./commands.js";
import { Player } from "./player.js";
import { Reel } from "./reel.js";
import { Replay } from "./replay.js";

const SETTLED = 150; // milliseconds, since browsers limit how often an address may change

// A frame that is left open holds back the page's `load`, so that by then `window.rulebots` is there.
const hold = document.head.appendChild(el("iframe"));
hold.contentDocument?.open();
const root = /** @type {HTMLElement} */ (document.querySelector("main"));
try {
  start(new Player(root, new Replay(await Reel.read(/** @type {Element} */ (document.querySelector(".reel"))))));
} catch (error) {
  const words = "This recording cannot be read. The file is damaged or cut off, or the browser is older than 2023.";
  root.replaceChildren(el("p", { role: "alert", class: "trouble" }, words));
  console.error(error);
} finally {
  hold.contentDocument?.close();
  hold.remove();
}

/** @param {Player} player */
function start(player) {
  const read = () => {
    const given = new URLSearchParams(location.hash.slice(1));
    const [tick, fighter] = ["tick", "fighter"].map((name) => Number.parseInt(given.get(name) ?? "", 10));
    player.seek(tick);
    player.select(fighter >= 0 ? fighter : null);
  };
  let timer = 0;
  const write = () => {
    clearTimeout(timer);
    const fighter = player.selected === null ? "" : `&fighter=${player.selected}`;
    timer = setTimeout(() => history.replaceState(null, "", `#tick=${player.tick}${fighter}`), SETTLED);
  };
  read();
  addEventListener("hashchange", read);
  if (location.protocol !== "about:") player.addEventListener("change", write);
  addEventListener("keydown", (event) => event.target === document.body && press(player, event));
  Object.assign(window, {
    rulebots: {
      first: player.replay.first,
      last: player.replay.last,
      get tick() {
        return player.tick;
      },
      seek: (/** @type {number} */ tick) => player.seek(tick),
      fighters: () => player.fighters(),
      select: (/** @type {number | null} */ id) => player.select(id),
      play: () => player.play(true),
      pause: () => player.play(false),
    },
  });
}
