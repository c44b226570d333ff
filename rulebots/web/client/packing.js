// Reads what packing.py writes.

const TYPES = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  u4: Uint32Array,
  i4: Int32Array,
  f4: Float32Array,
  f8: Float64Array,
};

/**
 * Its arrays are views of the buffer.
 * @param {ArrayBuffer} buffer
 * @param {number} start Where in it the packed data begins.
 * @returns {any}
 */
export function unpack(buffer, start = 0) {
  const length = new DataView(buffer).getUint32(start, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, start + 4, length));
  return JSON.parse(text, (_, value) => {
    if (!Array.isArray(value?.$)) return value;
    const [type, offset, count] = /** @type {[keyof typeof TYPES, number, number]} */ (value.$);
    return new TYPES[type](buffer, start + 4 + length + offset, count);
  });
}
