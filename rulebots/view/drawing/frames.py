"""Draws a frame, and keeps whatever it can for the next."""

import copy
from collections.abc import Callable, Iterable
from itertools import groupby, takewhile, zip_longest
from typing import Any, NamedTuple

from arcade import ArcadeContext

from rulebots.core.vec import Vec
from rulebots.frame import Frame, Layer, Line, Polygon, Sprite, Text, Tiles
from rulebots.frame.camera import Camera
from rulebots.frame.palette import NIGHT
from rulebots.frame.shapes import Ground
from rulebots.view.drawing.fighters import FighterPen
from rulebots.view.drawing.ground import GroundPen, area_of
from rulebots.view.drawing.labels import Labels
from rulebots.view.drawing.lines import LinePen
from rulebots.view.drawing.offscreen import Offscreen
from rulebots.view.drawing.polygons import PolygonPen
from rulebots.view.drawing.sprites import SpritePen, Textures
from rulebots.view.drawing.tiles import TilePen, TileSheet


class _Arena(NamedTuple):
    centre: Vec
    frame: Frame
    camera: Camera  # that has this arena at its origin
    still: list[Layer]  # from the bottom, those that are painted once and shown often


def _arena(centre: Vec, frame: Frame, camera: Camera) -> _Arena:
    def is_still(layer: Layer) -> bool:
        is_tiled = any(isinstance(shape, Tiles) for shape in layer.shapes)  # tiles are kept, and patched, apart
        return layer.depth == "ground" and layer.version is not None and not is_tiled

    shifted = copy.copy(camera)
    shifted.x, shifted.y = camera.x - centre.x, camera.y - centre.y
    return _Arena(centre, frame, shifted, list(takewhile(is_still, frame.layers)))


class FramePen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx, self._textures = ctx, Textures(ctx)
        self._fighters, self._ground, self._lines = FighterPen(ctx), GroundPen(ctx), LinePen(ctx)
        self._polygons, self._sprites, self._tiles = PolygonPen(ctx), SpritePen(ctx), TilePen(ctx)
        self._backdrop = Offscreen(ctx)
        self._painted: object = None
        self._kept: dict[object, list[Any]] = {}
        self._spare: dict[object, list[Any]] = {}

    def draw(self, frame: Frame, camera: Camera, by_rule: bool = False) -> None:
        self._spare, self._kept = self._kept, {}
        self._textures.tidy()
        self._latest = frame  # if freed now, its memory would go back to the system and be paged in anew for the next
        arenas = [_arena(*each, camera) for each in (*frame.neighbours, (Vec(0, 0), frame))]
        self._draw_backdrop(arenas, camera)
        for arena in arenas:
            rest = arena.frame.layers[len(arena.still) :]
            self._draw_layers(arena, (layer for layer in rest if layer.depth != "above"))
            self._fighters.draw(arena.frame, arena.camera, by_rule)
            self._draw_layers(arena, (layer for layer in rest if layer.depth == "above"))

    def _draw_backdrop(self, arenas: list[_Arena], camera: Camera) -> None:
        state = camera.extent, [(arena.centre, [layer.version for layer in arena.still]) for arena in arenas]
        if self._painted != state or not self._backdrop.fits:
            self._painted = state
            grounds = [(it, arena.camera) for arena in arenas for it in arena.frame.layers[0].shapes]
            with self._backdrop.painting(area_of(it, view) for it, view in grounds if isinstance(it, Ground)):
                for layers in zip_longest(*(arena.still for arena in arenas)):  # a flag may lean over the next floor
                    for arena, layer in zip(arenas, layers, strict=True):
                        self._draw_layers(arena, [layer] if layer else [])
        self._ctx.active_framebuffer.clear(color=NIGHT)
        self._backdrop.draw()

    def _draw_layers(self, arena: _Arena, layers: Iterable[Layer]) -> None:
        camera, pictures = arena.camera, arena.frame.pictures
        shapes: list[Any] = [shape for layer in layers for shape in layer.shapes]
        for sort, run in groupby(shapes, lambda shape: Line if isinstance(shape, Line) else type(shape)):
            if sort is Line:
                self._lines.draw(list(run), camera)
            elif issubclass(sort, Text):
                self._reused((arena.centre, Text), Labels).draw(run, camera)
            else:
                for shape in run:
                    if isinstance(shape, Ground):
                        self._ground.draw(shape, camera)
                    elif isinstance(shape, Polygon):
                        self._polygons.draw(shape, camera)
                    elif isinstance(shape, Sprite):
                        self._sprites.draw(shape, self._textures.of(pictures[shape.name]), camera)
                    else:
                        sheet = self._reused((arena.centre, Tiles), lambda: TileSheet(self._tiles))
                        sheet.draw(shape, self._textures.of(pictures[shape.picture]), camera)

    def _reused(self, key: object, make: Callable[[], Any]) -> Any:
        """What served at this point of the last frame. Whatever a frame does not ask for is let go."""
        spare = self._spare.get(key)
        self._kept.setdefault(key, []).append(thing := spare.pop(0) if spare else make())
        return thing
