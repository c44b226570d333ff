"""The layers of one arena over a short run of ticks. `client/replay/scenery.js` reads them."""

from collections.abc import Callable

import numpy as np

from rulebots.frame import Frame, Layer, Line
from rulebots.frame.shapes import Array
from rulebots.web.changes import changes, quantised
from rulebots.web.packing import Plain
from rulebots.web.plain import plain_shapes

_SCALES = (128, 128, 128, 128, 255, 255, 255, 32, 400, 400, 100, 32, 32)  # for `Line.COLUMNS`
_ROW, _SHAPE = 6, 20  # about how many bytes of a page each takes
_BYTES_A_TICK, _LONGEST_WAIT = 600, 60


class Scenery:
    """`store` puts something in the recording, and gives its number. A layer with a version is stored once."""

    def __init__(self, store: Callable[[Plain], int]) -> None:
        self._store = store
        self._kept: dict[int, int] = {}
        self._samples: list[tuple[int, list[Plain | int]]] = []
        self._lines: list[Array] = []
        self._size = 0

    def take(self, tick: int, frame: Frame) -> int:
        """Returns how many ticks to wait for the next. The more there is to draw, the less often it is taken."""
        self._size, earlier, self._kept = 0, self._kept, {}
        layers = [self._loose(layer) if layer.version is None else self._keep(layer, earlier) for layer in frame.layers]
        if self._size or not self._samples or layers != self._samples[-1][1]:
            self._samples.append((tick, layers))
        return min(1 + self._size // _BYTES_A_TICK, _LONGEST_WAIT) if earlier else 1

    def plain(self) -> Plain:
        rows = np.concatenate([np.zeros((0, len(Line.COLUMNS)), np.float32), *self._lines])
        with np.errstate(invalid="ignore"):
            rows[:, 2:4] -= rows[:, :2]
        rows[~np.isfinite(rows).all(axis=1)] = 0
        lines = [
            changes(quantised(column[None], scale), None, scale) for column, scale in zip(rows.T, _SCALES, strict=True)
        ] if len(rows) else []  # fmt: skip
        return {"samples": self._samples, "lines": lines, "rows": len(rows)}

    def clear(self) -> None:
        self._samples, self._lines = [], []

    def _keep(self, layer: Layer, earlier: dict[int, int]) -> int:
        version = layer.version or 0
        if version not in earlier:
            shapes = plain_shapes(layer.shapes)
            earlier = {version: self._store({"version": version, "depth": layer.depth, "shapes": shapes})}
            self._size += sum(map(_size_of, shapes))
        self._kept[version] = earlier[version]
        return earlier[version]

    def _loose(self, layer: Layer) -> Plain:
        """Its lines join those of the other ticks, and leave their count."""
        shapes = plain_shapes(layer.shapes)
        self._size += sum(map(_size_of, shapes))
        for shape in shapes:
            if shape["is"] == "lines":
                self._lines.append(rows := shape.pop("rows"))
                shape["count"] = len(rows)
        return {"version": None, "depth": layer.depth, "shapes": shapes}


def _size_of(shape: Plain) -> int:
    if shape["is"] == "lines":
        return _ROW * len(shape["rows"])
    return _SHAPE + sum(part.nbytes // 4 for part in shape.values() if isinstance(part, np.ndarray))
