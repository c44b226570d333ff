// The player's hero: finding it, steering it, and following it from one server to the next.

import { mix } from "../../web/client/draw/paint.js";
import { Prediction } from "./prediction.js";
import { SIDES } from "./realm.js";

/** @import {Link} from "./link.js" */
/** @import {Realm} from "./realm.js" */
/** @import {Fighter} from "./records.js" */
/** @typedef {{name: string, token: string, server: number}} Papers All that a reload needs. */
/** @typedef {{move: number[], aim: number[], hold: string[]}} Wish */
/**
 * @typedef {object} Card Of one who is dead, it has only the first three.
 * @property {string} name
 * @property {number} health
 * @property {number} experience
 * @property {number} max_health
 * @property {number} level
 * @property {number} speed
 * @property {number} reach
 * @property {boolean} shoots
 * @property {number} grenade Seconds until the next.
 * @property {string[]} effects
 * @property {[string, number, number[]][]} gauges
 * @property {Record<string, number>} carried
 * @property {string[]} deeds
 * @property {number[]} allies
 */

const AIM_EVERY = 50; // milliseconds
const PULSE = 250; // from one message to the next at most, which keeps the prediction in step

/** @type {(name: string, server: number) => Papers} */
export function newPapers(name, server) {
  const secret = [...crypto.getRandomValues(new Uint32Array(5))].map((it) => it.toString(36).padStart(7, "0"));
  return { name, token: `${server}.${secret.join("")}`, server };
}

export class Hero {
  /** @type {"joining" | "playing" | "replaced" | "refused"} */
  state = "joining";
  /** What its server said as it last closed the connection. */
  trouble = "";
  /** @type {Card | undefined} */
  card;
  /** @type {Fighter | undefined} */
  fighter;
  /** The angle by which its aim is off. */
  miss = 0;
  crossings = 0;
  prediction = new Prediction();
  /** @type {string | null} */
  #ticket = null;
  #isPlaced = false;
  #aimedOff = 0;
  #sent = { keys: "", aim: "", at: 0 };

  /**
   * @param {Realm} realm
   * @param {Papers} papers
   * @param {number[]} tile Of the server that the papers name.
   * @param {(papers: Papers) => void} keep
   */
  constructor(realm, papers, tile, keep) {
    this.realm = realm;
    this.papers = papers;
    this.keep = keep;
    this.link = realm.link(tile);
    this.#join();
  }

  /** @param {number} now */
  place(now) {
    return this.#isPlaced ? this.prediction.place(this.#terrain(), now) : null;
  }

  /**
   * Call it on every frame, and whenever a key or a button moves.
   * @param {Wish} wish
   * @param {number} now
   */
  steer({ move, aim, hold }, now) {
    this.miss = mix(this.miss, this.#aimedOff, 0.3);
    if (this.link.state !== "open" || (this.state !== "playing" && !this.#ticket)) return;
    const cross = this.realm.openSides(this.link);
    const [keys, rounded] = [`${move} ${hold} ${cross}`, aim.map((it) => Math.round(100 * it) / 100)];
    const wait = hold.length && `${rounded}` !== this.#sent.aim ? AIM_EVERY : PULSE;
    if (keys === this.#sent.keys && now - this.#sent.at < wait) return;
    this.#sent = { keys, aim: `${rounded}`, at: now };
    this.link.send({ type: "steer", n: this.prediction.wish(move, now), move, aim: rounded, hold, cross });
  }

  /**
   * @param {Link} link
   * @param {any} message
   */
  hear(link, message) {
    if (link !== this.link || this.state === "replaced" || this.state === "refused") return;
    const now = performance.now();
    if (message.type === "welcome") this.#join();
    else if (message.type === "replaced") this.state = "replaced";
    else if (message.type === "go") this.#go(message, now);
    else if (message.type === "closed") {
      [this.state, this.trouble] = [message.code === 1008 ? "refused" : "joining", message.reason];
      this.prediction.reset(this.place(now) ?? [0, 0]);
    } else if (message.type === "joined") {
      [this.state, this.trouble, this.#ticket, this.crossings] = ["playing", "", null, message.crossings];
      this.keep({ ...this.papers, name: message.name, server: link.server.id });
    } else if (message.type === "card") {
      this.card = message;
      this.prediction.speed = message.speed ?? 0;
    } else if (message.type === "frame" && message.me) {
      const terrain = this.#terrain();
      const place = terrain.centre.map((it, axis) => it + message.at[axis]);
      if (!this.#isPlaced) this.prediction.reset(place);
      this.prediction.confirm(place, message.me, terrain, now);
      [this.fighter, this.#aimedOff, this.#isPlaced] = [link.film.latest(message.me.id), message.me.miss, true];
    }
  }

  /** @type {(message: {server: number, ticket: string | null, side?: keyof typeof SIDES}, now: number) => void} */
  #go({ server, ticket, side }, now) {
    this.prediction.reset(this.place(now) ?? [0, 0]);
    const tile = side ? this.link.tile.map((it, axis) => it + SIDES[side][axis]) : this.realm.tileOf(server);
    [this.state, this.#ticket, this.link] = ["joining", ticket, this.realm.link(tile)];
    this.#isPlaced &&= Boolean(side);
    this.#join();
  }

  #join() {
    this.#sent.keys = "";
    this.link.send({ type: "join", name: this.papers.name, token: this.papers.token, ticket: this.#ticket });
  }

  #terrain() {
    const { realm, link } = this;
    const clearance = realm.welcome?.clearance ?? 0;
    return { ground: realm.groundOf(link), clearance, centre: realm.centreOf(link.tile), half: realm.span / 2 };
  }
}
