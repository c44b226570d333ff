/**
 * A cache of so many things, which lets go of whichever was used longest ago.
 * @template Key, Thing
 */
export class Recent {
  /** @param {number} most */
  constructor(most) {
    this.most = most;
    /** @type {Map<Key, Thing>} */
    this.things = new Map();
  }

  /** @param {Key} key */
  get(key) {
    const thing = this.things.get(key);
    if (thing !== undefined) this.set(key, thing);
    return thing;
  }

  /**
   * @param {Key} key
   * @param {Thing} thing
   */
  set(key, thing) {
    this.things.delete(key);
    this.things.set(key, thing);
    for (const oldest of this.things.keys()) {
      if (this.things.size <= this.most) break;
      this.things.delete(oldest);
    }
    return thing;
  }
}
