// Which part of the arena is in view. Pixels are those of CSS, from the top left of the canvas.

const WITH_WALL = 1.13;
const CLOSEST = 240; // pixels a unit

export class Camera {
  x = 0;
  y = 0;
  /** At 1 the whole arena fits. */
  zoom = 1;
  width = 1;
  height = 1;
  /** The arena, or all that there is to see. */
  arena = { width: 30, height: 30 };
  /** Pixels that panels cover. The view centres on the rest. */
  covered = { left: 0, right: 0, top: 0, bottom: 0 };
  /** Whether panning stops before the arena is lost. */
  leashed = true;

  /** Pixels a unit. */
  get scale() {
    const { left, right, top, bottom } = this.covered;
    const wall = (WITH_WALL - 1) * Math.min(this.arena.width, this.arena.height);
    const across = Math.max(this.width - left - right, this.width / 3) / (this.arena.width + wall);
    const down = Math.max(this.height - top - bottom, this.height / 3) / (this.arena.height + wall);
    return this.zoom * Math.min(across, down);
  }

  set scale(scale) {
    this.zoom *= scale / this.scale;
  }

  /** The pixel at which `x` and `y` are. */
  get centre() {
    const { left, right, top, bottom } = this.covered;
    return [(this.width + left - right) / 2, (this.height + top - bottom) / 2];
  }

  fit() {
    [this.x, this.y, this.zoom] = [0, 0, 1];
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  toWorld(across, down) {
    const { centre, scale } = this;
    return [this.x + (across - centre[0]) / scale, this.y - (down - centre[1]) / scale];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  toPixels(x, y) {
    const { centre, scale } = this;
    return [centre[0] + (x - this.x) * scale, centre[1] - (y - this.y) * scale];
  }

  /**
   * Move the view by pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x += right / this.scale;
    this.y -= down / this.scale;
    if (this.leashed) {
      this.x = Math.min(Math.max(this.x, -this.arena.width / 2), this.arena.width / 2);
      this.y = Math.min(Math.max(this.y, -this.arena.height / 2), this.arena.height / 2);
    }
  }

  /**
   * What is under the pixel `around` stays there.
   * @param {number} factor
   * @param {number[]} around
   */
  zoomBy(factor, around = this.centre) {
    const [x, y] = this.toWorld(around[0], around[1]);
    const closest = Math.max(1, (CLOSEST * this.zoom) / this.scale);
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.5), closest);
    const [across, down] = this.toPixels(x, y);
    this.pan(across - around[0], down - around[1]);
  }
}
