// Puts what every server in view has sent into one frame.

import { FIGHTER_COLUMNS } from "../../web/client/frame.js";
import { linesOf } from "./shots.js";

/** @import {Fighters, Frame, Layer} from "../../web/client/frame.js" */
/** @import {Figure} from "./film.js" */
/** @import {Link, Welcome} from "./link.js" */
/** @import {Realm} from "./realm.js" */
/** @typedef {Figure & {link: Link, isMe?: boolean, label?: {name: string, experience: number}}} Actor */

const OWN_SHOT = 1.5; // a shot of the hero's team that began so near it is taken for its own

/**
 * @param {Realm} realm
 * @param {Actor | null} me Where it is predicted to be. It is drawn in place of the figure with its id.
 * @param {number} now
 * @returns {{frame: Frame, actors: Actor[]} | null}
 */
export function compose(realm, me, now) {
  const locations = [...realm.links.values()].flatMap((link) => realm.locations(link));
  const look = locations.find((it) => it.frame)?.frame;
  if (!look || !realm.welcome) return null;
  /** @type {Actor[]} */
  const actors = [];
  /** @type {number[][][]} */
  const [below, above] = [[], []];
  for (const link of realm.links.values()) {
    const shown = link.state === "open" && link.film.at(now);
    if (!shown) continue;
    const [x, y] = realm.centreOf(link.tile);
    /** @type {Map<number, Actor>} */
    const own = new Map();
    for (const [id, it] of shown.figures) {
      const label = link.film.names.get(id);
      if (me && label && it.team === me.team && label.name === me.label?.name && link !== me.link) continue; // mid-crossing
      own.set(id, me?.link === link && me.id === id ? me : { ...it, x: it.x + x, y: it.y + y, link, label });
    }
    actors.push(...[...own.values()].filter((it) => it !== me));
    for (const mark of shown.marks) {
      const wearer = mark.on && own.get(mark.on.id);
      const [left, low] = wearer && mark.on ? [wearer.x - mark.on.x, wearer.y - mark.on.y] : [x, y];
      const start = [mark.x + left, mark.y + low];
      (mark.above ? above : below).push([...start, start[0] + mark.across, start[1] + mark.up, ...mark.rest]);
    }
    const late = me?.link === link ? shown.figures.get(me.id) : undefined;
    for (const shot of shown.shots) {
      const at = [shot.x + x, shot.y + y];
      const from = [shot.x - shot.flown * Math.cos(shot.heading), shot.y - shot.flown * Math.sin(shot.heading)];
      if (me && late && shot.team === me.team && shot.flown < 4 && shot.sort < 4) {
        // It leaves the hero as that is drawn, and soon joins its true course.
        const share = Math.hypot(from[0] - late.x, from[1] - late.y) < OWN_SHOT ? 1 - shot.flown / 4 : 0;
        [at[0], at[1]] = [at[0] + share * (me.x - x - late.x), at[1] + share * (me.y - y - late.y)];
      }
      above.push(...linesOf(shot, at, shown.ahead, realm.art.team(shot.team)));
    }
  }
  if (me) actors.push(me);

  const nobody = columnsOf([], realm.welcome);
  /** @type {(layers: Layer[], fighters?: Fighters) => Frame} */
  const arena = (layers, fighters = nobody) => ({ ...look, tick: 0, layers, fighters, neighbours: [] });
  /** @type {(depth: Layer["depth"], rows: number[][]) => Layer} */
  const lines = (depth, rows) => ({ version: null, depth, shapes: [{ is: "lines", rows: rows.flat() }] });
  const neighbours = locations.map(({ at, layers }) => ({ at, frame: arena(layers.filter(Boolean)) }));
  const cast = arena([lines("below", below), lines("above", above)], columnsOf(actors, realm.welcome));
  return { frame: { ...arena([]), neighbours: [...neighbours, { at: [0, 0], frame: cast }] }, actors };
}

/**
 * On a clock that stands at 0.
 * @type {(actors: Actor[], welcome: Welcome) => Fighters}
 */
function columnsOf(actors, { stats }) {
  const rows = actors.map((it) => {
    const { max_health, reach } = stats[it.kind] ?? stats[0];
    const times = { hurt_at: -it.hurt, died_at: -it.hurt, struck_at: -it.struck, born: -255 };
    const face = { face_x: Math.cos(it.facing), face_y: Math.sin(it.facing) };
    return { ...it, ...times, ...face, health: it.health * max_health, max_health, reach, rule: -1 };
  });
  const columns = FIGHTER_COLUMNS.map((name) => [name, rows.map((row) => Number(row[name]))]);
  return Object.fromEntries(columns);
}
