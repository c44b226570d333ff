// A fighter's rules with their answers, and tables of what it knows, as reasons.py sends them.

import { el, swatch } from "./dom.js";

/** @import {Colour} from "./frame.js" */

/**
 * @typedef {object} Verdict
 * @property {string} name
 * @property {keyof typeof WORDS} outcome
 * @property {string} [remark]
 * @property {string[]} [reads]
 * @property {string} [settings]
 * @property {Verdict[]} [parts]
 * @property {[source: string, values: string[], commands: string[]][]} [lines]
 */
/** @typedef {[heading: string, rows: [name: string, value: string | Node][]][]} Facts */

const WORDS = {
  yes: "ran",
  no: "declined",
  outscored: "outscored",
  passive: "passive",
  "not asked": "not asked",
  error: "error",
  unknown: "unknown",
};

/**
 * @param {Verdict[]} verdicts
 * @param {(rule: string) => Colour} [colourOf] For a swatch beside each.
 * @returns {HTMLElement}
 */
export function rulesView(verdicts, colourOf) {
  const rows = verdicts.map(({ name, outcome, remark, reads = [], settings, parts, lines }) => {
    const answer = colourOf || outcome === "not asked" ? WORDS[outcome] : outcome;
    return el(
      "li",
      { "data-outcome": outcome },
      el("div", "row", colourOf && swatch(colourOf(name)), el("span", "name", name), el("span", "answer", answer)),
      remark && el("p", "remark", remark),
      values(reads, settings),
      parts && rulesView(parts),
      lines && el("div", "listing", ...lines.flatMap(lineView)),
    );
  });
  return el("ol", "rules", ...rows);
}

/** @type {(reads: string[], settings?: string) => import("./dom.js").Child} */
const values = (reads, settings) =>
  (reads.length > 0 || settings) &&
  el("code", "values", ...reads.map((read) => el("span", {}, read)), settings && el("span", "faint", settings));

/** @param {[string, string[], string[]]} line */
const lineView = ([source, reads, commands]) => [
  el("code", "source", source),
  values(reads),
  ...commands.map((command) => el("code", "command", `→ ${command}`)),
];

/** @param {Facts} facts Empty tables are left out. */
export const factsView = (facts) =>
  facts
    .filter(([, rows]) => rows.length)
    .map(([heading, rows]) => section(heading, "", ...rows.map(([name, value]) => valueRow(name, value))));

/** @type {(heading: string, remark: import("./dom.js").Child, ...rows: import("./dom.js").Child[]) => HTMLElement} */
export const section = (heading, remark, ...rows) =>
  el("section", {}, heading && el("h3", "row", el("span", "name", heading), el("span", {}, remark)), ...rows);

/** @type {(name: string, value: string | Node, colour?: Colour | null) => HTMLElement} */
export const valueRow = (name, value, colour) =>
  el("div", "row", colour && swatch(colour), el("span", "name faint", name), el("span", "value", value));
