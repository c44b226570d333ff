// One fighter, painted from the ground up in its own frame: x ahead, and y to its left.

import { blend, css, lit, TAU } from "./paint.js";

/** @import {Colour, Context} from "./paint.js" */

/**
 * @typedef {object} Pose
 * @property {number} kit A place in Python's `SHAPES`.
 * @property {number} helmet Which one a plain figure wears.
 * @property {number} span Its weapon's length, or 0 for a staff.
 * @property {Colour} cloth
 * @property {number} fallen From 0 to 1, as are the next three.
 * @property {number} swing
 * @property {number} glow
 * @property {number} distant How much its helmet takes on its team's colour.
 * @property {number} stride From -1 to 1.
 */

export const [PLAIN, SOLDIER, ARCHER, MEDIC, GRENADIER, BRUTE, CAVALRY] = [0, 1, 2, 3, 4, 5, 6];
const [LINE, WOOD, STEEL, SALVE] = [
  [14, 15, 20],
  [158, 110, 61],
  [219, 230, 242],
  [38, 191, 102],
];
const WHITE = [255, 255, 255];
const KIT_HELMETS = [STEEL, STEEL, [77, 148, 77], WHITE, [77, 79, 92], [128, 92, 66], [242, 209, 115]];
export const HELMETS = [STEEL, [250, 204, 77], [56, 59, 71], [115, 217, 140], [184, 115, 235], [168, 107, 66]];

/** Each shape is filled, and with `outlined` it has a dark edge. */
class Brush {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    Object.assign(context, { lineCap: "round", lineJoin: "round" });
  }

  /** @type {(colour: Colour, x: number, y: number, radius: number, outlined?: boolean) => void} */
  disc(colour, x, y, radius, outlined = false) {
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, TAU);
    this.#fill(colour, outlined);
  }

  /** @type {(colour: Colour, x: number, y: number, halfX: number, halfY: number, outlined?: boolean) => void} */
  box(colour, x, y, halfX, halfY, outlined = false) {
    this.context.beginPath();
    this.context.rect(x - halfX, y - halfY, 2 * halfX, 2 * halfY);
    this.#fill(colour, outlined);
  }

  /** @type {(colour: Colour, x: number, y: number, arm: number) => void} */
  plus(colour, x, y, arm) {
    this.box(colour, x, y, arm, 0.36 * arm);
    this.box(colour, x, y, 0.36 * arm, arm);
  }

  /** @type {(colour: Colour, path: string, outlined?: boolean) => void} */
  shape(colour, path, outlined = false) {
    if (outlined) this.line(LINE, path, 0.025);
    this.context.fillStyle = css(colour);
    this.context.fill(new Path2D(path));
  }

  /** @type {(colour: Colour, path: string, radius: number, outlined?: boolean) => void} */
  line(colour, path, radius, outlined = false) {
    if (outlined) this.line(LINE, path, radius + 0.025);
    Object.assign(this.context, { strokeStyle: css(colour), lineWidth: 2 * radius });
    this.context.stroke(new Path2D(path));
  }

  /** @type {(colour: Colour, outlined: boolean) => void} */
  #fill(colour, outlined) {
    Object.assign(this.context, { fillStyle: css(colour), strokeStyle: css(LINE), lineWidth: 0.05 });
    if (outlined) this.context.stroke();
    this.context.fill();
  }
}

