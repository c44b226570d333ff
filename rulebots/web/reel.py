"""The pieces of a recording, deflated as one stream. `client/replay/reel.js` reads it.

Each is four bytes of length, four of padding, and then what `pack` gives. The last one describes the rest.
"""

import zlib

from rulebots.web.packing import pack

_EFFORT = 2  # zlib's usual 6 takes three times as long, to save a tenth


class Reel:
    def __init__(self) -> None:
        self._deflater = zlib.compressobj(_EFFORT)
        self._deflated = bytearray()
        self._count = 0
        self.size = 0
        """Bytes, as a browser holds it."""

    def store(self, piece: object) -> int:
        """Returns its number."""
        self._deflated += self._deflater.compress(framed := _framed(piece))
        self._count, self.size = self._count + 1, self.size + len(framed)
        return self._count - 1

    def ended_by(self, head: object) -> bytes:
        """More can still be stored."""
        deflater = self._deflater.copy()
        return bytes(self._deflated + deflater.compress(_framed(head)) + deflater.flush())


def _framed(piece: object) -> bytes:
    packed = pack(piece)
    return len(packed).to_bytes(8, "little") + packed
