// Making elements. Strings become text, and never markup.

import { css } from "./draw/paint.js";

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number | boolean>} attributes Or just its class.
 * @param {Child[]} children Those that are empty are left out.
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) element.setAttribute(name, String(value));
  element.append(...present(children));
  return element;
}

/** @param {import("./frame.js").Colour} colour */
export const swatch = (colour) => el("i", { class: "swatch", style: `background:${css(colour)}` });

/** @type {(share: number, colour: import("./frame.js").Colour) => HTMLElement} */
export const meter = (share, colour) =>
  el("div", "meter", el("i", { style: `width:${(100 * share).toFixed(1)}%;background:${css(colour)}` }));

/**
 * Give an element these children, keeping the nodes that it can. So focus, scrolling and a click under way survive.
 * Listeners are not carried over: listen on the parent.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  const wanted = present(children).map((child) => (typeof child === "string" ? new Text(child) : child));
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  wanted.forEach((node, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) old.setAttribute(name, value);
      fill(old, [...node.childNodes]);
    } else old.replaceWith(node);
  });
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @param {number} number */
export const counted = (number) => number.toLocaleString("en");