/** @type {(context: Context, pose: Pose) => void} */
export function paintFigure(context, pose) {
  const brush = new Brush(context);
  const { kit, cloth, fallen, stride } = pose;
  const shadow = context.createRadialGradient(0, 0, 0.2, 0, 0, 0.42 + 0.12 * fallen);
  shadow.addColorStop(0, css([60 * fallen, 5, 5], 0.5));
  shadow.addColorStop(1, css([60 * fallen, 5, 5], 0));
  context.fillStyle = shadow;
  context.fillRect(-1, -1, 2, 2);

  if (kit === CAVALRY) paintHorse(brush, pose);
  for (const side of [-1, 1]) {
    const [x, long] = [0.2 * stride * side + 0.02 + 0.26 * fallen, 0.06 + 0.14 * fallen];
    brush.line([43, 33, 28], `M${x - long} ${(kit === CAVALRY ? 0.24 : 0.12) * side}h${2 * long}`, 0.075);
  }
  const [handX, handY, angle] = handOf(pose);
  context.save();
  context.translate(handX, handY);
  context.rotate(angle);
  paintWeapon(brush, pose);
  context.restore();

  brush.disc(cloth, handX, handY, 0.065, true);
  const [long, wide] = [0.1 * fallen, 0.15 - 0.11 * fallen];
  const bulk = kit === CAVALRY ? 0.15 : 0.195;
  brush.line(cloth, `M${-0.03 - 0.05 * fallen - long} ${-wide}h${2 * long}v${2 * wide}h${-2 * long}z`, bulk, true);
  paintGear(brush, pose);

  const head = 0.02 - 0.42 * fallen;
  const helmet = kit === PLAIN ? HELMETS[pose.helmet] : KIT_HELMETS[kit];
  const metal = blend(lit(helmet, 1 - 0.55 * fallen), cloth, pose.distant);
  if (kit === BRUTE) brush.line([242, 230, 199], `M${head + 0.2} -0.19a0.19 0.19 0 1 0 0 0.38`, 0.025, true);
  brush.disc(lit(metal, 0.85), head, 0, 0.135, true);
  brush.disc(metal, head - 0.01, 0.02, 0.1);
  const face = `M${head + 0.085} -0.105a0.135 0.135 0 0 1 0 0.21z`;
  brush.shape(lit([237, 189, 148], 1 - 0.5 * fallen), face);
  if (kit === MEDIC) brush.plus(SALVE, head - 0.02, 0, 0.09);
  else if ([PLAIN, SOLDIER, CAVALRY].includes(kit)) brush.box(lit(cloth, 0.8), head - 0.025, 0, 0.11, 0.025);
}

/**
 * A few pixels across, only the outline can tell kinds apart.
 * @type {(context: Context, pose: Pose) => void}
 */
export function paintSketch(context, pose) {
  const brush = new Brush(context);
  const { kit, cloth, fallen } = pose;
  const [x, y, angle] = handOf(pose);
  if (kit !== MEDIC && kit !== GRENADIER && fallen < 1) {
    const span = pose.span || 0.42;
    brush.line(STEEL, `M${x} ${y}l${span * Math.cos(angle)} ${span * Math.sin(angle)}`, 0.025 + 0.05 * pose.glow);
  }
  if (kit === SOLDIER) brush.box(cloth, 0, 0, 0.26, 0.3, true);
  else if (kit === ARCHER) brush.shape(cloth, "M0.44 0L-0.24 0.4V-0.4z", true);
  else if (kit === CAVALRY)
    brush.shape(cloth, "M-0.36 0.27a0.27 0.27 0 0 1 0 -0.54L0.5 -0.13a0.13 0.13 0 0 1 0 0.26z", true);
  else if (kit === MEDIC) brush.plus(cloth, 0, 0, 0.37);
  else if (kit === GRENADIER) brush.line(cloth, "M0.23 0a0.23 0.23 0 1 0 0 0.01", 0.11);
  else brush.disc(cloth, 0, 0, 0.31, true);
}

/**
 * Where the weapon is held, and its angle.
 * @type {(pose: Pose) => number[]}
 */
function handOf({ kit, swing, fallen, span }) {
  if (kit === SOLDIER || kit === CAVALRY) return [0.12 + 0.3 * swing, -0.29 - 0.16 * fallen, 0.12 - 0.7 * fallen];
  if (kit === ARCHER) return [0.3, -0.3 * fallen, -0.3 * swing - 0.7 * fallen];
  const angle = 0.16 + (span ? 0.6 * swing : 0) - 0.7 * fallen;
  return [0.17 + 0.16 * swing - 0.1 * fallen, -0.29 + 0.17 * swing - 0.16 * fallen, angle];
}

/**
 * In the weapon's frame: x from the hand to the tip.
 * @type {(brush: Brush, pose: Pose) => void}
 */
