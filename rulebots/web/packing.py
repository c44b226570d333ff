"""Plain data as bytes that a browser reads without parsing its arrays. `client/packing.js` is the other end.

Four bytes give the length of some JSON, little-endian. The arrays follow it, each at a multiple of eight bytes, and
each stands in the JSON as `{"$": [type, offset, length]}`. So no other mapping may have the key "$".
"""

import json
from typing import Any

import numpy as np

Plain = dict[str, Any]
"""What JSON can hold, with NumPy arrays of at most 32-bit integers, or of floats. An array arrives flat."""
_TYPES = frozenset(("u1", "i1", "u2", "i2", "u4", "i4", "f4", "f8"))


def pack(data: object) -> bytes:
    arrays = bytearray()

    def set_aside(value: object) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or (sort := value.dtype.str[1:]) not in _TYPES:
            raise TypeError(f"a browser cannot be sent {getattr(value, 'dtype', type(value).__name__)}")
        offset = len(arrays)
        arrays.extend(value.astype(f"<{sort}", copy=False).tobytes() + bytes(-value.nbytes % 8))
        return {"$": [sort, offset, value.size]}

    text = json.dumps(data, default=set_aside, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-(len(text) + 4) % 8)
    return len(text).to_bytes(4, "little") + text + arrays


def unpack(packed: bytes) -> Any:
    start = 4 + int.from_bytes(packed[:4], "little")

    def fetch(mapping: Plain) -> object:
        if "$" not in mapping:
            return mapping
        sort, offset, length = mapping["$"]
        return np.frombuffer(packed, f"<{sort}", length, start + offset)

    return json.loads(packed[4:start], object_hook=fetch)
