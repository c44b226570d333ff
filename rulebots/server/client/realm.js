// The servers in view, side by side on one plane. Each is watched, so an edge shows what is beyond it, or that it is shut.

import { Link } from "./link.js";

/** @import {Art} from "../../web/client/draw/art.js" */
/** @import {Ground} from "../../web/client/frame.js" */
/** @import {Server, Welcome} from "./link.js" */

/** By a side's name, the columns and rows that lie that way. */
export const SIDES = { right: [1, 0], top: [0, -1], left: [-1, 0], bottom: [0, 1] };
const TELL_EVERY = 150; // milliseconds

/** @type {(value: number, count: number) => number} */
export const wrap = (value, count) => ((value % count) + count) % count;

export class Realm {
  /** @type {Map<string, Link>} */
  links = new Map();
  /**
   * As the first server to answer has it. Sizes and kinds are the same on all.
   * @type {Welcome | undefined}
   */
  welcome;
  #eye = [0, 0];
  #told = 0;

  /**
   * @param {Server[]} servers
   * @param {Art} art
   * @param {(link: Link, message: any) => void} hear
   */
  constructor(servers, art, hear) {
    this.servers = servers;
    this.side = Math.sqrt(servers.length);
    this.art = art;
    this.hear = hear;
  }

  /** Of one server, in units. */
  get span() {
    return this.welcome ? this.welcome.size * this.welcome.side : 1;
  }

  /** @param {number} id */
  tileOf(id) {
    return [id % this.side, Math.floor(id / this.side)];
  }

  /** @param {number[]} place */
  tileAt([x, y]) {
    return [Math.round(x / this.span), Math.round(-y / this.span)];
  }

  /** @param {number[]} tile */
  centreOf([column, row]) {
    return [column * this.span, -row * this.span];
  }

  /** @param {number[]} tile */
  serverAt([column, row]) {
    return this.servers[wrap(row, this.side) * this.side + wrap(column, this.side)];
  }

  /** @param {number[]} tile */
  link(tile) {
    const link = this.links.get(`${tile}`) ?? new Link(this.serverAt(tile), tile, this.art, this.#hear);
    this.links.set(`${tile}`, link);
    return link;
  }

  /**
   * The sides of a server that a hero may leave by.
   * @param {Link} link
   */
  openSides({ tile: [column, row] }) {
    const sides = Object.entries(SIDES);
    const open = sides.filter(([, way]) => this.links.get(`${[column + way[0], row + way[1]]}`)?.state === "open");
    return open.map(([name]) => name);
  }

  /**
   * Connect to the servers that are in view, and let go of the rest.
   * @param {number[]} eye
   * @param {number[]} reach Half the view, along each axis.
   * @param {Link | undefined} kept
   */
  look(eye, reach, kept) {
    if (!this.welcome) return;
    const [view, [column, row]] = [this.welcome.view, this.tileAt(eye)];
    const isNear = (/** @type {number[]} */ tile, /** @type {number} */ margin) =>
      this.centreOf(tile).every((at, axis) => {
        return Math.abs(at - eye[axis]) - this.span / 2 < Math.min(reach[axis] + margin, view - 1.2 + margin / 4);
      });
    for (const across of [-1, 0, 1]) {
      for (const down of [-1, 0, 1])
        if (isNear([column + across, row + down], 2)) this.link([column + across, row + down]);
    }
    for (const [key, link] of this.links) {
      if (link === kept || isNear(link.tile, 4)) continue;
      link.close();
      this.links.delete(key);
    }
    if (performance.now() - this.#told > TELL_EVERY && `${eye}` !== `${this.#eye}`) {
      [this.#eye, this.#told] = [eye, performance.now()];
      for (const link of this.links.values()) this.#watch(link);
    }
  }

  /**
   * Where each location that has been seen lies, with its scenery.
   * @param {Link} link
   */
  locations(link) {
    const [{ size = 1, side = 1 } = {}, [x, y]] = [this.welcome, this.centreOf(link.tile)];
    const offset = (/** @type {number} */ line) => (line - (side - 1) / 2) * size;
    return [...link.scenery].map(([n, it]) => ({
      ...it,
      at: [x + offset(n % side), y - offset(Math.floor(n / side))],
    }));
  }

  /**
   * A function that gives the share of its speed that a fighter has at a place. It is 0 in a wall.
   * @param {Link} link
   * @returns {(x: number, y: number) => number}
   */
  groundOf(link) {
    const locations = this.locations(link);
    return (x, y) => {
      for (const { at, layers } of locations) {
        const ground = /** @type {Ground | undefined} */ (layers[0]?.shapes[0]);
        const [across, up] = [x - at[0], y - at[1]].map((it) => it / (ground?.width ?? 1) + 0.5);
        if (!ground || Math.min(across, up) < 0 || Math.max(across, up) >= 1) continue;
        return (
          ground.cells[Math.floor(up * ground.columns) * ground.columns + Math.floor(across * ground.columns)] / 255
        );
      }
      return 1;
    };
  }

  /** @param {Link} link */
  #watch(link) {
    const [centre, half] = [this.centreOf(link.tile), this.span / 2 + (this.welcome?.view ?? 0) - 0.1];
    const at = this.#eye.map((it, axis) => Math.round(10 * Math.min(Math.max(it - centre[axis], -half), half)) / 10);
    link.send({ type: "watch", at });
  }

  /** @type {(link: Link, message: any) => void} */
  #hear = (link, message) => {
    if (message.type === "welcome" && !this.welcome) {
      this.welcome = message;
      this.#eye = this.centreOf(link.tile);
    }
    if (message.type === "welcome") this.#watch(link);
    this.hear(link, message);
  };
}
