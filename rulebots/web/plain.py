"""A frame as plain data, in the form that `client/frame.js` describes."""

import base64
import io
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from rulebots.frame import Fighters, Frame, Layer, Line, Polygon, Sprite, Text, Tiles
from rulebots.frame.palette import NEUTRAL, RULE_COLOURS
from rulebots.frame.shapes import Array, Ground, Picture, Shape
from rulebots.frame.sheet import ANIMATIONS, Sheet
from rulebots.web.packing import Plain

CLIENT = Path(__file__).parent / "client"
"""The folder of the ES modules."""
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
            return {"is": "sprites", "picture": shape.name, "rows": shape.rows, "crisp": shape.crisp}
        case Tiles():
            grid = {"columns": shape.cells.shape[1], "cells": shape.cells, "tints": shape.tints}
            return {"is": "tiles", "picture": shape.picture, "pixels": shape.pixels, **grid}
        case Ground():
            speeds = np.ones((1, 1)) if shape.cells is None else shape.cells
            grid = {"columns": speeds.shape[1], "cells": np.ceil(speeds * 255).astype(np.uint8)}
            return {"is": "ground", "width": shape.width, "height": shape.height, **shape.floor._asdict(), **grid}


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
    from rulebots.files.images import image_of  # Pillow is slow to import

    image_of(picture).save(file := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"


def pictures_in(frame: Frame) -> Iterator[str]:
    """The names of those that it shows."""
    for layer in frame.layers:
        for shape in layer.shapes:
            if isinstance(shape, Sprite | Tiles):
                yield shape.name if isinstance(shape, Sprite) else shape.picture


def plain_sheet(sheet: Sheet) -> Plain:
    """Its cells are laid out in a square, since a browser limits a picture's sides."""
    count, height, width = sheet.dye.shape
    columns = math.ceil(math.sqrt(count))

    def laid_out(cells: Array) -> str:
        cells = np.resize(cells, (columns, columns, *cells.shape[1:])).swapaxes(1, 2)
        return picture_address(lambda: cells.reshape(columns * height, columns * width, *cells.shape[4:]))

    named = {name: getattr(sheet, name) for name in (*ANIMATIONS, "fps", "width", "top")}
    pictures = {"cells": laid_out(sheet.cells), "dye": laid_out(sheet.dye)}
    return {**pictures, "columns": columns, "isFromAbove": sheet.turns, **named}


class ArtSender:
    """Gives an `Art` in a browser the colours, pictures and sprite sheets that it does not have yet."""

    def __init__(self) -> None:
        self._colours: object = None
        self._pictures: dict[str, Picture] = {}
        self._sheets: dict[str, Sheet | None] = {}

    def news(self, frame: Frame) -> Plain:
        news: Plain = {}
        if frame.team_colours != self._colours:
            self._colours = frame.team_colours
            news["palette"] = {"teams": frame.team_colours, "neutral": NEUTRAL, "rules": RULE_COLOURS}
        for arena in _arenas(frame):
            for name in pictures_in(arena):
                if self._pictures.get(name) != (picture := arena.pictures[name]):
                    self._pictures[name] = picture
                    news.setdefault("pictures", []).append([name, picture_address(picture)])
            for kind, sheet in zip(arena.kinds, arena.sheets, strict=True):
                if sheet and self._sheets.get(kind) is not sheet:
                    self._sheets[kind] = sheet
                    news.setdefault("sheets", []).append([kind, plain_sheet(sheet)])
        return news


class FrameSender:
    """One for each `FrameReceiver` in a browser, which must get every message, in order.

    It leaves out what that has already: the art, and the shapes of a layer that was in the last frame.
    """

    def __init__(self) -> None:
        self._versions: set[int | None] = set()
        self._art = ArtSender()

    def plain(self, frame: Frame, fighters: bool = True) -> Plain:
        """Without `fighters`, the caller sends those and the fallen in its own way."""
        plain = self._arena(frame, fighters) | self._art.news(frame)
        self._versions = {layer.version for arena in _arenas(frame) for layer in arena.layers} - {None}
        return plain

    def _arena(self, frame: Frame, fighters: bool) -> Plain:
        plain = {
            "tick": frame.tick,
            "width": frame.width,
            "height": frame.height,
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


def _arenas(frame: Frame) -> list[Frame]:
    return [frame, *(neighbour for _, neighbour in frame.neighbours)]


def _finite(number: float) -> float:
    return float(np.nan_to_num(number))
