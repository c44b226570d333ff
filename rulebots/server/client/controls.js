// Keys, the mouse and fingers, as what is held down.

/** @type {Record<string, number[]>} */
const WAYS = {
  KeyW: [0, 1],
  KeyA: [-1, 0],
  KeyS: [0, -1],
  KeyD: [1, 0],
  ArrowUp: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, -1],
  ArrowRight: [1, 0],
};
/** @type {Record<string, string>} */
export const BUTTONS = { " ": "attack", g: "throw", e: "loot", v: "drink", y: "eat" };
const DEAD_ZONE = 12; // pixels that a thumb may wander

export class Controls {
  /**
   * The pixel that is aimed at.
   * @type {number[] | null}
   */
  pointer = null;
  /**
   * By a key's code or a pointer's id, the buttons that it holds.
   * @type {Map<string | number, string[]>}
   */
  #held = new Map();
  /** @type {{id: number, from: number[], way: number[]} | null} */
  #thumb = null;

  /**
   * A thumb on the left half walks, and a finger on the right half attacks.
   * @param {HTMLElement} canvas
   * @param {() => void} changed Called at once, so that no tap falls between two frames.
   */
  constructor(canvas, changed) {
    const set = (/** @type {string | number} */ what, /** @type {string[] | null} */ buttons) => {
      if (`${this.#held.get(what) ?? null}` === `${buttons}`) return;
      if (buttons) this.#held.set(what, buttons);
      else this.#held.delete(what);
      changed();
    };
    const point = (/** @type {PointerEvent} */ event) => {
      const [pixel, thumb] = [[event.clientX, event.clientY], this.#thumb];
      if (thumb?.id === event.pointerId) {
        const [across, up] = [pixel[0] - thumb.from[0], thumb.from[1] - pixel[1]];
        const angle = (Math.round((Math.atan2(up, across) * 8) / Math.PI) * Math.PI) / 8;
        thumb.way = Math.hypot(across, up) < DEAD_ZONE ? [0, 0] : [Math.cos(angle), Math.sin(angle)];
        return;
      }
      this.pointer = pixel;
      const buttons = event.shiftKey ? [] : ["attack", "throw"].filter((_, bit) => event.buttons & (1 << bit));
      set(event.pointerId, buttons.length ? buttons : null);
    };
    const lift = (/** @type {PointerEvent} */ event) => {
      if (this.#thumb?.id === event.pointerId) this.#thumb = null;
      set(event.pointerId, null);
    };

    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      if (event.pointerType === "touch" && event.clientX < canvas.clientWidth / 2)
        this.#thumb = { id: event.pointerId, from: [event.clientX, event.clientY], way: [0, 0] };
      point(event);
    });
    canvas.addEventListener("pointermove", point);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("pointerdown", ({ target, pointerId }) => {
      if (target instanceof HTMLElement && target.dataset.button) set(pointerId, [target.dataset.button]);
    });
    addEventListener("pointerup", lift);
    addEventListener("pointercancel", lift);
    addEventListener("keydown", (event) => {
      if (isTyping(event) || !(event.code in WAYS || event.key.toLowerCase() in BUTTONS)) return;
      event.preventDefault();
      set(event.code, event.code in WAYS ? [] : [BUTTONS[event.key.toLowerCase()]]);
    });
    addEventListener("keyup", (event) => set(event.code, null));
    addEventListener("blur", () => {
      this.#held.clear();
      changed();
    });
  }

  get move() {
    const ways = [...this.#held.keys()].map((code) => WAYS[code] ?? [0, 0]);
    return this.#thumb?.way ?? [0, 1].map((axis) => Math.sign(ways.reduce((sum, way) => sum + way[axis], 0)));
  }

  get hold() {
    return [...new Set([...this.#held.values()].flat())];
  }
}

/**
 * Whether a key is meant for a dialog or for the browser.
 * @param {KeyboardEvent} event
 */
export const isTyping = ({ target, ctrlKey, metaKey, altKey }) =>
  ctrlKey || metaKey || altKey || (target instanceof Element && Boolean(target.closest(".dialog:not([hidden])")));
