// The colours and pictures that frames name.

import { SpriteSheet } from "./sheets.js";

/** @import {Palette} from "../frame.js" */
/** @import {PlainSheet} from "./sheets.js" */
/** @typedef {{palette?: Palette, pictures?: [string, string][], sheets?: [string, PlainSheet][]}} ArtNews */

export class Art {
  /** @type {Palette} */
  palette = { teams: [], neutral: [150, 146, 136], rules: [] };
  /** @type {Map<string, HTMLImageElement>} */
  #pictures = new Map();
  /**
   * By kind.
   * @type {Map<string, SpriteSheet>}
   */
  sheets = new Map();
  /** How many pictures are still being decoded. */
  loading = 0;

  /** @param {ArtNews} news As an `ArtSender` gives it. */
  take({ palette = this.palette, pictures = [], sheets = [] }) {
    this.palette = palette;
    for (const [name, address] of pictures) this.#load([address], ([image]) => this.#pictures.set(name, image));
    for (const [kind, sheet] of sheets) {
      this.#load([sheet.cells, sheet.dye], ([cells, dye]) => this.sheets.set(kind, new SpriteSheet(sheet, cells, dye)));
    }
  }

  /** @type {(addresses: string[], keep: (images: HTMLImageElement[]) => void) => void} */
  #load(addresses, keep) {
    const images = addresses.map((src) => Object.assign(new Image(), { src }));
    this.loading++;
    Promise.all(images.map((image) => image.decode()))
      .then(() => keep(images))
      .finally(() => this.loading--);
  }

  /** @param {string} name */
  picture(name) {
    return this.#pictures.get(name);
  }

  /** @param {number} team */
  team(team) {
    return this.palette.teams[team] ?? this.palette.neutral;
  }

  /** @param {number} rule */
  rule(rule) {
    return this.palette.rules[rule % this.palette.rules.length] ?? this.palette.neutral;
  }
}
