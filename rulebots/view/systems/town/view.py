"""How a town joins the window."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np
from arcade import ArcadeContext

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.frame.palette import INK, NIGHT
from rulebots.town.plots import Tile
from rulebots.view.controls import Controls, Page
from rulebots.view.inspector import scrolling
from rulebots.view.keys import Binding, Press
from rulebots.view.layer import Decal, Layer
from rulebots.view.marks import PAD, Box, Button, Mark, covers, is_card
from rulebots.view.places import PlacesDecal
from rulebots.view.strokes import strokes
from rulebots.view.systems import SystemView
from rulebots.view.systems.town import build_bar
from rulebots.view.systems.town.builder import DEMOLISH, DRAGGED, TOOLS, Builder, Plan
from rulebots.view.systems.town.building_card import LEAST_HEIGHT, building_card
from rulebots.view.systems.town.ground import Meadow, Paintbox, Raised, TownLayer
from rulebots.view.systems.town.layout import BETWEEN, free_columns
from rulebots.view.systems.town.overlays import OVERLAYS, Overlay
from rulebots.view.systems.town.readings import Readings, town_of
from rulebots.view.systems.town.sheet import Sheet
from rulebots.view.systems.town.summary import legend_card, summary_rows
from rulebots.view.systems.town.traffic import fires, walkers

T = TypeVar("T")


def _next(choices: Sequence[T], now: T | None, press: Press) -> T | None:
    ring = [None, *choices]
    return ring[(ring.index(now) + (-1 if press.shift else 1)) % len(ring)]


class View(SystemView):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self.builder = Builder(controls)
        self.overlay: Overlay | None = None
        self._readings = Readings(controls)
        self._chosen: Tile | None = None  # a tile, since a house may merge into another
        self._summary_page, self._building_page = Page(), Page()
        self._cards: list[Box] = []
        self._is_new = True  # until the user has picked a tool or a building
        self._paintbox: Paintbox | None = None
        self._flags: list[Raised] = []
        controls.guide_open = controls.charts_open = False  # the town's cards have their places
        self.bindings = (
            Binding("I", "Next building tool", {"I": 0}, lambda _, it: self._take(_next(TOOLS, self.builder.tool, it))),
            Binding("Delete", "Demolish", {"DELETE": 0, "BACKSPACE": 0}, lambda *_: self._take(DEMOLISH)),
            Binding("O", "Next overlay", {"O": 0}, lambda _, press: self._next_overlay(press)),
        )

    def floor(self, ctx: ArcadeContext, decals: Sequence[Decal]) -> Decal | None:
        if "regions" in self.controls.battle.world.systems:
            return None
        self._flags = [Raised(ctx, decal) for decal in decals if isinstance(decal, PlacesDecal)]
        decals = [decal for decal in decals if not isinstance(decal, PlacesDecal)]
        return Meadow(ctx, decals, lambda: self.builder.tool is not None)

    def layer(self, ctx: ArcadeContext) -> Layer:
        self._paintbox = self._paintbox or Paintbox(ctx)
        sheet = Sheet(self.controls, self._readings, self.builder)
        return TownLayer(self._paintbox, lambda: sheet.cells(self.overlay, self.plan()), self._flags)

    def below(self) -> Sequence[Array]:
        return [*walkers(town_of(self.controls).table, self.controls.camera)]

    def above(self) -> Sequence[Array]:
        return [*fires(town_of(self.controls).table, self.controls.camera), *self._outline()]

    def panel(self) -> Sequence[Mark]:
        marks = list(self._marks())
        self._cards = list(filter(is_card, marks))
        return marks

    def hint(self) -> str:
        if plan := self.plan():
            return self.builder.words(plan)
        if tool := self.builder.tool:
            return f"{'Drag' if tool in DRAGGED else 'Click'} on the map. A right click puts the tool down"
        return "Click a house to see what it needs" * self._is_new

    def plan(self) -> Plan | None:
        """What the tool would do if the button went up now."""
        pointer = self.controls.pointer
        if pointer is None or (not self.builder.is_dragging and any(map(self._is_pointed_at, self._cards))):
            return None
        return self.builder.plan(*self.controls.camera.to_world(*pointer))

    def click(self, x: float, y: float) -> bool:
        """A fighter comes before the building that it stands on."""
        controls, plots = self.controls, town_of(self.controls).plots
        if self.builder.tool:
            return "regions" not in controls.battle.world.systems  # off the map, unless that is another region
        was_open, self._chosen = self._slot() != NOBODY, None
        if controls.fighter_at(x, y) is not None:
            return False
        if plots.slot_at(*plots.tile_at((x, y))) == NOBODY:
            return was_open
        self._chosen, self._building_page, self._is_new = plots.tile_at((x, y)), Page(), False
        self._make_way()
        return True

    def press(self, x: float, y: float, primary: bool) -> bool:
        if primary:
            return self.builder.press(x, y)
        was_dragging = self.builder.is_dragging
        self.builder.cancel()
        return was_dragging

    def release(self, x: float, y: float) -> None:
        self.builder.release(x, y)

    def dismiss(self) -> bool:
        if self.builder.tool:
            self.builder.take(None)
        elif self._slot() != NOBODY:
            self._chosen = None
        elif self.overlay and self.controls.battle.bench.selected is None:
            self.overlay = None
        else:
            return False
        return True

    def _take(self, tool: str | None) -> None:
        self.builder.take(tool)
        if self.builder.tool:
            self._make_way()

    def _make_way(self) -> None:
        """The key guide and the inspector take the place of the tools, the building's card and the legend."""
        self.controls.select(None)
        self.controls.guide_open = False

    def _next_overlay(self, press: Press) -> None:
        self.overlay = _next(list(OVERLAYS.values()), self.overlay, press)
        self._make_way()

    def _toggle_overlay(self, name: str) -> None:
        self.overlay = None if self.overlay is OVERLAYS[name] else OVERLAYS[name]
        self._make_way()

    def _slot(self) -> int:
        """Of the building whose card is open."""
        if self._chosen is None or self.controls.battle.bench.selected is not None:
            return NOBODY
        return town_of(self.controls).plots.slot_at(*self._chosen)

    def _is_pointed_at(self, area: Box | Button) -> bool:
        x, y = self.controls.pointer or (-1, -1)
        return covers(area, x, self.controls.camera.height - y)

    def _marks(self) -> Iterator[Mark]:
        controls, town = self.controls, town_of(self.controls)
        self._is_new &= self.builder.tool is None
        left, right = free_columns(controls, self)
        if left.height >= 90:
            rows = summary_rows(town, self._readings, self.overlay, self._toggle_overlay)
            yield from scrolling(self._summary_page, list(rows), left, 8, PAD)
        if controls.page.id is not None or controls.guide_open or right.height < build_bar.HEIGHT:
            return
        yield from build_bar.build_bar(self.builder, town.treasury, right, self._is_pointed_at)
        taken = build_bar.HEIGHT + BETWEEN
        yield from self._below_the_bar(right._replace(top=right.top + taken, height=right.height - taken))

    def _below_the_bar(self, room: Box) -> Iterator[Mark]:
        """If only one fits, the building's card comes before the legend."""
        slot = self._slot()
        if overlay := self.overlay:
            card, marks = legend_card(overlay, room, partial(self._toggle_overlay, overlay.name))
            rest = room._replace(height=card.top - BETWEEN - room.top)
            if rest.height >= (-BETWEEN if slot == NOBODY else LEAST_HEIGHT):
                room = rest
                yield from (card, *marks)
        if slot != NOBODY and room.height >= LEAST_HEIGHT:
            yield from building_card(self.controls, slot, self._building_page, room, self._close_card)

    def _close_card(self) -> None:
        self._chosen = None

    def _outline(self) -> Iterator[Array]:
        if (slot := self._slot()) == NOBODY:
            return
        town, pixel = town_of(self.controls), 1 / self.controls.camera.scale
        corner = town.plots.corner(*divmod(town.table.tile[slot], town.table.side))
        corners = np.add(corner, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * town.table.size[slot])
        for colour, width in ((NIGHT, 2.2), (INK, 1.1)):
            yield strokes(corners, np.roll(corners, 1, axis=0), width * pixel, colour)
