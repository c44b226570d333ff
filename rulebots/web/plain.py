"""A frame as plain data, in the form that `client/frame.js` describes."""

import base64
import io
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.frame import Fighters, Frame, Layer, Line, Polygon, Sprite, Text, Tiles
from rulebots.frame.palette import NEUTRAL, RULE_COLOURS, TEAM_COLOURS
from rulebots.frame.shapes import Ground, Picture, Shape
from rulebots.web.packing import Plain

CLIENT = Path(__file__).parent / "client"
"""The folder of the ES modules."""
PALETTE = {"teams": TEAM_COLOURS, "neutral": NEUTRAL, "rules": RULE_COLOURS}
_LONG_AGO = -(2**30)


def plain_fighters(fighters: Fighters) -> Plain:
    def narrow(name: str, column: Any) -> Any:
        if name == "id":
            return column.astype(np.float64)  # a region's ids start far up
        if column.dtype.kind == "f":
            return column.astype(np.float32)
        return column.astype(np.int64).clip(_LONG_AGO).astype(np.int32)

    return {name: narrow(name, column) for name, column in fighters._asdict().items()}


def plain_shape(shape: Shape) -> Plain:
    match shape:
        case Line():
            return {"is": "lines", "rows": shape.rows}
        case Polygon():
            return {
                "is": "polygon",
                "corners": shape.corners,
                "colour": shape.colour,
                "opacity": _finite(shape.opacity),
            }
        case Text():
            at = [_finite(part) for part in shape.at]
            return {"is": "text", "words": shape.words, "at": at, "colour": shape.colour, "size": shape.size}
        case Sprite():
            return {"is": "sprites", "picture": shape.name, "rows": shape.rows}
        case Tiles():
            grid = {"columns": shape.cells.shape[1], "cells": shape.cells, "tints": shape.tints}
            return {"is": "tiles", "picture": shape.picture, "pixels": shape.pixels, **grid}
        case Ground():
            speeds = np.ones((1, 1)) if shape.cells is None else shape.cells
            grid = {"columns": speeds.shape[1], "cells": np.ceil(speeds * 255).astype(np.uint8)}
            return {"is": "ground", "width": shape.size, "height": shape.size, **shape.floor._asdict(), **grid}


def plain_shapes(shapes: Iterable[Shape]) -> list[Plain]:
    """Lines that follow each other become one."""
    runs: list[list[Any]] = []
    for shape in shapes:
        if runs and isinstance(shape, Line) and isinstance(runs[-1][0], Line):
            runs[-1].append(shape)
        else:
            runs.append([shape])
    return [
        {"is": "lines", "rows": np.concatenate([line.rows for line in run])} if run[1:] else plain_shape(run[0])
        for run in runs
    ]


def picture_address(picture: Picture) -> str:
    """It as a `data:` address."""
    from PIL import Image

    try:
        painted: Any = Image.open(picture) if isinstance(picture, Path) else picture()
        image = painted if isinstance(painted, Image.Image) else Image.fromarray(np.asarray(painted, np.uint8))
        image.convert("RGBA").save(file := io.BytesIO(), "PNG")
    except (OSError, TypeError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{getattr(picture, '__name__', picture)}: is no picture: {error}") from None
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def pictures_in(frame: Frame) -> Iterator[str]:
    """The names of those that it shows."""
    for layer in frame.layers:
        for shape in layer.shapes:
            if isinstance(shape, Sprite | Tiles):
                yield shape.name if isinstance(shape, Sprite) else shape.picture


class FrameSender:
    """One for each `FrameReceiver` in a browser, which must get every message, in order.

    It leaves out what that has already: the palette, pictures, and the shapes of a layer that was in the last frame.
    """

    def __init__(self) -> None:
        self._versions: set[int | None] = set()
        self._pictures: dict[str, Picture] | None = None

    def plain(self, frame: Frame, fighters: bool = True) -> Plain:
        """Without `fighters`, the caller sends those and the fallen in its own way."""
        news: Plain = {"palette": PALETTE} if self._pictures is None else {}
        sent = self._pictures = self._pictures or {}
        arenas = [frame, *(neighbour for _, neighbour in frame.neighbours)]
        shown = {name: arena.pictures[name] for arena in arenas for name in pictures_in(arena)}
        if fresh := {name: picture for name, picture in shown.items() if sent.get(name) != picture}:
            news["pictures"] = [[name, picture_address(picture)] for name, picture in fresh.items()]
            sent |= fresh
        plain = self._arena(frame, fighters) | news
        self._versions = {layer.version for arena in arenas for layer in arena.layers} - {None}
        return plain

    def _arena(self, frame: Frame, fighters: bool) -> Plain:
        plain = {
            "tick": frame.tick,
            "width": frame.size,
            "height": frame.size,
            "kinds": frame.kinds,
            "shapes": frame.shapes,
            "rules": frame.rules,
            "layers": [self._layer(layer) for layer in frame.layers],
            "neighbours": [{"at": at, "frame": self._arena(it, fighters)} for at, it in frame.neighbours],
        }
        if fighters:
            plain |= {"fighters": plain_fighters(frame.fighters), "fallen": plain_fighters(frame.fallen)}
        return plain

    def _layer(self, layer: Layer) -> Plain:
        shapes = {} if layer.version in self._versions else {"shapes": plain_shapes(layer.shapes)}
        return {"version": layer.version, "depth": layer.depth, **shapes}


def _finite(number: float) -> float:
    return float(np.nan_to_num(number))
