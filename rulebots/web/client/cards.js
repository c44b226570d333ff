// Systems' panels, as cards.py sends them.

import { el, meter, swatch } from "./dom.js";
import { section, valueRow } from "./why.js";

/** @import {Colour} from "./frame.js" */
/**
 * @typedef {object} Row
 * @property {"heading" | "note" | "value" | "total" | "bar" | "key"} is
 * @property {string} name
 * @property {string} value
 * @property {Colour | null} colour
 * @property {number} [share]
 */
/** @typedef {{title: string, remark: string, swatch: Colour | null, rows: Row[]}} Card */

/** @param {Card} card */
export function cardView({ title, remark, swatch: colour, rows }) {
  return section(title, el("span", {}, remark, " ", colour && swatch(colour)), ...rows.map(rowView));
}

/** @param {Row} row */
function rowView({ is, name, value, colour, share = 0 }) {
  if (is === "heading") return el("h3", "row", el("span", "name", name), value);
  if (is === "note") return el("p", {}, name);
  if (is === "total") return el("div", "total", el("b", {}, value), el("span", "faint", name));
  if (is === "key" && colour) return el("span", "key", swatch(colour), name);
  if (is === "bar" && colour) return el("div", {}, valueRow(name, value), meter(share, colour));
  return valueRow(name, value, colour);
}
