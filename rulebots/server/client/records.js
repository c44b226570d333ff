// Reads what records.py writes. Places come out as the server has them, in units.

import { TAU } from "../../web/client/draw/paint.js";

const GRAIN = 256;

/**
 * @template Thing
 * @param {number} size
 * @param {(cells: DataView, at: number, x: number, y: number) => Thing} read
 * @returns {(bytes: Uint8Array, from: number[]) => Thing[]}
 */
const reader = (size, read) => (bytes, from) => {
  const cells = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  return Array.from({ length: bytes.length / size }, (_, row) => {
    const [x, y] = [0, 1].map((axis) => from[axis] + cells.getInt16(row * size + 2 * axis, true) / GRAIN);
    return read(cells, row * size + 4, x, y);
  });
};

/** @typedef {ReturnType<typeof readFighters>[number]} Fighter `hurt` and `struck` are ticks ago. */
export const readFighters = reader(14, (cells, at, x, y) => ({
  x,
  y,
  id: cells.getUint32(at, true),
  team: cells.getInt8(at + 4),
  kind: cells.getUint8(at + 5),
  facing: (cells.getUint8(at + 6) * TAU) / 256,
  health: cells.getUint8(at + 7) / 255,
  hurt: cells.getUint8(at + 8),
  struck: cells.getUint8(at + 9),
}));

/** @typedef {ReturnType<typeof readShots>[number]} Shot `step` is how far it flies in a tick. */
export const readShots = reader(14, (cells, at, x, y) => ({
  x,
  y,
  heading: (cells.getUint16(at, true) * TAU) / 65536,
  flown: cells.getUint16(at + 2, true) / GRAIN,
  range: cells.getUint16(at + 4, true) / GRAIN,
  team: cells.getInt8(at + 6),
  sort: cells.getUint8(at + 7),
  step: cells.getUint8(at + 8) / 240,
  spread: cells.getUint8(at + 9) / 16,
}));

/** @typedef {ReturnType<typeof readMarks>[number]} Mark `rest` is a row of a `Line`, after its two ends. */
export const readMarks = reader(19, (cells, at, x, y) => ({
  x,
  y,
  across: cells.getInt16(at, true) / GRAIN,
  up: cells.getInt16(at + 2, true) / GRAIN,
  rest: [
    ...[6, 7, 8, 9].map((cell) => cells.getUint8(at + cell) / 255),
    cells.getInt16(at + 4, true) / GRAIN,
    ...[10, 11, 12, 13].map((cell) => cells.getUint8(at + cell) / 100),
  ],
  above: cells.getUint8(at + 14) > 0,
}));
