"""Laying and painting a world's ground."""

import math
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rulebots.combat.grid import BUILT, OPEN, SLOW, SLOWEST, WALL, cell_at, line_of
from rulebots.combat.terrain import CLEARANCE, TerrainColumns
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MAP_SIDE
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.world.arena import Arena
from rulebots.world.kinds import finite

TILES = {".": OPEN, " ": OPEN, "~": SLOW, "#": WALL}
_HAIR = 1e-9


def ground_from_rows(rows: Sequence[str]) -> Array:
    """Rows of text, top first, as speed factors, bottom first."""
    if not rows or not rows[0]:
        raise InputError("the map has no tiles")
    _check_size(len(rows), len(rows[0]))
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(f"row {number} has {len(row)} tiles, but row 1 has {len(rows[0])}. Make them all as long")
        if unknown := set(row) - set(TILES):
            place = min(map(row.index, unknown))
            legend = 'Use "." for open ground, "~" for slow ground and "#" for a wall'
            raise InputError(f"row {number}, column {place + 1}: unknown tile {row[place]!r}. {legend}")
    return np.array([[TILES[tile] for tile in row] for row in reversed(rows)])


def _check_size(height: int, width: int) -> None:
    if max(height, width) > MAX_MAP_SIDE:
        raise InputError(f"the map is {width:,} by {height:,} tiles; at most {MAX_MAP_SIDE:,} a side are allowed")


def _check_ground(ground: Array) -> None:
    if not ((ground == WALL) | ((ground >= SLOWEST) & (ground <= OPEN))).all():
        raise InputError(f"ground is {WALL:g} for a wall, or a speed factor from {SLOWEST:g} to {OPEN:g}")


def margin(arena: Arena, side: int, length: int) -> float:
    """How many tiles lie before a map's first row or column, in the square that `lay` puts it in."""
    return (side - length) // 2 if arena.is_square else (side - length) / 2


