// What is drawn over the world: the servers' edges, players' names, and the aim.

import { blend } from "../../web/client/draw/paint.js";
import { drawLines, drawPolygon, drawWords } from "../../web/client/draw/shapes.js";
import { line } from "./shots.js";

/** @import {View} from "../../web/client/draw/paint.js" */
/** @import {Words} from "../../web/client/frame.js" */
/** @import {Actor} from "./picture.js" */
/** @import {Realm} from "./realm.js" */

const INK = [232, 235, 240];
const NIGHT = [13, 15, 20];
const ALARM = [255, 128, 116];
const ACCENT = [110, 226, 170];
const NOTICE = [255, 214, 110];

/** @type {(view: View, rows: number[][]) => void} */
const draw = (view, rows) => drawLines(view, { is: "lines", rows: rows.flat() });
/** @type {(words: string, at: number[], colour: readonly number[], size: number) => Words} */
const text = (words, at, colour, size) => ({ is: "text", words, at, colour, size });

/**
 * A server that is down is in the dark, behind a red line.
 * @type {(view: View, realm: Realm) => void}
 */
export function drawEdges(view, realm) {
  for (const link of realm.links.values()) {
    const [[x, y], half, isShut] = [realm.centreOf(link.tile), realm.span / 2, link.state === "lost"];
    const [left, right, bottom, top] = [x - half, x + half, y - half, y + half];
    const corners = [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ];
    const sides = corners.map((corner, place) => [corner, corners[(place + 1) % 4]]);
    if (!isShut) {
      draw(view, [line(corners[0], corners[1], 0.03, INK, 0.22, { dash: 0.9 })]);
      draw(view, [line(corners[0], corners[3], 0.03, INK, 0.22, { dash: 0.9 })]);
      continue;
    }
    drawPolygon(view, { is: "polygon", corners: corners.flat(), colour: NIGHT, opacity: 0.72 });
    draw(
      view,
      sides.map(([from, to]) => line(from, to, 0.07, ALARM, 0.9, { dash: 0.7 })),
    );
    const middle = [
      (Math.max(left, view.left) + Math.min(right, view.right)) / 2,
      (Math.max(bottom, view.bottom) + Math.min(top, view.top)) / 2 + 1.6,
    ];
    drawWords(view, [text(`Server ${link.server.id} is down`, middle, ALARM, 12)]);
  }
}

/** @type {(view: View, realm: Realm, actors: Actor[], asked: Actor | undefined) => void} */
export function drawLabels(view, realm, actors, asked) {
  const players = actors.filter((it) => it.health > 0).reverse(); // the hero first, so that nobody crowds it out
  const labels = players.flatMap(({ label, x, y, team }) => {
    const words = label && `${label.name}${label.experience ? ` · ${label.experience} xp` : ""}`;
    return words ? [text(words, [x, y + 0.85 + 9 / view.scale], blend(realm.art.team(team), INK, 0.55), 10)] : [];
  });
  drawWords(view, labels);
  if (asked) draw(view, [line([asked.x, asked.y], [asked.x, asked.y], 0.75, INK, 0.9, { rim: 2 / view.scale })]);
}

/**
 * The dot is the pointer, and the cross is where a shot would go.
 * @type {(view: View, me: Actor, aim: number[], miss: number, reach: number) => void}
 */
export function drawAim(view, me, aim, miss, reach) {
  const [pixel, far, angle] = [1 / view.scale, Math.hypot(...aim), Math.atan2(aim[1], aim[0]) + miss];
  const [pointer, x, y] = [[me.x + aim[0], me.y + aim[1]], me.x + far * Math.cos(angle), me.y + far * Math.sin(angle)];
  const colour = far > 1.5 * reach ? INK : Math.abs(miss) > 0.01 ? NOTICE : ACCENT;
  const rows = [NIGHT, colour].flatMap((ink) => {
    const radius = (ink === NIGHT ? 2.2 : 1.1) * pixel;
    const arms = [0, 1, 2, 3].map((quarter) => {
      const [across, up] = [Math.cos, Math.sin].map((wave) => wave((quarter * Math.PI) / 2) * pixel);
      return line([x + 6 * across, y + 6 * up], [x + 13 * across, y + 13 * up], radius, ink);
    });
    return [...arms, line(pointer, pointer, radius + 0.6 * pixel, ink)];
  });
  draw(view, rows);
}
