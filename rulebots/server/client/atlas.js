// The world map. Once it is enlarged, it asks every server how many it has.

import { el } from "../../web/client/dom.js";
import { urlOf } from "./link.js";
import { wrap } from "./realm.js";

/** @import {Realm} from "./realm.js" */
/** @import {Welcome} from "./link.js" */

const ASK_EVERY = 2000; // milliseconds

export class Atlas {
  #here = el("div", { id: "here" });
  #timer = 0;

  /**
   * @param {HTMLElement} card
   * @param {Realm} realm
   * @param {Welcome} welcome
   * @param {(place: number[]) => void} go Called with the place that was clicked.
   */
  constructor(card, realm, { biomes, side }, go) {
    this.card = card;
    this.realm = realm;
    this.tiles = realm.servers.map(({ biome }) => {
      const tile = el("div", "server", el("b", {}, biome), el("span"), el("span"));
      tile.style.backgroundColor = biomes[biome];
      return tile;
    });
    const [grid, button] = /** @type {HTMLElement[]} */ ([...card.children]);
    grid.style.setProperty("--side", `${realm.side}`);
    grid.style.setProperty("--locations", `${side}`);
    grid.replaceChildren(...this.tiles, this.#here);
    grid.onclick = ({ clientX, clientY }) => {
      const { left, top, width } = grid.getBoundingClientRect();
      go(realm.centreOf([clientX - left, clientY - top].map((it) => (it / width) * realm.side - 0.5)));
    };
    button.onclick = () => this.toggle();
    card.hidden = false;
  }

  toggle() {
    const isLarge = this.card.classList.toggle("large");
    this.card.lastElementChild?.setAttribute("aria-pressed", `${isLarge}`);
    clearInterval(this.#timer);
    for (const tile of this.tiles) tile.classList.remove("down");
    if (!isLarge) return;
    this.#timer = setInterval(() => this.#ask(), ASK_EVERY);
    this.#ask();
  }

  /** @param {number[]} eye */
  show([x, y]) {
    const { span, side, links } = this.realm;
    const [left, top] = [x, -y].map((it) => `${((100 * wrap(it / span + 0.5, side)) / side).toFixed(1)}%`);
    Object.assign(this.#here.style, { left, top });
    for (const { server, state } of links.values()) this.tiles[server.id].classList.toggle("down", state === "lost");
  }

  #ask() {
    this.realm.servers.forEach(async (server, id) => {
      const asked = fetch(`${urlOf(server)}status`, { signal: AbortSignal.timeout(ASK_EVERY) });
      const status = await asked.then((answer) => answer.json()).catch(() => null);
      const [, players, fighters] = this.tiles[id].children;
      players.textContent = status ? `${status.players} playing` : "down";
      fighters.textContent = status ? `${status.fighters.toLocaleString("en")} alive` : "";
      this.tiles[id].classList.toggle("down", !status);
    });
  }
}
