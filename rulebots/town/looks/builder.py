"""The tool in the user's hand: what it would do where the mouse is, and doing it through the log."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.frame import Viewer
from rulebots.town.catalogue import DESIGNS, KINDS, ROAD, a
from rulebots.town.construction import Build, Demolish, Quote
from rulebots.town.land import Tile
from rulebots.town.looks.art.sprites import sprite_of
from rulebots.town.looks.surveys import Kept, town_of
from rulebots.town.looks.tiles import TINT_SHIFT, pave, place, wash
from rulebots.town.looks.tints import PLANNED, REFUSED, WATERED
from rulebots.town.town import Town

DEMOLISH = "demolish"
TOOLS = (DEMOLISH, ROAD, *KINDS)
DRAGGED = (DEMOLISH, ROAD, "house", "garden")
_WIDEST = 48  # tiles of buildings in one drag; pricing more would hold up each frame


class Plan(NamedTuple):
    town: Town
    tool: str
    start: Tile
    end: Tile

    @property
    def area(self) -> tuple[slice, slice]:
        """The rows and columns from one end to the other that are on the map."""
        size = _size(self.tool)
        rows, columns = (
            slice(max(min(pair), 0), max(max(pair) + size, 0)) for pair in zip(self.start, self.end, strict=True)
        )
        return rows, columns

    @property
    def ends(self) -> tuple[tuple[float, float], tuple[float, float]]:
        return self.town.land.corner(*self.start), self.town.land.corner(*self.end)

    def doomed(self) -> Array:
        """The slots of what reaches into its area."""
        owners = self.town.table.grid("owner")[self.area]
        return np.flatnonzero(np.bincount(owners[owners != NOBODY]))


def _size(tool: str) -> int:
    return DESIGNS[tool].size if tool in DESIGNS else 1


class Builder:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._tool: str | None = None
        self._anchor: tuple[Town, Tile] | None = None  # where the mouse went down
        self._quote: Kept[Quote] = Kept()

    @property
    def tool(self) -> str | None:
        """The brush and the hero use the mouse too, and come first."""
        return None if self._viewer.mouse_is_taken else self._tool

    @property
    def is_dragging(self) -> bool:
        return self._anchor is not None

    def take(self, tool: str | None) -> None:
        """Taking up the one in hand puts it down."""
        self._tool, self._anchor = None if tool == self.tool else tool, None
        if self._tool:
            self._viewer.free_mouse()

    def plan(self, x: float, y: float) -> Plan | None:
        """For the mouse at a point of the arena."""
        town = town_of(self._viewer)
        if (tool := self.tool) is None or (self._anchor and self._anchor[0] is not town):
            return None
        side, back = town.table.side, (_size(tool) - 1) / 2
        row, column = town.land.tile_at((x - back, y - back))
        end = min(max(row, 0), side - _size(tool)), min(max(column, 0), side - _size(tool))
        if self._anchor is None or tool not in DRAGGED:
            return Plan(town, tool, end, end) if max(abs(x), abs(y)) < side / 2 else None
        start, reach = self._anchor[1], _WIDEST - 1 if tool in DESIGNS else side
        row, column = (min(max(to, at - reach), at + reach) for at, to in zip(start, end, strict=True))
        return Plan(town, tool, start, (row, column))

    def press(self, x: float, y: float) -> bool:
        self._anchor = None
        if plan := self.plan(x, y):
            self._anchor = plan.town, plan.start
        return plan is not None

    def cancel(self) -> None:
        self._anchor = None

    def release(self, x: float, y: float) -> None:
        plan, self._anchor = self.plan(x, y) if self._anchor else None, None
        if plan is None:
            return
        if plan.tool != DEMOLISH:
            self._viewer.change(Build(plan.tool, *plan.ends))
        elif self._losses(plan):  # or a stray click after a rewind would drop the ticks ahead
            self._viewer.change(Demolish(*plan.ends))

    def quote(self, plan: Plan) -> Quote:
        table, ground = plan.town.table, self._viewer.world.table
        key = plan, table.surveys, table.treasury, ground.terrain and ground.terrain_version
        return self._quote.get(key, lambda: plan.town.quote(plan.tool, *plan.ends))

    def words(self, plan: Plan) -> str:
        if plan.tool == DEMOLISH:
            losses = [_counted(count, name) for name, count in self._losses(plan).most_common()]
            listed = ", ".join(losses[:3]) + " and more" * (len(losses) > 3)
            return f"Demolish {listed}" if losses else "Nothing to demolish here"
        tiles, cost, refusal = self.quote(plan)
        if refusal:
            return refusal[0].upper() + refusal[1:]
        return f"Build {_counted(len(tiles), plan.tool)} for {cost:,}"

    def preview(self, plan: Plan, cells: Array) -> None:
        """Add it to the map's tiles."""
        table = plan.town.table
        if plan.tool == DEMOLISH:
            wash(cells, np.isin(table.grid("owner"), plan.doomed()), REFUSED)
            wash(cells, plan.area, REFUSED)
            return
        tiles, _, refusal = self.quote(plan)
        rows, columns = np.array(tiles or [plan.start]).T
        tint = REFUSED if refusal else PLANNED
        if not tiles:
            wash(cells, plan._replace(end=plan.start).area, REFUSED)
        elif plan.tool == ROAD:
            road, paved = table.grid("road") != 0, np.zeros_like(cells)
            road[rows, columns] = True
            pave(paved, road)
            cells[road] = paved[road] | cells[road] >> TINT_SHIFT << TINT_SHIFT
            wash(cells, (rows, columns), tint)
        else:
            if reach := DESIGNS[plan.tool].waters:
                row, column = plan.start
                around = plan._replace(start=(row - reach, column - reach), end=(row + reach, column + reach))
                wash(cells, around.area, WATERED)
            place(cells, rows * table.side + columns, np.full(len(rows), sprite_of(plan.tool)), tint)

    def _losses(self, plan: Plan) -> Counter[str]:
        table = plan.town.table
        kinds = np.bincount(table.array("kind")[plan.doomed()]).tolist()
        return +Counter(dict(zip(KINDS, kinds, strict=False)) | {ROAD: int(table.grid("road")[plan.area].sum())})


def _counted(count: int, kind: str) -> str:
    if kind == ROAD:
        return f"{count:,} tile{'s' * (count > 1)} of road"
    plural = kind if kind.endswith("s") else f"{kind[:-1]}ies" if kind.endswith("y") else f"{kind}s"
    return a(kind) if count == 1 else f"{count:,} {plural}"
