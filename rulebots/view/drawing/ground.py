"""Floors, walls and slow ground."""

from functools import cache, lru_cache

import numpy as np
from arcade import ArcadeContext
from arcade.gl import Program, Texture2D

from rulebots.frame.camera import Camera, wall_of
from rulebots.frame.palette import NIGHT, Colour
from rulebots.frame.shapes import Ground
from rulebots.view.drawing.offscreen import Area
from rulebots.view.drawing.programs import aimed, load_program, unit_square

_KEPT = 64  # textures


def area_of(ground: Ground, camera: Camera) -> Area:
    (x, y, half_width, half_height), (right, top) = camera.extent, _end_of(ground, camera)
    return (-right - x) / half_width, (-top - y) / half_height, (right - x) / half_width, (top - y) / half_height


def _end_of(ground: Ground, camera: Camera) -> tuple[float, float]:
    """How far it reaches from its centre, with its wall or hedge."""
    borders = {"flagstones": wall_of(ground.width, ground.height), "grass": max(1, 4 / camera.scale)}
    border = borders.get(ground.floor.style, 0)
    return ground.width / 2 + border, ground.height / 2 + border


def _shares(*colours: Colour) -> list[float]:
    return [part / 255 for colour in colours for part in colour]


class GroundPen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._quad = ctx.geometry([unit_square(ctx)], mode=ctx.TRIANGLE_STRIP)
        self._program, self._cells = cache(self._load), lru_cache(_KEPT)(self._make_cells)

    def draw(self, ground: Ground, camera: Camera) -> None:
        floor, half, end = ground.floor, (ground.width / 2, ground.height / 2), _end_of(ground, camera)
        self._cells(ground).use(0)
        if floor.style == "flagstones":
            self._paint("flagstones", camera, end, inner=half, night=_shares(NIGHT))
        elif floor.style == "grass":
            self._paint("grass", camera, end, inner=half, grid=0.22 * floor.ruled)
        else:
            colours = {"wall_colour": _shares(floor.wall_colour), "slow_colour": _shares(floor.slow_colour)}
            colours["floors"] = _shares(*floor.colours)
            self._paint(floor.style, camera, half, edge=ground.size / 2, origin=floor.origin, **colours)
            return
        if ground.cells is not None:
            self._paint("walls", camera, half, edge=ground.size / 2)

    def _paint(self, name: str, camera: Camera, end: tuple[float, float], **uniforms: object) -> None:
        program = self._program(name)
        for uniform, value in (uniforms | {"end": end}).items():
            program[uniform] = value
        with aimed(program, camera):
            self._quad.render(program)

    def _load(self, name: str) -> Program:
        shader = "country" if name in ("trees", "rocks", "ruins") else name
        switches = {"TREES": name == "trees", "RUINS": name == "ruins"}
        return load_program(self._ctx, f"ground-{shader}", None, "stone.glsl", **switches)

    def _make_cells(self, ground: Ground) -> Texture2D:
        """Whether each is a wall, whether it is slow, and how slow."""
        speeds = np.ones((1, 1)) if ground.cells is None else ground.cells
        cells = np.stack([speeds == 0, (speeds > 0) & (speeds < 1), 1 - speeds, speeds], axis=-1) * 255
        texture = self._ctx.texture(speeds.shape, data=cells.astype(np.uint8).tobytes())
        texture.wrap_x = texture.wrap_y = self._ctx.CLAMP_TO_EDGE
        return texture
