// Lines, circles, polygons, sprites and text.

import { clamp, css, TAU } from "./paint.js";

/** @import {Lines, Polygon, Sprites, Words} from "../frame.js" */
/** @import {Context, View} from "./paint.js" */

export const LINE_COLUMNS = 13;
const SPRITE_COLUMNS = 5;
const MOST_LABELS = 100;

/** @type {(view: View, lines: Lines) => void} */
export function drawLines(view, { rows }) {
  const { context } = view;
  const pixel = 1 / view.scale;
  for (let at = 0; at < rows.length; at += LINE_COLUMNS) {
    const [x, y, endX, endY] = [rows[at], rows[at + 1], rows[at + 2], rows[at + 3]];
    const radius = Math.max(rows[at + 8], 0.6 * pixel); // never so thin as to vanish
    const inView =
      Math.max(x, endX) + radius > view.left &&
      Math.min(x, endX) - radius < view.right &&
      Math.max(y, endY) + radius > view.bottom &&
      Math.min(y, endY) - radius < view.top;
    if (!inView || !(rows[at + 7] > 0) || !Number.isFinite(x + y + endX + endY + radius)) continue;

    const colour = [255 * rows[at + 4], 255 * rows[at + 5], 255 * rows[at + 6]];
    const [rim, dash, fade, blur] = [rows[at + 9], rows[at + 10], rows[at + 11], clamp(rows[at + 12])];
    const isRound = x === endX && y === endY;
    /** @type {string | CanvasGradient} */
    let paint = css(colour);
    if (isRound && blur && radius > 2 * pixel) {
      paint = context.createRadialGradient(x, y, radius * (1 - blur), x, y, radius);
      paint.addColorStop(0, css(colour));
      paint.addColorStop(1, css(colour, 0));
    } else if (!isRound && fade) {
      paint = context.createLinearGradient(x, y, endX, endY);
      paint.addColorStop(0, css(colour, clamp(1 - fade)));
      paint.addColorStop(1, css(colour));
    }
    context.globalAlpha = clamp(rows[at + 7]);
    context.beginPath();
    if (rim > 0) {
      const thick = Math.min(Math.max(rim, pixel), radius);
      const side = Math.atan2(endY - y, endX - x) + TAU / 4;
      context.arc(x, y, radius - thick / 2, side, side + TAU / 2);
      context.arc(endX, endY, radius - thick / 2, side + TAU / 2, side + TAU);
      context.closePath();
      stroke(context, paint, thick, dash);
    } else if (isRound) {
      context.arc(x, y, radius, 0, TAU);
      context.fillStyle = paint;
      context.fill();
    } else {
      context.moveTo(x, y);
      context.lineTo(endX, endY);
      stroke(context, paint, 2 * radius * (1 - blur / 2), dash);
    }
  }
  context.globalAlpha = 1;
}

/** @type {(context: Context, paint: string | CanvasGradient, width: number, dash: number) => void} */
function stroke(context, paint, width, dash) {
  context.strokeStyle = paint;
  context.lineWidth = width;
  context.lineCap = dash > 0 ? "butt" : "round";
  if (dash > 0) context.setLineDash([0.6 * dash, 0.4 * dash]);
  context.stroke();
  if (dash > 0) context.setLineDash([]);
}

/** @type {(view: View, polygon: Polygon) => void} */
export function drawPolygon({ context }, { corners, colour, opacity }) {
  context.beginPath();
  for (let at = 0; at < corners.length; at += 2) context.lineTo(corners[at], corners[at + 1]);
  context.fillStyle = css(colour, clamp(opacity));
  context.fill();
}

/** @type {(view: View, sprites: Sprites, image: HTMLImageElement) => void} */
export function drawSprites({ context }, { rows, crisp }, image) {
  const placing = context.getTransform();
  for (let at = 0; at < rows.length; at += SPRITE_COLUMNS) {
    const [width, height] = [rows[at + 2], (rows[at + 2] * image.height) / image.width];
    context.translate(rows[at], rows[at + 1]);
    context.rotate(rows[at + 3]);
    context.scale(1, -1);
    context.globalAlpha = clamp(rows[at + 4]);
    context.imageSmoothingEnabled = !crisp || width * placing.a < 1.5 * image.width;
    context.drawImage(image, -width / 2, -height / 2, width, height);
    context.setTransform(placing);
  }
  context.imageSmoothingEnabled = true;
  context.globalAlpha = 1;
}

/**
 * Those that would run into an earlier one are left out.
 * @type {(view: View, labels: Words[]) => void}
 */
export function drawWords(view, labels) {
  const { context, density } = view;
  const placing = context.getTransform();
  /** @type {number[][]} */
  const taken = [];
  context.setTransform(density, 0, 0, density, 0, 0);
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  context.strokeStyle = "rgba(13,15,20,0.65)";
  for (const { words, at, colour, size } of labels) {
    const [x, y] = [(placing.a * at[0] + placing.e) / density, (placing.d * at[1] + placing.f) / density];
    context.font = `${size}pt system-ui, sans-serif`;
    const reach = context.measureText(words).width / 2 + 2;
    if (x < -reach || x * density > context.canvas.width + reach * density) continue;
    if (y < -40 || y * density > context.canvas.height + 40 * density) continue;
    if (taken.some((it) => Math.abs(it[0] - x) < reach + it[2] && Math.abs(it[1] - y) < 1.3 * size)) continue;
    context.fillStyle = css(colour);
    context.strokeText(words, x, y);
    context.fillText(words, x, y);
    if (taken.push([x, y, reach]) === MOST_LABELS) break;
  }
  context.setTransform(placing);
}
