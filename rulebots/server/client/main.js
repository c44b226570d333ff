// The page: it plays a hero, or watches.

import { el, fill } from "../../web/client/dom.js";
import { Stage } from "../../web/client/draw/stage.js";
import { steer } from "../../web/client/gestures.js";
import { factsView, rulesView } from "../../web/client/why.js";
import { Atlas } from "./atlas.js";
import { Controls, isTyping } from "./controls.js";
import { Hero, newPapers } from "./hero.js";
import { part, showHud } from "./hud.js";
import { drawAim, drawEdges, drawLabels } from "./overlay.js";
import { compose } from "./picture.js";
import { Realm } from "./realm.js";

/** @import {Papers} from "./hero.js" */
/** @import {Link} from "./link.js" */
/** @import {Actor} from "./picture.js" */

const PAN = 0.9; // pixels a millisecond, by a watcher's keys
const CLOSEST = 120; // pixels a unit

const [config, status] = await Promise.all(["config", "status"].map(async (path) => (await fetch(path)).json()));
const shelf = `rulebots hero ${config.seed} ${config.servers.length} ${config.locations} ${location.pathname}`;
const stage = new Stage(/** @type {HTMLCanvasElement} */ (part("world")));
const { camera, canvas } = stage;
const realm = new Realm(config.servers, stage.art, hear);
const controls = new Controls(canvas, () => hero?.steer(wish(), performance.now()));
/** @type {Hero | null} */
let hero = null;
/** @type {Atlas | undefined} */
let atlas;
/** @type {Actor[]} */
let actors = [];
/** @type {{link: Link, id: number} | null} */
let asked = null;
let drawnAt = 0;

/** @returns {Papers | null} */
const papers = () => JSON.parse(localStorage.getItem(shelf) ?? "null");
const keep = (/** @type {Papers} */ them) => localStorage.setItem(shelf, JSON.stringify(them));
const here = () =>
  hero?.link ?? realm.link(realm.welcome ? realm.tileAt([camera.x, camera.y]) : realm.tileOf(status.id));

function play() {
  const own = papers();
  part("gate").hidden = Boolean(own);
  if (!own) return part("name").focus();
  const { server, tile } = here();
  history.replaceState(null, "", location.pathname);
  hero = new Hero(realm, own, server.id === own.server ? tile : realm.tileOf(own.server), keep);
}

function watch() {
  hero?.link.connect();
  [hero, part("gate").hidden, location.hash] = [null, true, "watch"];
}

function wish() {
  const [x, y] = controls.pointer ? camera.toWorld(controls.pointer[0], controls.pointer[1]) : [camera.x, camera.y];
  return { move: controls.move, aim: [x - camera.x, y - camera.y], hold: controls.hold };
}

/** @param {Actor | undefined} actor */
function ask(actor) {
  asked?.link.send({ type: "why", id: null });
  asked = actor ? { link: actor.link, id: actor.id } : null;
  asked?.link.send({ type: "why", id: asked.id });
  part("why").hidden = true;
}

/** @type {(link: Link, message: any) => void} */
function hear(link, message) {
  if (message.type === "welcome" && !atlas) {
    document.title = part("title").textContent = message.title;
    [camera.x, camera.y] = realm.centreOf(link.tile);
    atlas = new Atlas(part("atlas"), realm, message, (place) => {
      if (!hero) [camera.x, camera.y] = place;
    });
  }
  if (link === asked?.link && message.type === "why" && message.id === asked.id) {
    const { kind, id, rules, facts } = message;
    part("why").hidden = !rules;
    if (rules) fill(part("reason"), [el("h2", {}, `${kind} ${id}`), rulesView(rules), ...factsView(facts)]);
  }
  hero?.hear(link, message);
  if (hero?.state === "refused" && hero.trouble.startsWith("join.name: ")) {
    part("refusal").textContent = `A name ${hero.trouble.replace("join.name: ", "")}.`;
    localStorage.removeItem(shelf);
    hero = null;
    play();
  }
}

/**
 * The hero as it is predicted to be.
 * @type {(now: number) => Actor | null}
 */
function myself(now) {
  const place = hero?.state !== "replaced" && hero?.place(now);
  if (!hero || !place) return null;
  [camera.x, camera.y] = place;
  const { fighter, card, link } = hero;
  if (!fighter || !card) return null;
  const { move, aim } = wish();
  const facing = controls.pointer && fighter.health ? Math.atan2(aim[1], aim[0]) + hero.miss : fighter.facing;
  const walking = move.some(Boolean);
  return { ...fighter, x: place[0], y: place[1], facing, walking, opacity: 1, link, isMe: true, label: card };
}

function draw() {
  requestAnimationFrame(draw);
  const now = performance.now();
  const [[right, up], passed] = [controls.move, Math.min(now - drawnAt, 100)];
  drawnAt = now;
  if (!hero) camera.pan(right * PAN * passed, -up * PAN * passed);
  hero?.steer(wish(), now);
  const me = myself(now);
  if (realm.welcome) {
    const widest = Math.max(canvas.clientWidth, canvas.clientHeight) / (2 * realm.welcome.view - 3);
    [camera.width, camera.height] = [canvas.clientWidth, canvas.clientHeight];
    camera.scale = Math.max(Math.min(camera.scale, CLOSEST), widest);
  }
  const eye = [camera.x, camera.y];
  realm.look(eye, [camera.width / 2 / camera.scale, camera.height / 2 / camera.scale], hero?.link);
  const picture = compose(realm, me, now);
  actors = picture?.actors ?? [];
  if (picture) {
    stage.draw(picture.frame);
    const view = stage.view();
    drawEdges(view, realm);
    const ringed = actors.find((it) => it.link === asked?.link && it.id === asked.id);
    drawLabels(view, realm, actors, ringed);
    if (me?.health && hero?.card && controls.pointer) drawAim(view, me, wish().aim, hero.miss, hero.card.reach);
  }
  atlas?.show(eye);
  showHud(hero, here());
}

camera.leashed = false;
steer(canvas, camera, {
  tap(x, y, event) {
    if (hero && !event.shiftKey) return;
    const far = (/** @type {Actor} */ it) => Math.hypot(it.x - x, it.y - y);
    ask(actors.filter((it) => far(it) < 1.2).sort((a, b) => far(a) - far(b))[0]);
  },
});
part("gate").onsubmit = (event) => {
  event.preventDefault();
  keep(newPapers(/** @type {HTMLInputElement} */ (part("name")).value, here().server.id));
  play();
};
part("watch").onclick = watch;
part("mode").onclick = () => (hero ? watch() : play());
part("dismiss").onclick = () => ask(undefined);
part("act").onclick = () => (hero?.state === "playing" ? hero.link.send({ type: "rise" }) : play());
addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && target.blur()); // or Space presses it
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !part("notice").hidden) part("act").click();
  if (isTyping(event) || event.repeat) return;
  if (event.key.toLowerCase() === "m") atlas?.toggle();
  if (event.key === "Escape") ask(undefined);
});

/** For tests and for the curious. Places are those that are drawn. */
const state = () => ({ server: here().server.id, state: hero?.state ?? "watching", crossings: hero?.crossings });
const fighters = () =>
  actors.map(({ id, team, x, y, health, label, isMe }) => ({ id, team, x, y, health, name: label?.name, me: !!isMe }));
Object.assign(window, { rulebots: { state, fighters, toPixels: camera.toPixels.bind(camera) } });

if (location.hash !== "#watch") play();
draw();
