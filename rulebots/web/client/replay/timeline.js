// The whole battle in one strip: each team's health, its deaths, and the selected fighter's rules.

import { el } from "../dom.js";
import { css } from "../draw/paint.js";
import { fortunes } from "./stories.js";

/** @import {Player} from "./player.js" */

const [TOP, STRIP, DEATHS] = [4, 7, 11]; // pixels

export class Timeline {
  #canvas = el("canvas");
  #needle = el("i", "needle");
  #drawn = "";

  /** @param {Player} player */
  constructor(player) {
    const { first, last, head } = player.replay;
    this.player = player;
    this.samples = fortunes(player.replay);
    /** The most health that each team has had. */
    this.peaks = head.teams.map((_, team) => this.samples.reduce((most, it) => Math.max(most, it.health[team]), 0));
    // The slider cannot be seen. It is there for fingers, and for those who cannot see the strip.
    this.slider = el("input", { type: "range", min: first, max: last, "aria-label": "Tick" });
    this.slider.addEventListener("input", () => player.seek(this.slider.valueAsNumber));
    this.element = el("div", "timeline", this.#canvas, this.#needle, this.slider);
  }

  update() {
    const { time, tick, selected, mark } = this.player;
    const { clientWidth, clientHeight } = this.#canvas;
    this.slider.valueAsNumber = tick;
    this.#needle.style.translate = `${this.#across(time)}px`;
    const key = `${clientWidth} ${clientHeight} ${devicePixelRatio} ${selected} ${mark}`;
    if (key !== this.#drawn) this.#draw(clientWidth, clientHeight);
    this.#drawn = key;
  }

  /** @param {number} tick */
  #across(tick) {
    const { first, last } = this.player.replay;
    return ((tick - first) / (last - first || 1)) * this.#canvas.clientWidth;
  }

  /** @type {(width: number, height: number) => void} */
  #draw(width, height) {
    const { stage, stints, mark } = this.player;
    Object.assign(this.#canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
    context.scale(devicePixelRatio, devicePixelRatio);
    const floor = height - (stints.length ? STRIP + 1 : 0);
    const places = this.samples.map(({ tick }) => this.#across(tick));
    const most = Math.max(...this.peaks) || 1;
    for (const team of this.peaks.keys()) {
      if (!this.peaks[team]) continue;
      context.beginPath();
      for (const [place, { health }] of this.samples.entries()) {
        context.lineTo(places[place], floor - 1 - ((floor - 1 - TOP) * health[team]) / most);
      }
      Object.assign(context, { strokeStyle: css(stage.art.team(team)), lineWidth: 1.5, lineJoin: "round" });
      context.stroke();
      context.lineTo(width, floor);
      context.lineTo(0, floor);
      context.fillStyle = css(stage.art.team(team), 0.1);
      context.fill();
    }
    const worst = this.samples.reduce(
      (most, { deaths }) =>
        Math.max(
          most,
          deaths.reduce((a, b) => a + b, 0),
        ),
      2,
    );
    for (const [place, { deaths }] of this.samples.entries()) {
      let bottom = floor;
      for (const [team, count] of deaths.entries()) {
        const high = count && Math.max((DEATHS * count) / worst, 2);
        bottom -= high;
        context.fillStyle = css(stage.art.team(team));
        context.fillRect(places[place] - 1, bottom, 1.5, high);
      }
    }
    for (const { first, last, rule } of stints) {
      context.fillStyle = css(stage.art.rule(rule), rule < 0 ? 0.3 : 1);
      const left = this.#across(first);
      context.fillRect(left, height - STRIP, Math.max(this.#across(last + 1) - left, 1), STRIP);
    }
    context.fillStyle = "#ffd66e";
    for (let top = 0; mark !== null && top < height; top += 6) context.fillRect(this.#across(mark) - 1, top, 2, 4);
  }
}
