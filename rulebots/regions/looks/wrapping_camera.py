"""The camera on a torus. Its units count from the centre of the region in focus."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulebots.core.vec import Vec
from rulebots.frame import Viewer
from rulebots.regions.open_world import OpenWorld, Watch

_FREE = 0.4  # the share of the view in which the selected fighter walks without pulling the camera


class Tile(NamedTuple):
    """A region, so many regions from the one in focus. A small world shows the same one several times."""

    region: int
    right: int
    up: int


class WrappingCamera:
    """Looking only moves the focus. It becomes an input when the battle plays on, so it costs no rewound future."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.world: OpenWorld = viewer.world
        self._focus = self.world.focus
        self._trail: tuple[int, Vec] | None = None  # the selected fighter, and where it stood
        self._missed: tuple[int, int] | None = None  # an id, and a tick at which it was nowhere

    def resume(self) -> None:
        """Look where the last viewer did."""
        viewer, world = self._viewer, self.world
        camera, (x, y, zoom) = viewer.camera, world.viewpoint
        camera.leash = math.inf, math.inf
        if zoom > 0:
            camera.zoom_by(zoom)
            camera.x, camera.y = Vec(x, y) - self.centre_of(world.focus)
        if world.followed is not None and world.find(world.followed):
            viewer.select(world.followed)

    def centre_of(self, region: int) -> Vec:
        """From that of region 0."""
        row, column = divmod(region, self.world.grid.columns)
        return Vec(column, -row) * self.world.size

    def tile_at(self, x: float, y: float) -> Tile:
        right, up = (math.floor(along / self.world.size + 0.5) for along in (x, y))
        return Tile(self.world.grid.beside(self._focus, right, up), right, up)

    def tiles(self) -> list[Tile]:
        """Those in view."""
        x, y, half_width, half_height = self._viewer.camera.extent
        low, high = self.tile_at(x - half_width, y - half_height), self.tile_at(x + half_width, y + half_height)
        return [
            Tile(self.world.grid.beside(self.world.focus, right, up), right, up)
            for up in range(low.up, high.up + 1)
            for right in range(low.right, high.right + 1)
        ]

    @contextmanager
    def visiting(self, tile: Tile) -> Iterator[None]:
        """Inside, whatever draws the region in focus draws this one, in its place."""
        camera, world = self._viewer.camera, self.world
        before = camera.x, camera.y, world.focus
        camera.x, camera.y = camera.x - tile.right * world.size, camera.y - tile.up * world.size
        world.focus = tile.region
        try:
            yield
        finally:
            camera.x, camera.y, world.focus = before

    def enter(self, tile: Tile) -> None:
        """Move the focus, and leave the picture as it is."""
        camera, size = self._viewer.camera, self.world.size
        camera.x, camera.y = camera.x - tile.right * size, camera.y - tile.up * size
        self._focus = self.world.focus = tile.region

    def go_to(self, point: Vec) -> None:
        """It is from the centre of region 0."""
        self._viewer.select(None)
        self._viewer.camera.x, self._viewer.camera.y = point - self.centre_of(self._focus)
        self.look()

    def look(self) -> None:
        camera, world = self._viewer.camera, self.world
        if found := self._selected():
            region, id, spot = found
            there = self.centre_of(region) + spot
            moved = self._shortest(there - self._trail[1]) if self._trail and self._trail[0] == id else Vec(0, 0)
            lead = self._shortest(there - moved - self.centre_of(self._focus) - Vec(camera.x, camera.y))
            free_x, free_y = (half * _FREE for half in camera.extent[2:])
            camera.x, camera.y = spot - Vec(_led(lead.x, moved.x, free_x), _led(lead.y, moved.y, free_y))
            self._focus = world.focus = region
            self._trail = id, there
        else:
            self.enter(self.tile_at(camera.x, camera.y))
            self._trail = None
        world.viewpoint = (*(self.centre_of(self._focus) + Vec(camera.x, camera.y)), camera.zoom)

    def pending(self) -> Iterator[Watch]:
        world = self.world
        if found := self._selected():
            if (world.followed, world.watched) != (found[1], found[0]):
                yield Watch(follow=found[1])
        elif (world.followed, world.watched) != (None, self._focus):
            yield Watch(self._focus)

    def _selected(self) -> tuple[int, int, Vec] | None:
        """Its region, id and position."""
        id, tick = self._viewer.selected_id, self.world.tick
        if id is None or (self._missed and self._missed[0] == id and 0 <= tick - self._missed[1] < 60):
            return None  # searching every region on every frame would be slow
        if found := self.world.find(id):
            return found[0], id, self._viewer.place_of(found[1])
        self._missed = id, tick
        return None

    def _shortest(self, way: Vec) -> Vec:
        grid, size = self.world.grid, self.world.size
        return Vec(math.remainder(way.x, grid.columns * size), math.remainder(way.y, grid.rows * size))


def _led(lead: float, moved: float, free: float) -> float:
    """How far a fighter is ahead of the camera after a move. Beyond `free`, it gets no further ahead than it was."""
    return min(max(lead + moved, min(lead, -free)), max(lead, free))
