// Plays a replay inside an element. It draws only while something is changing.

import { counted, el, fill } from "../dom.js";
import { clamp } from "../draw/paint.js";
import { Stage } from "../draw/stage.js";
import { rowAt } from "../frame.js";
import { steer } from "../gestures.js";
import { button, click, press } from "./commands.js";
import { inspector } from "./inspector.js";
import { ending, overview, scores } from "./overview.js";
import { stintsOf } from "./stories.js";
import { Timeline } from "./timeline.js";

/** @import {Replay} from "./replay.js" */

const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];
const PANEL_EVERY = 120; // milliseconds, while it plays
const PATIENCE = 50; // milliseconds of a still picture that may go to its ground
const FOLLOWED_SCALE = 26; // pixels a unit, at least

/** It sends "change" when its tick, its fighter or whether it plays has been set. */
export class Player extends EventTarget {
  speed = 1;
  isPlaying = false;
  isFollowing = false;
  /** @type {number | null} */
  selected = null;
  /**
   * The selected fighter's.
   * @type {import("./stories.js").Stint[]}
   */
  stints = [];
  /**
   * A tick that the timeline points out.
   * @type {number | null}
   */
  mark = null;
  #parts = {
    scores: el("div", "scores"),
    tools: el("div", "tools"),
    banner: el("div", "banner"),
    panel: el("aside", "panel"),
    buttons: el("div", "buttons"),
    clock: el("span", "clock"),
    speeds: el("select", { "aria-label": "Speed" }, ...SPEEDS.map((it) => el("option", { value: it }, `${it}×`))),
  };
  #isAsked = false;
  #drawnAt = 0;
  #panelAt = Number.NEGATIVE_INFINITY;

  /**
   * @param {HTMLElement} root
   * @param {Replay} replay
   */
  constructor(root, replay, title = replay.head.title) {
    super();
    const { scores, tools, banner, panel, buttons, clock, speeds } = this.#parts;
    const canvas = el("canvas", { role: "img", "aria-label": "The arena" });
    this.root = root;
    this.replay = replay;
    /** The tick, with a fraction while it plays. */
    this.time = replay.first;
    this.frames = replay.frames(this.time);
    this.stage = new Stage(canvas);
    this.stage.art.take(replay.head);
    this.stage.camera.arena = replay.extent;
    this.timeline = new Timeline(this);
    const header = el("header", {}, el("h1", {}, title), el("span", "faint seed", `seed ${replay.head.seed}`), scores);
    const bar = el("footer", {}, buttons, speeds, clock, this.timeline.element);
    root.replaceChildren(el("div", "layout", header, el("div", "arena", canvas, tools, banner), panel, bar));
    root.classList.add("player");
    root.tabIndex = -1;
    root.addEventListener("click", (event) => click(this, event));
    root.addEventListener("keydown", (event) => press(this, event));
    speeds.addEventListener("change", () => this.setSpeed(Number(speeds.value)));
    steer(canvas, this.stage.camera, {
      tap: (x, y, event) => this.#tap(x, y, event.pointerType === "mouse" ? 9 : 20),
      move: (panned) => this.follow(this.isFollowing && !panned, false),
    });
    new ResizeObserver(() => this.touch()).observe(canvas);
    this.setSpeed(1);
  }

  get tick() {
    return Math.floor(this.time);
  }

  /** @param {number} tick The nearest that there is, is shown. It pauses. */
  seek(tick) {
    this.time = clamp(Math.floor(tick) || 0, this.replay.first, this.replay.last);
    this.frames = this.replay.frames(this.time);
    this.isPlaying = false;
    this.#changed();
  }

  /** @param {boolean} isPlaying At the end, it starts again. */
  play(isPlaying) {
    this.time = isPlaying && this.tick >= this.replay.last ? this.replay.first : this.tick;
    this.frames = this.replay.frames(this.time);
    [this.isPlaying, this.#drawnAt] = [isPlaying, performance.now()];
    this.#changed();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = clamp(speed, SPEEDS[0], SPEEDS[SPEEDS.length - 1]);
    this.#parts.speeds.value = String(this.speed);
    this.#changed();
  }

  /** @param {number | null} id */
  select(id) {
    if (id !== this.selected) this.#parts.panel.scrollTop = 0;
    if (id !== this.selected) this.stints = id === null ? [] : stintsOf(this.replay, id);
    this.selected = id;
    this.isFollowing &&= id !== null;
    this.root.classList.toggle("inspecting", id !== null);
    this.#changed();
  }

  /** @param {1 | -1} way */
  selectNext(way) {
    const ids = this.fighters()
      .map(({ id }) => id)
      .sort((a, b) => way * (a - b));
    this.select(ids.find((id) => this.selected !== null && way * (id - this.selected) > 0) ?? ids[0] ?? null);
  }

  /** @param {boolean} isFollowing */
  follow(isFollowing, closer = true) {
    const { camera } = this.stage;
    this.isFollowing = isFollowing && this.selected !== null;
    if (this.isFollowing && closer) camera.scale = Math.max(camera.scale, FOLLOWED_SCALE);
    this.touch();
  }

  /** @param {number[]} pixels */
  pan([right, down]) {
    this.follow(false);
    this.stage.camera.pan(right, down);
  }

  fit() {
    this.follow(false);
    this.stage.camera.fit();
  }

  /** Everyone at the tick shown. In an open world, a place is within its `region`. */
  fighters() {
    return this.replay.frames(this.tick).flatMap(({ fighters: { id, team, x, y, health, rule }, rules }, region) =>
      Array.from(id, (id, row) => ({
        ...{ id, team: team[row], x: x[row], y: y[row], health: health[row], rule: rules[rule[row]] ?? null },
        ...(this.frames.length > 1 && { region }),
      })),
    );
  }

  /** Have it drawn again. */
  touch() {
    this.#panelAt = Number.NEGATIVE_INFINITY;
    this.#ask();
  }

  #changed() {
    this.touch();
    this.dispatchEvent(new Event("change"));
  }

  #ask() {
    if (!this.#isAsked) requestAnimationFrame(() => this.#draw(performance.now()));
    this.#isAsked = true;
  }

  /** @param {number} now */
  #draw(now) {
    const { replay, stage } = this;
    const isIdle = !this.isPlaying && this.#panelAt > 0; // nothing has changed, and only detail is being added
    if (this.isPlaying) {
      this.time += (Math.min(now - this.#drawnAt, 250) / 1000) * replay.head.ticksASecond * this.speed;
      if (this.time < replay.last) this.frames = replay.frames(this.time);
      else [this.time, this.isPlaying, this.frames] = [replay.last, false, replay.frames(replay.last)];
      if (!this.isPlaying) this.#changed();
    }
    [this.#isAsked, this.#drawnAt] = [false, now];
    const place = this.#placeOf(this.selected);
    if (place && this.isFollowing) [stage.camera.x, stage.camera.y] = place;
    const [first, ...rest] = this.frames;
    const neighbours = rest.map((frame) => ({ at: frame.at ?? [0, 0], frame }));
    const isWhole = stage.draw({ ...first, neighbours }, isIdle ? PATIENCE : undefined);
    if (place) this.#ring(place);
    this.timeline.update();
    if (!isIdle && now - this.#panelAt > PANEL_EVERY) this.#write(now);
    if (this.isPlaying || !isWhole) this.#ask();
  }

  /** @param {number} now */
  #write(now) {
    const [{ replay, tick }, parts] = [this, this.#parts];
    const seconds = Math.floor(tick / replay.head.ticksASecond);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const [isAtStart, words] = [!this.isPlaying && tick === replay.first, tick === replay.last && ending(this)];
    this.#panelAt = now;
    fill(parts.scores, scores(this));
    fill(parts.tools, [button(this, "colours"), button(this, "fit")]);
    fill(parts.banner, [words ? el("p", "card", words) : isAtStart && this.selected === null && button(this, "play")]);
    fill(parts.buttons, [button(this, "back"), button(this, "play"), button(this, "on")]);
    fill(
      parts.clock,
      replay.pace > 1 ? [`round ${counted(tick)}`] : [time, el("span", "faint", ` tick ${counted(tick)}`)],
    );
    fill(parts.panel, this.selected === null ? overview(this) : inspector(this, this.selected));
  }

  /** @type {(x: number, y: number, pixels: number) => void} */
  #tap(x, y, pixels) {
    const within = Math.max(0.55, pixels / this.stage.camera.scale);
    const ids = this.frames.map(
      ({ at = [0, 0], fighters }) => fighters.id[rowAt(fighters, x - at[0], y - at[1], within)],
    );
    this.select(ids.find((id) => id !== undefined) ?? null);
  }

  /** @param {number | null} id */
  #placeOf(id) {
    for (const { at = [0, 0], fighters } of id === null ? [] : this.frames) {
      const row = Array.prototype.indexOf.call(fighters.id, id);
      if (row >= 0) return [at[0] + fighters.x[row], at[1] + fighters.y[row]];
    }
  }

  /**
   * Round the selected fighter, with a line to its enemy.
   * @param {number[]} place
   */
  #ring([x, y]) {
    const { context, scale } = this.stage.view();
    const radius = Math.max(0.72, 9 / scale);
    /** @type {(colour: string, pixels: number, path: string, dash?: number[]) => void} */
    const stroke = (colour, pixels, path, dash = []) => {
      Object.assign(context, { strokeStyle: colour, lineWidth: pixels / scale });
      context.setLineDash(dash);
      context.stroke(new Path2D(path));
    };
    /** @type {(x: number, y: number, radius: number) => string} */
    const circle = (x, y, r) => `M${x + r} ${y}a${r} ${r} 0 1 0 ${-2 * r} 0a${r} ${r} 0 1 0 ${2 * r} 0`;
    const found = this.replay.find(this.tick, this.selected ?? -1);
    const enemy =
      found && this.#placeOf(found.track.plain.ids[found.track.column("enemy", found.step)[found.row]] ?? null);
    if (enemy) {
      stroke("#ff8074", 1.5, `M${x} ${y}L${enemy}`, [6 / scale, 4 / scale]);
      stroke("#ff8074", 2, circle(enemy[0], enemy[1], 0.85 * radius));
    }
    stroke("#0d0f1499", 5.5, circle(x, y, radius));
    stroke("#e8ebf0", 2.5, circle(x, y, radius));
  }
}
