// A mouse or fingers on the arena: drag to pan, wheel or pinch to zoom, and tap.

const STILL = 6; // pixels that a tap may wander

/**
 * @param {HTMLElement} element
 * @param {import("./camera.js").Camera} camera
 * @param {object} on
 * @param {(x: number, y: number, event: PointerEvent) => void} [on.tap] In the arena's units.
 * @param {(panned: boolean) => void} [on.move] After the camera has moved, by a drag or else by a zoom.
 */
export function steer(element, camera, { tap, move } = {}) {
  /** @type {Map<number, number[]>} */
  const held = new Map();
  let wandered = 0;

  const pixelOf = (/** @type {MouseEvent} */ event) => {
    const box = element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const grip = () => {
    const [a, b = a] = held.values();
    return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  };

  element.style.touchAction = "none";
  element.addEventListener("pointerdown", (event) => {
    wandered = held.size ? Number.POSITIVE_INFINITY : 0;
    held.set(event.pointerId, pixelOf(event));
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!held.has(event.pointerId)) return;
    const before = grip();
    held.set(event.pointerId, pixelOf(event));
    const now = grip();
    wandered += Math.hypot(now.x - before.x, now.y - before.y);
    if (wandered <= STILL) return;
    camera.pan(before.x - now.x, before.y - now.y);
    if (before.spread && now.spread) camera.zoomBy(now.spread / before.spread, [now.x, now.y]);
    move?.(held.size === 1);
  });
  element.addEventListener("pointerup", (event) => {
    if (!held.delete(event.pointerId) || wandered > STILL) return;
    const [across, down] = pixelOf(event);
    const [x, y] = camera.toWorld(across, down);
    tap?.(x, y, event);
  });
  element.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 32 : 1);
      camera.zoomBy(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018)), pixelOf(event)); // a touchpad's pinch has Ctrl
      move?.(false);
    },
    { passive: false },
  );
}
