"""Where things are in a scene: the arena's size, its ground, its named parts and where each group starts."""

import os
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from rulebots.core.errors import InputError, suggest
from rulebots.engine.columns import Array
from rulebots.files.problems import Problem, at, shown
from rulebots.files.schema import DEFAULT_SIZE, UNPAINTED, Scene, Spawn, Terrain, lines_of
from rulebots.files.shipped import files_in
from rulebots.world.arena import Arena
from rulebots.world.terrain import ground_from_rows, margin


class Layout:
    """Reads the scene's map, and runs none of its code."""

    def __init__(self, scene: Scene, folder: Path) -> None:
        self.ground: Array | None = None
        self.files: tuple[Path, ...] = ()
        self._boxes: Mapping[str, list[list[float]]] = {}
        if scene.terrain:
            with at("terrain", "rows" if scene.terrain.map is None else "map"):
                self._read(scene.terrain, folder)
            if scene.terrain.painted is not None:
                with at("terrain", "painted"):
                    self._paint(lines_of(scene.terrain.painted))
        self.arena = Arena.sized(scene.size or (DEFAULT_SIZE if self.ground is None else max(self.ground.shape)))
        self.size = max(self.arena)
        self.zones: dict[str, list[float]] = {}
        for name, (box, *others) in self._boxes.items():
            if not others and (area := self._on_arena(box)):
                self.zones[name] = area
        for name, box in scene.zones.items():
            with at("zones", name):
                self.zones[name] = self._box(box)
        self.places = {name: [(x0 + x1) / 2, (y0 + y1) / 2] for name, (x0, y0, x1, y1) in self.zones.items()}
        self.routes = scene.routes
        for name, stops in scene.routes.items():
            for index, stop in enumerate(stops):
                with at("routes", name, index):
                    self._inside(stop)
        for name, point in scene.places.items():
            with at("places", name):
                self.places[name] = self._inside(point)
        for number, team in enumerate(scene.teams):
            for index, spawn in enumerate(team.spawn):
                with at("teams", number, "spawn", index):
                    self.area_of(spawn)

    def place(self, name: str) -> list[float]:
        return self._named(name, self.places, "place", "Name it under [places]")

    def zone(self, name: str) -> list[float]:
        return self._named(name, self.zones, "zone", "Name it under [zones]")

    def route(self, name: str) -> list[list[float]]:
        if name not in self.routes:
            hint = "Name it under [routes], or write a list of places."
            raise InputError(f"no route named {shown(name)}. {suggest(name, self.routes)} {hint}")
        return self.routes[name]

    def area_of(self, spawn: Spawn) -> list[float] | None:
        if (point := spawn.position) is not None:
            with at("position"):
                return 2 * (self.place(point) if isinstance(point, str) else self._inside(point))
        if (area := spawn.area) is None:
            return None
        with at("area"):
            if isinstance(area, str):
                hint = "For a place, write position" if area in self.places else "Name it under [zones]"
                return self._named(area, self.zones, "area", hint)
            return self._box(area)

    def _box(self, box: list[float]) -> list[float]:
        if box[0] > box[2] or box[1] > box[3]:
            raise Problem("must be [left, bottom, right, top], with the lower numbers first")
        return self._inside(box)

    def _paint(self, rows: list[str]) -> None:
        assert self.ground is not None
        cells = ground_from_rows([row.replace(UNPAINTED, ".") for row in rows])
        if cells.shape != self.ground.shape:
            sizes = "is {1} by {0} tiles, but the map is {3} by {2}".format(*cells.shape, *self.ground.shape)
            raise InputError(f'{sizes}. Make them alike with "{UNPAINTED}", which keeps the map\'s own ground')
        self.ground = np.where(np.array([[*row] for row in reversed(rows)]) == UNPAINTED, self.ground, cells)

    def _read(self, terrain: Terrain, folder: Path) -> None:
        if terrain.map is None:
            self.ground = ground_from_rows(lines_of(terrain.rows or []))
            return
        from rulebots.files.tiled import read_tiled  # only a scene with a map pays for the import

        path = folder / terrain.map
        if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for some names
            nearby = [name for end in (".tmx", ".tmj") for name in files_in(path.parent, end, Path(terrain.map).parent)]
            raise InputError(f"no map {shown(terrain.map)} in {folder.resolve()}. {suggest(terrain.map, nearby)}")
        found = read_tiled(path)
        self.ground, self._boxes, self.files = found.ground, found.boxes, found.files

    def _on_arena(self, box: list[float]) -> list[float] | None:
        """The part of a box that lies on the map, which is centred as `Terrain.lay` centres it."""
        assert self.ground is not None
        height, width = self.ground.shape
        if box[2] < 0 or box[3] < 0 or box[0] > width or box[1] > height:
            return None
        side = max(height, width)
        return [
            (min(max(cells, 0), length) + margin(self.arena, side, length)) * self.size / side - self.size / 2
            for cells, length in zip(box, (width, height) * 2, strict=True)
        ]

    def _named(self, name: str, known: Mapping[str, list[float]], what: str, hint: str) -> list[float]:
        if name in known:
            return known[name]
        if boxes := self._boxes.get(name):
            several = f"{len(boxes)} objects in the map are named {shown(name)}. Give each a name of its own"
            raise InputError(several if len(boxes) > 1 else f"the object {shown(name)} lies off the map")
        raise InputError(f"no {what} named {shown(name)}. {suggest(name, known)} {hint}.")

    def _inside(self, numbers: list[float]) -> list[float]:
        if not self.arena.holds(numbers):
            raise InputError(f"is outside the arena, which runs {self.arena.span}. Move it, or raise size")
        return numbers
