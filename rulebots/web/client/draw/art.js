// The colours and pictures that frames name.

/** @typedef {import("../frame.js").Palette} Palette */

export class Art {
  /** @type {Palette} */
  palette = { teams: [], neutral: [150, 146, 136], rules: [] };
  /** @type {Map<string, HTMLImageElement>} */
  #pictures = new Map();
  /** How many pictures are still being decoded. */
  loading = 0;

  /** @param {{palette?: Palette, pictures?: [string, string][]}} news Each picture as its name and its address. */
  take({ palette = this.palette, pictures = [] }) {
    this.palette = palette;
    for (const [name, address] of pictures) {
      const image = Object.assign(new Image(), { src: address });
      this.loading++;
      image
        .decode()
        .then(() => this.#pictures.set(name, image))
        .finally(() => this.loading--);
    }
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
