// The pieces of a recording, as reel.py writes them. They are inflated once, and each is unpacked when it is needed.

import { unpack } from "../packing.js";

export class Reel {
  /** @param {Element} element It holds the reel in base 64, and is emptied. */
  static async read(element) {
    const letters = atob(element.textContent ?? "");
    element.textContent = "";
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Reel(await new Response(stream).arrayBuffer());
  }

  /** @param {ArrayBuffer} buffer */
  constructor(buffer) {
    this.buffer = buffer;
    /** @type {number[]} */
    this.starts = [];
    const view = new DataView(buffer);
    for (let at = 0; at < buffer.byteLength; at += 8 + view.getUint32(at, true)) this.starts.push(at + 8);
  }

  /** @param {number} number With -1, the head. */
  piece(number) {
    return unpack(this.buffer, this.starts.at(number));
  }
}
