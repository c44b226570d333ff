"""A town's looks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.frame import Floor, Key, Layer, Line, Looks, Panel, Tiles, Viewer
from rulebots.frame.palette import INK, NIGHT
from rulebots.town.land import Tile
from rulebots.town.looks.art.atlas import paint_atlas
from rulebots.town.looks.art.canvas import TILE
from rulebots.town.looks.build_bar import build_bar
from rulebots.town.looks.builder import DEMOLISH, DRAGGED, TOOLS, Builder, Plan
from rulebots.town.looks.building_card import building_card
from rulebots.town.looks.overlays import OVERLAYS, Overlay
from rulebots.town.looks.summary import legend_card, summary
from rulebots.town.looks.surveys import Surveys
from rulebots.town.looks.tile_map import TileMap
from rulebots.town.looks.tints import TINTS
from rulebots.town.looks.traffic import fires, walkers
from rulebots.town.town import Town

T = TypeVar("T")


class TownLooks(Looks):
    system: Town
    sides = ("left", "right")
    pictures = {"town": paint_atlas}  # noqa: RUF012 - never changed
    keys = (
        Key("I", "Next building tool", "next_tool"),
        Key("Delete Backspace", "Demolish", ("take_tool", DEMOLISH)),
        Key("O", "Next overlay", "next_overlay"),
    )

    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name)
        self.builder = Builder(viewer)
        self.overlay: Overlay | None = None
        self._surveys = Surveys(viewer)
        self._maps: dict[Town, TileMap] = defaultdict(lambda: TileMap(viewer, self._surveys, self.builder))
        self._chosen: Tile | None = None  # a tile, since a house may merge into another
        self._is_new = True  # until the user has picked a tool or a building

    def floor(self) -> Floor:
        return Floor("grass", ruled=self.builder.tool is not None)

    def ground(self) -> Iterator[Layer]:
        tile_map = self._maps[self.system]
        cells = tile_map.cells(self.overlay, self.plan())
        yield self.keep("map", tile_map.changes, lambda: [Tiles("town", TILE, cells, TINTS)])

    def below(self) -> Iterator[Line]:
        return walkers(self.system.table, self.viewer.camera)

    def above(self) -> Iterator[Line]:
        yield from fires(self.system.table, self.viewer.camera)
        if (slot := self._slot()) != NOBODY:
            town = self.system
            corner = town.land.corner(*divmod(town.table.tile[slot], town.table.side))
            corners = np.add(corner, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * town.table.size[slot])
            for colour, width in ((NIGHT, 2.2), (INK, 1.1)):
                yield Line(corners, np.roll(corners, 1, axis=0), width * self.viewer.pixel, colour)

    def panels(self) -> Iterator[Panel]:
        yield Panel(rows=summary(self.system, self._surveys, self.overlay))
        yield build_bar(self.builder.tool, self.system.treasury)
        if (slot := self._slot()) != NOBODY:
            yield building_card(self.system, slot)
        if self.overlay:
            yield legend_card(self.overlay)

    def hint(self) -> str:
        if plan := self.plan():
            return self.builder.words(plan)
        if tool := self.builder.tool:
            return f"{'Drag' if tool in DRAGGED else 'Click'} on the map. A right click puts the tool down"
        return "Click a house to see what it needs" * self._is_new

    def plan(self) -> Plan | None:
        """What the tool would do if the button went up now."""
        return self.builder.plan(*aim) if self.builder.tool and (aim := self.viewer.aim) else None

    def click(self, at: Vec) -> bool:
        """A fighter comes before the building that it stands on."""
        if self.builder.tool:  # off the map, or the press would have been taken
            return True
        land, was_open, self._chosen = self.system.land, self._slot() != NOBODY, None
        if self.viewer.fighter_at(at) is not None:
            return False
        if land.slot_at(*land.tile_at(at)) == NOBODY:
            return was_open
        self._chosen, self._is_new = land.tile_at(at), False
        self.viewer.make_way("right")
        return True

    def press(self, at: Vec, primary: bool) -> bool:
        if primary:
            return self.builder.press(*at)
        was_dragging = self.builder.is_dragging
        self.builder.cancel()
        return was_dragging

    def release(self, at: Vec) -> None:
        self.builder.release(*at)

    def dismiss(self) -> bool:
        if self.builder.tool:
            self.builder.take(None)
        elif self._slot() != NOBODY:
            self.close_card()
        elif self.overlay and self.viewer.selected_id is None:
            self.overlay = None
        else:
            return False
        return True

    def take_tool(self, tool: str | None) -> None:
        self.builder.take(tool)
        if self.builder.tool:
            self._is_new = False
            self.viewer.make_way("right")

    def next_tool(self) -> None:
        self.take_tool(self._next(TOOLS, self.builder.tool))

    def next_overlay(self) -> None:
        self.overlay = self._next(list(OVERLAYS.values()), self.overlay)
        self.viewer.make_way("right")

    def toggle_overlay(self, name: str) -> None:
        self.overlay = None if self.overlay is OVERLAYS[name] else OVERLAYS[name]
        self.viewer.make_way("right")

    def close_card(self) -> None:
        self._chosen = None

    def _next(self, choices: Sequence[T], now: T | None) -> T | None:
        ring = [None, *choices]
        return ring[(ring.index(now) + (-1 if self.viewer.shift else 1)) % len(ring)]

    def _slot(self) -> int:
        """Of the building whose card is open."""
        if self._chosen is None or self.viewer.selected_id is not None:
            return NOBODY
        return self.system.land.slot_at(*self._chosen)