def _squared(cells: Array, arena: Arena) -> Array:
    """The square grid that holds a map, with wall wherever there is no map or no arena."""
    (rows, columns), side = cells.shape, max(cells.shape)
    tile = max(arena) / side
    if rows != columns and not arena.is_square and max(abs(np.divide(arena, tile) - (columns, rows))) >= 1:
        shapes = f"the map is {columns} by {rows} tiles, but the arena is {arena.width:g} by {arena.height:g}"
        raise InputError(f"{shapes}. Give them the same shape")
    if margin(arena, side, min(rows, columns)) % 1:  # it takes half tiles to centre it
        if 2 * side > MAX_MAP_SIDE:
            raise InputError(f"a map over {MAX_MAP_SIDE // 2} tiles long needs sides both even or both odd")
        return _squared(cells.repeat(2, 0).repeat(2, 1), arena)
    cells = np.pad(cells, [((side - length) // 2, (side - length + 1) // 2) for length in cells.shape])
    near_edge = (abs(np.arange(side) + 0.5 - side / 2) - 0.5 + _HAIR) * tile
    cells[near_edge >= arena.height / 2] = cells[:, near_edge >= arena.width / 2] = WALL
    return cells


class Terrain:
    def __init__(self, table: TerrainColumns, solid_bodies: bool) -> None:
        self._table, self._clearance = table, CLEARANCE if solid_bodies else 0.0
        self.guards: list[Callable[[Array], object]] = []
        """Each is shown new ground before it is laid or painted, and refuses it by raising `InputError`."""
        self.reserved: list[Sequence[float]] = []
        """Areas that whatever makes up ground must leave open."""

    @property
    def ground(self) -> Array | None:
        """A square of speed factors that covers the arena, 0 for a wall, with row 0 at the bottom. Read only."""
        cells = self.as_built
        if cells is not None and self._table.has_built_ground:
            cells = np.where(np.signbit(cells), OPEN, cells)
            cells.flags.writeable = False
        return cells

    @property
    def as_built(self) -> Array | None:
        """The same, with a wall wherever a building stands."""
        table = self._table
        if not table.terrain:
            return None
        cells = table.array("ground")[: table.grid_side**2].reshape(table.grid_side, -1)
        cells.flags.writeable = False
        return cells

    def lay(self, ground: Sequence[str] | ArrayLike) -> None:
        """Cover the arena with rows of text, or an array like `ground`. One that is not square gets walls around it.

        In a square arena, the walls of an odd row or column go to the top or the right.
        """
        is_text = isinstance(ground, Sequence) and all(isinstance(row, str) for row in ground)
        cells = ground_from_rows(ground) if is_text else np.array(ground, float)  # type: ignore[arg-type]
        if cells.ndim != 2 or not cells.size:
            raise InputError("the ground must be rows of numbers or of text")
        _check_size(*cells.shape)
        _check_ground(cells)
        cells = _squared(cells, self._arena)
        side = len(cells)
        if len(buried := np.flatnonzero(cells.ravel()[self._occupied(side)] == WALL)):
            raise InputError(f"this map would put {len(buried)} fighters inside walls; lay it before creating them")
        for guard in self.guards:
            guard(cells)
        table, old = self._table, self.as_built
        cells = abs(cells)
        if old is not None and old.shape == cells.shape:
            cells[np.signbit(old) & (cells == OPEN)] = BUILT
        table.wake("terrain")
        table.grid_side, table.cells_a_unit, table.clearance = side, side / (2 * table.half), self._clearance
        table.load("ground", cells.ravel())
        for axis, within in zip("xy", self._points(), strict=True) if not self._arena.is_square else ():
            on_edge = np.flatnonzero(table.array(axis) != within)
            table.write(on_edge, {axis: within[on_edge]})
        self._changed()

    def paint(self, x: float, y: float, ground: float) -> bool:
        """Change the cell at a point. Returns whether it changed: no wall goes off the arena, or onto anyone."""
        table = self._table
        _check_ground(np.array(finite("ground", ground)))
        if not self._arena.holds((finite("x", x), finite("y", y))) or (not table.terrain and ground == OPEN):
            return False
        if not table.terrain:
            self.lay(self._bare())
        cell = cell_at(table, x, y)
        is_built = math.copysign(1, table.ground[cell]) < 0
        if (OPEN if is_built else table.ground[cell]) == ground or (
            ground == WALL and cell in self._occupied(table.grid_side)
        ):
            return False
        if self.guards and not self._allows(cell, ground):
            return False
        table.ground[cell] = abs(ground)
        self._changed()
        return True

    def fill(self, area: Sequence[float], ground: float) -> int:
        """Change every cell of an area (x0, y0, x1, y1) at once, as `paint` would. Returns how many changed."""
        table, area = self._table, self._arena.inside("area", area, 4)
        _check_ground(np.array(finite("ground", ground)))
        if not table.terrain:
            self.lay(self._bare())
        before = np.array(self.ground)
        cells, occupied = before.copy(), self._occupied(table.grid_side)
        cells[self._spans(area)] = ground
        if ground == WALL:
            cells.flat[occupied] = before.flat[occupied]
        if changed := int((_squared(cells, self._arena) != before).sum()):
            self.lay(cells)
        return changed

    def build_on(self, solid: Array) -> None:
        """For a system with buildings: make walls of these open cells, and open those that it made walls before."""
        table = self._table
        if not table.terrain and solid.any():
            self.lay(np.ones(solid.shape))
        if (laid := self.ground) is not None:
            cells = np.where(solid & (laid == OPEN), BUILT, laid).ravel()
            if (cells != table.array("ground")[: cells.size]).any():
                table.load("ground", cells)
                self._changed()

    def has_room(self, area: Sequence[float]) -> bool:
        return not self._table.terrain or len(self._open_cells(area)[0]) > 0

    def check_open(self, area: Sequence[float]) -> None:
        if not self.has_room(area):
            is_point = tuple(area[:2]) == tuple(area[2:])
            raise InputError(
                f"position {tuple(area[:2])} is inside a wall" if is_point else f"area {tuple(area)} is all wall"
            )

    def scatter(self, area: Sequence[float], draw: Callable[[int], Any]) -> tuple[Any, Any]:
        """Points on open ground in an area, from numbered draws between 0 and 1."""
        table, (x0, y0, x1, y1) = self._table, area
        if (x0, y0) == (x1, y1):
            return x0, y0
        if not table.terrain:
            return x0 + (x1 - x0) * draw(0), y0 + (y1 - y0) * draw(1)
        rows, columns = self._open_cells(area)
        picks = np.asarray(draw(2) * len(rows)).astype(np.int64)
        coordinates = []
        for number, (lines, ends) in enumerate([(columns, (x0, x1)), (rows, (y0, y1))]):
            low, high = (
                np.clip((lines[picks] + inset) / table.cells_a_unit - table.half, min(ends), max(ends))
                for inset in (0.3, 0.7)
            )
            coordinates.append(low + (high - low) * draw(number))
        return coordinates[0], coordinates[1]

    def _allows(self, cell: int, ground: float) -> bool:
        cells = np.array(self.ground)
        cells.flat[cell] = ground
        try:
            for guard in self.guards:
                guard(cells)
        except InputError:
            return False
        return True

    @property
    def _arena(self) -> Arena:
        return Arena.of(self._table)

    def _bare(self) -> Array:
        """Open ground, in cells of about a unit."""
        side = math.ceil(max(self._arena))
        halved = math.ceil(min(self._arena)) % 2 != side % 2  # so that their edges are the arena's
        return np.ones((min(side * (1 + halved), MAX_MAP_SIDE),) * 2)

    def _spans(self, area: Sequence[float]) -> tuple[slice, slice]:
        """An area's rows and columns. A far edge that only touches a cell leaves it out."""
        rows, columns = (
            slice(line_of(self._table, low), line_of(self._table, max(high - _HAIR, low)) + 1)
            for low, high in (sorted(area[1::2]), sorted(area[::2]))
        )
        return rows, columns

    def _open_cells(self, area: Sequence[float]) -> tuple[Array, Array]:
        ground, spans = self.ground, self._spans(area)
        assert ground is not None
        rows, columns = np.nonzero(ground[spans])
        return rows + spans[0].start, columns + spans[1].start

    def _points(self) -> list[Array]:
        """Where everyone is. One on the very edge counts as within it, since a rectangle has wall beyond."""
        edges = np.divide(self._arena, 2) - _HAIR
        return [self._table.array(axis).clip(-edge, edge) for axis, edge in zip("xy", edges, strict=True)]

    def _occupied(self, side: int) -> Array:
        table = self._table
        present, scale = table.array("present") != 0, side / (2 * table.half)
        columns, rows = (
            np.minimum((along[present] + table.half) * scale, side - 1).astype(int) for along in self._points()
        )
        cells: Array = rows * side + columns
        return cells

    def _changed(self) -> None:
        table = self._table
        cells = table.array("ground")[: table.grid_side**2].tobytes()
        table.terrain_version = 1 + (zlib.crc32(cells) << 30 | zlib.adler32(cells) >> 2)
        table.write(slice(table.count), {"way_until": 0, "stopover": NOBODY, "refuge": NOBODY, "refuge_until": 0})
        table.fit_paths()
