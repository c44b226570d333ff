// A report of the lab. The two replays of a pair keep in step.

import { Player } from "../replay/player.js";
import { Reel } from "../replay/reel.js";
import { Replay } from "../replay/replay.js";

for (const pair of document.querySelectorAll(".pair")) {
  const roots = /** @type {HTMLElement[]} */ ([...pair.querySelectorAll(".replay")]);
  const reels = await Promise.all(roots.map((root) => Reel.read(/** @type {Element} */ (root.firstElementChild))));
  const players = roots.map((root, place) => new Player(root, new Replay(reels[place])));
  const button = pair.querySelector("[data-part]");
  if (!(button instanceof HTMLElement) || players.length < 2) continue;
  keepInStep(players);
  button.addEventListener("click", () => {
    players[0].seek(Number(button.dataset.part));
    players[0].select(Number(button.dataset.id));
    players[1].seek(Number(button.dataset.part));
  });
}

/** @param {Player[]} players */
function keepInStep(players) {
  let isCopying = false;
  players.forEach((one, place) => {
    const other = players[1 - place];
    one.addEventListener("change", () => {
      const hasRunOut = other.isPlaying && !one.isPlaying && one.tick === one.replay.last;
      if (isCopying || hasRunOut) return;
      isCopying = true;
      other.setSpeed(one.speed);
      other.select(one.selected);
      other.seek(one.tick);
      if (one.isPlaying && other.tick < other.replay.last) other.play(true);
      isCopying = false;
    });
  });
}