function paintWeapon(brush, { kit, fallen, glow, span, cloth }) {
  const dull = 1 - 0.55 * fallen;
  const [wood, steel] = [lit(WOOD, dull), lit(STEEL, dull)];
  if (kit === SOLDIER || kit === CAVALRY) {
    const tip = kit === SOLDIER ? 0.68 : 0.95;
    brush.line(wood, `M-0.3 0H${tip - 0.2}`, 0.028);
    brush.shape(steel, `M${tip} 0l-0.19 0.07l-0.08 -0.07l0.08 -0.07z`);
  } else if (kit === ARCHER) {
    brush.line(lit(steel, 0.8), `M-0.1 -0.42L${-0.1 - 0.2 * (1 - glow) * (1 - fallen)} 0L-0.1 0.42`, 0.008);
    brush.line(lit([217, 158, 77], dull), "M-0.11 -0.42Q0.39 0 -0.11 0.42", 0.032, true);
    if (!glow && !fallen) brush.box(STEEL, 0, 0, 0.32, 0.016);
  } else if (kit === MEDIC) {
    brush.box(steel, 0.12, 0, 0.13, 0.13, true);
    brush.plus(lit(SALVE, dull), 0.12, 0, 0.095);
  } else if (kit === GRENADIER) {
    if (glow || fallen) return;
    brush.disc([191, 191, 191], 0.15, 0, 0.155);
    brush.disc([20, 20, 20], 0.15, 0, 0.125);
    brush.disc([255, 204, 64], 0.31, 0.03, 0.06);
  } else if (kit === BRUTE) {
    brush.line(wood, "M-0.1 0H0.4", 0.035);
    brush.box(lit([158, 166, 179], dull), 0.39, 0, 0.09, 0.15, true);
  } else if (span) {
    brush.context.globalAlpha = 0.45 * glow;
    brush.shape([255, 247, 224], `M${span} 0A${span} ${span} 0 0 0 ${0.4 * span} ${-0.9 * span}L${0.6 * span} 0z`);
    brush.context.globalAlpha = 1;
    brush.shape(steel, `M0 -0.036H${span - 0.09}L${span} 0L${span - 0.09} 0.036H0z`);
    brush.box(lit([217, 173, 77], dull), 0.07, 0, 0.02, 0.085);
  } else {
    brush.line(wood, "M-0.2 0H0.4", 0.03);
    brush.disc(blend(cloth, WHITE, (0.55 + 0.45 * glow) * (1 - fallen)), 0.42, 0, 0.085 + 0.1 * glow);
  }
}

/** @type {(brush: Brush, pose: Pose) => void} */
function paintHorse(brush, { stride, fallen, cloth }) {
  const [coat, mane] = [lit([140, 92, 54], 1 - 0.55 * fallen), [36, 26, 20]];
  for (const side of [-1, 1]) {
    for (const end of [-0.44, 0.28]) brush.disc(mane, end + 0.16 * stride * side, 0.17 * side, 0.06);
    brush.disc(coat, 0.52, 0.1 * side, 0.035, true);
  }
  brush.line(mane, `M-0.55 0L-0.8 ${-0.08 * stride}`, 0.04);
  brush.line(coat, "M0.25 0H0.76", 0.085, true);
  brush.line(coat, "M-0.4 0H0.2", 0.2, true);
  brush.line(mane, "M0.2 0H0.58", 0.03);
  brush.box(lit(cloth, 0.75), -0.13, 0, 0.25, 0.22, true);
}

/**
 * On the left arm or the back.
 * @type {(brush: Brush, pose: Pose) => void}
 */
function paintGear(brush, { kit, fallen, cloth }) {
  const dull = 1 - 0.55 * fallen;
  const pale = lit(blend(cloth, WHITE, 0.4), dull);
  const [x, y] = [0.19 - 0.25 * fallen, 0.22 + 0.2 * fallen];
  if (kit === PLAIN) {
    brush.disc(pale, x, y, 0.135, true);
    brush.disc(lit(cloth, 0.85), x, y, 0.095);
  } else if (kit === SOLDIER) {
    const shield = `M${x + 0.02} ${y - 0.3}q0.1 0.2 0 0.4`;
    brush.line(pale, shield, 0.07, true);
    brush.line(lit(cloth, 0.85), shield, 0.035);
  } else if (kit === ARCHER) {
    brush.line(lit(WOOD, 0.7 * dull), "M-0.31 0.17L-0.2 -0.2", 0.05, true);
    brush.line(lit(STEEL, dull), "M-0.21 -0.17L-0.2 -0.2", 0.05);
  } else if (kit === GRENADIER || kit === BRUTE) {
    for (const side of [-1, 1]) {
      if (kit === GRENADIER) brush.disc(lit([110, 110, 110], dull), -0.27, 0.105 * side, 0.105, true);
      else brush.disc(lit(cloth, 0.6), -0.03, 0.27 * side, 0.115, true);
      if (kit === BRUTE) brush.disc(lit(STEEL, dull), -0.03, 0.27 * side, 0.035);
    }
  }
}
