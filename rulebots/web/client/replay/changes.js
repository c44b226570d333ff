// Reads what changes.py writes.

/** @typedef {{scale: number, gaps: ArrayLike<number>[], steps: ArrayLike<number>[]}} Changes */

const ESCAPE = 255;
const ENDLESS = 2 ** 50;

/** One row of a grid at a time. Going on costs only the changes between, and going back starts again. */
export class Cursor {
  #row = -1;
  #next = 0;
  #cell = 0;
  #largeGaps = 0;
  #largeSteps = 0;

  /**
   * @param {Changes} changes
   * @param {number} width
   */
  constructor(changes, width) {
    this.changes = changes;
    this.steps = new Float64Array(width);
    this.values = new Float64Array(width);
  }

  /**
   * It is good until the next call.
   * @param {number} row
   */
  at(row) {
    if (row === this.#row) return this.values;
    const { steps, values } = this;
    if (row < this.#row || this.#row < 0) {
      this.#next = this.#cell = this.#largeGaps = this.#largeSteps = 0;
      steps.fill(0);
      this.#apply(0);
      for (let place = 1; place < steps.length; place++) steps[place] += steps[place - 1];
    }
    this.#apply(row);
    const { scale } = this.changes;
    for (let place = 0; place < steps.length; place++) {
      values[place] = Math.abs(steps[place]) < ENDLESS ? steps[place] / scale : steps[place] / 0;
    }
    return values;
  }

  /** @param {number} row The last whose changes are to be made. */
  #apply(row) {
    const [[gaps, largeGaps], [steps, largeSteps]] = [this.changes.gaps, this.changes.steps];
    const width = this.steps.length;
    for (; this.#next < gaps.length; this.#next++) {
      const isFar = gaps[this.#next] === ESCAPE;
      const cell = this.#cell + (isFar ? largeGaps[this.#largeGaps] : gaps[this.#next]);
      if (cell >= (row + 1) * width) break;
      if (isFar) this.#largeGaps++;
      const step = steps[this.#next] === ESCAPE ? largeSteps[this.#largeSteps++] : steps[this.#next];
      this.steps[cell % width] += step % 2 ? -(step + 1) / 2 : step / 2;
      this.#cell = cell;
    }
    this.#row = row;
  }
}
