// Keeps the page's cards and dialogs in step with the game.

import { controlsCard, heroCard } from "./cards.js";

/** @import {Hero} from "./hero.js" */
/** @import {Link} from "./link.js" */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Map<string, unknown>} */
const shown = new Map();

/**
 * Fill a part of the page, unless it shows that already. With no content, it is hidden.
 * @type {(id: string, key: unknown, content?: () => (Node | string)[]) => void}
 */
function show(id, key, content = () => [`${key}`]) {
  if (shown.has(id) && shown.get(id) === key) return;
  shown.set(id, key);
  part(id).hidden = !key;
  if (key) part(id).replaceChildren(...content());
}

/**
 * @param {Hero | null} hero
 * @param {Link} link That of the server in the middle of the view.
 */
export function showHud(hero, link) {
  const atGate = !part("gate").hidden;
  const card = hero?.card?.health && hero.state !== "replaced" ? hero.card : undefined;
  document.body.className = card ? "playing" : hero || atGate ? "" : "watching";
  show("where", `${link.server.biome} · server ${link.server.id}`);
  show("connection", connection(hero, link));
  part("lamp").className =
    link.state === "lost" ? "lost" : link.state === "open" && hero?.state !== "joining" ? "good" : "";
  show("mode", atGate ? "" : hero ? "Watch" : "Play");
  show("hero", card, () => (card ? heroCard(card) : []));
  show("controls", card ? `${card.shoots} ${card.deeds}` : !hero && !atGate, () => controlsCard(card));

  const [heading, words, act] = notice(hero) ?? [];
  const isNew = part("notice").hidden && heading;
  part("notice").hidden = !heading;
  for (const [id, text] of Object.entries({ heading, words, act })) show(id, text);
  if (isNew && hero?.state === "replaced") part("act").focus();
  const hurt = card && hero?.fighter ? Math.max(1 - hero.fighter.hurt / 25, 0.7 - 2 * hero.fighter.health, 0) : 0;
  part("wound").style.opacity = hurt.toFixed(2);
}

/** @type {(hero: Hero | null, link: Link) => string} */
function connection(hero, { state }) {
  if (state === "lost") return hero?.trouble ? `Waiting: ${hero.trouble}` : "Connection lost. Trying again";
  if (state === "connecting") return "Connecting";
  if (hero?.state === "joining") return "Crossing";
  return hero?.state === "playing" ? `Connected · ${5 * Math.round(hero.prediction.roundTrip / 5)} ms` : "Watching";
}

/** @type {(hero: Hero | null) => string[] | undefined} */
function notice(hero) {
  if (hero?.state === "replaced") return ["Playing elsewhere", "Another tab has taken your hero over.", "Play here"];
  if (hero?.state === "refused") return ["The server said no", hero.trouble, "Try again"];
  if (hero?.state === "playing" && hero.card && !hero.card.health)
    return ["You have fallen", `${hero.card.name} had ${hero.card.experience} xp.`, "Rise again"];
}
