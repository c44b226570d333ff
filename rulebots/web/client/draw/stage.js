// Draws frames on a canvas, through a camera.

import { Camera } from "../camera.js";
import { Art } from "./art.js";
import { FighterPen } from "./fighters.js";
import { GroundPen } from "./ground.js";
import { drawLines, drawPolygon, drawSprites, drawWords } from "./shapes.js";
import { TilePen } from "./tiles.js";

/** @import {Frame, Words} from "../frame.js" */
/** @import {Context, View} from "./paint.js" */

const NIGHT = "#0d0f14";

export class Stage {
  camera = new Camera();
  art = new Art();
  /** Whether fighters wear their rule's colour in place of their team's. */
  byRule = false;
  #fighters = new FighterPen(this.art);
  #ground = new GroundPen();
  #tiles = new TilePen();
  #isWhole = true;

  /** @param {HTMLCanvasElement} canvas CSS gives it its size. */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {Context} */ (canvas.getContext("2d", { alpha: false }));
  }

  /**
   * @param {Frame} frame Its neighbours are drawn too.
   * @param {number} patience Milliseconds that may go to painting new ground.
   * @returns {boolean} Whether it is complete. If not, drawing it again will add detail.
   */
  draw(frame, patience = 12) {
    const { canvas, context, camera } = this;
    [camera.width, camera.height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * density()));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.resetTransform();
    context.fillStyle = NIGHT;
    context.fillRect(0, 0, width, height);

    this.#isWhole = !this.art.loading;
    const deadline = performance.now() + patience;
    const arenas = [{ at: frame.at ?? [0, 0], frame }, ...frame.neighbours];
    for (const depth of ["ground", "below", "above"]) {
      for (const { at, frame } of depth === "above" ? arenas : [])
        this.#fighters.draw(this.view(at), frame, this.byRule);
      for (const { at, frame } of arenas) this.#layers(at, frame, depth, deadline);
    }
    return this.#isWhole;
  }

  /**
   * Set the context to an arena's units. After `draw`, this is how to draw more with the pens of shapes.js.
   * @param {number[]} centre Of that arena.
   * @returns {View}
   */
  view([x, y] = [0, 0]) {
    const { camera, context } = this;
    const [scale, dense] = [camera.scale, density()];
    const [across, down] = camera.toPixels(x, y);
    context.setTransform(scale * dense, 0, 0, -scale * dense, across * dense, down * dense);
    const [left, top] = [-across / scale, down / scale];
    const [right, bottom] = [left + camera.width / scale, top - camera.height / scale];
    return { context, scale, density: dense, left, right, bottom, top };
  }

  /** @type {(at: number[], frame: Frame, depth: string, deadline: number) => void} */
  #layers(at, frame, depth, deadline) {
    const view = this.view(at);
    /** @type {Words[]} */
    const labels = [];
    const shapes = frame.layers.flatMap((layer) => (layer.depth === depth ? layer.shapes : []));
    let grids = 0;
    for (const shape of shapes) {
      const image = "picture" in shape && this.art.picture(shape.picture);
      if (shape.is === "lines") drawLines(view, shape);
      else if (shape.is === "polygon") drawPolygon(view, shape);
      else if (shape.is === "text") labels.push(shape);
      else if (shape.is === "ground") this.#isWhole = this.#ground.draw(view, shape, deadline) && this.#isWhole;
      else if (image && shape.is === "sprites") drawSprites(view, shape, image);
      else if (image && shape.is === "tiles") this.#tiles.draw(view, shape, image, `${at} ${depth} ${grids++}`);
    }
    if (labels.length) drawWords(view, labels);
  }
}

const density = () => Math.min(window.devicePixelRatio, 2);
