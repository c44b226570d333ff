// The layers of one arena over one chunk of ticks, as scenery.py writes them.

import { LINE_COLUMNS } from "../draw/shapes.js";
import { Cursor } from "./changes.js";

/** @import {Layer} from "../frame.js" */
/** @import {Changes} from "./changes.js" */

export class Scenery {
  /** @param {{samples: [number, any[]][], lines: Changes[], rows: number}} plain */
  constructor({ samples, lines, rows }) {
    const all = new Float32Array(rows * LINE_COLUMNS);
    lines.forEach((changes, column) => {
      const values = new Cursor(changes, rows).at(0);
      const isEnd = column === 2 || column === 3; // which is stored from the start
      for (let row = 0, at = column; row < rows; row++, at += LINE_COLUMNS) {
        all[at] = values[row] + (isEnd ? all[at - 2] : 0);
      }
    });
    let start = 0;
    for (const shape of samples.flatMap(([, layers]) => layers).flatMap((layer) => layer.shapes ?? [])) {
      if (shape.is !== "lines") continue;
      shape.rows = all.subarray(start, start + shape.count * LINE_COLUMNS);
      start += shape.rows.length;
    }
    this.samples = samples;
  }

  /**
   * @param {number} step
   * @returns {(Layer | number)[]} A number is that of a piece of the reel.
   */
  at(step) {
    return this.samples.findLast(([first]) => first <= step)?.[1] ?? [];
  }
}
