// A connection to one server, which mends itself, and all that has come over it.

import { unpack } from "../../web/client/packing.js";
import { Film } from "./film.js";

/** @import {Art} from "../../web/client/draw/art.js" */
/** @import {Frame, Layer} from "../../web/client/frame.js" */
/** @typedef {{id: number, address: string, port: number, biome: string, public?: string}} Server */
/**
 * @typedef {object} Welcome
 * @property {string} title
 * @property {number} size Of a location.
 * @property {number} side How many of those it is across.
 * @property {number} view
 * @property {string[]} kinds
 * @property {{max_health: number, reach: number}[]} stats
 * @property {Record<string, string>} biomes Their colours.
 * @property {number} clearance How far fighters keep from walls.
 */

const RETRY = 500; // milliseconds
const SILENCE = 4000; // after which a server that should be sending is taken to be lost

/** @type {(server: Server) => string} */
export const urlOf = ({ address, port, public: offered }) =>
  offered ?? `http://${address.includes(":") ? `[${address}]` : address}:${port}/`;

export class Link {
  /** @type {"connecting" | "open" | "lost"} */
  state = "connecting";
  film = new Film();
  /** @type {Map<number, {frame?: Frame, layers: Layer[]}>} */
  scenery = new Map();
  /** @type {WebSocket | undefined} */
  #socket;
  #timer = 0;
  #unzipping = Promise.resolve();

  /**
   * @param {Server} server
   * @param {number[]} tile Its column and row, counted on for ever as the world wraps round.
   * @param {Art} art
   * @param {(link: Link, message: any) => void} hear It also gets a message of the type "closed".
   */
  constructor(server, tile, art, hear) {
    this.server = server;
    this.tile = tile;
    this.art = art;
    this.hear = hear;
    this.connect();
  }

  /** @param {object} intention */
  send(intention) {
    if (this.state === "open") this.#socket?.send(JSON.stringify(intention));
  }

  /** Afresh, which also gives up any hero. */
  connect() {
    this.close();
    const socket = new WebSocket(`${urlOf(this.server).replace("http", "ws")}ws`);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.#take(typeof data === "string" ? JSON.parse(data) : unpack(data));
    socket.onclose = ({ code, reason }) => this.#lose(code, reason);
    this.#socket = socket;
    this.#expect();
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    if (this.state === "open") this.state = "connecting";
  }

  #expect() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose(1006, ""), SILENCE);
  }

  /** @type {(code: number, reason: string) => void} */
  #lose(code, reason) {
    this.close();
    this.state = "lost";
    this.#timer = setTimeout(() => this.connect(), RETRY);
    this.hear(this, { type: "closed", code, reason });
  }

  /** @param {any} message */
  #take(message) {
    this.#expect();
    if (message.type === "welcome") [this.state, this.film] = ["open", new Film()];
    if (message.type === "frame") this.film.add(message, performance.now());
    if (message.type === "scenery") this.#unzipping = this.#unzipping.then(() => this.#furnish(message));
    this.hear(this, message);
  }

  /** @param {{location: number, place: number, of: number, zipped: Uint8Array<ArrayBuffer>}} message */
  async #furnish({ location, place, of, zipped }) {
    const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("deflate"));
    const plain = unpack(await new Response(stream).arrayBuffer());
    const known = this.scenery.get(location) ?? { layers: [] };
    this.art.take(plain);
    known.layers.length = of;
    known.layers[place] = plain.layers[0];
    if (!place) known.frame = plain;
    this.scenery.set(location, known);
  }
}
