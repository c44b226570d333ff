"""The card of tools."""

from collections.abc import Callable, Iterator
from functools import partial

from rulebots.frame.palette import ACCENT, ALARM, FAINT, INK, LIT, NOTICE, WELL
from rulebots.town.catalogue import DESIGNS, ROAD, ROAD_COST
from rulebots.view.marks import Box, Button, Mark, Plot, Text
from rulebots.view.rule_rows import ACROSS
from rulebots.view.systems.town.builder import DEMOLISH, TOOLS, Builder
from rulebots.view.systems.town.icons import icon
from rulebots.view.systems.town.sprites import sprite_of

_COLUMNS = 7
_PITCH = ACROSS // _COLUMNS
_GRID = _PITCH * -(-len(TOOLS) // _COLUMNS)
HEIGHT = _GRID + 62
_OTHERS = {DEMOLISH: (0, "Clears buildings, ruins and roads"), ROAD: (ROAD_COST, "Walkers serve two tiles either side")}


def build_bar(builder: Builder, treasury: int, room: Box, is_pointed_at: Callable[[Button], bool]) -> Iterator[Mark]:
    left, top, described = room.left + 15, room.top + 12, builder.tool
    yield room._replace(height=HEIGHT)
    for place, tool in enumerate(TOOLS):
        x, y, is_held = left + _PITCH * (place % _COLUMNS), top + _PITCH * (place // _COLUMNS), tool == builder.tool
        button = Button(x - 1, y - 1, _PITCH, _PITCH, partial(builder.take, tool), hover=lambda: None)
        side = _PITCH - 2
        yield Plot(
            x, y, side, side, icon(None if tool == DEMOLISH else sprite_of(tool), side, LIT if is_held else WELL)
        )
        if is_pointed_at(button):
            described = tool
        if is_held or described == tool:
            edges = (x, y, side, 2), (x, y + side - 2, side, 2), (x, y, 2, side), (x + side - 2, y, 2, side)
            yield from (Box(*edge, ACCENT if is_held else INK, 0, 2) for edge in edges)
        yield button
    top += _GRID
    if described is None:
        yield Text("Build", left, top + 14, size=11, bold=True)
        yield Text("Pick one, then click or drag on the map", left, top + 33, FAINT, 9, room=ACROSS)
        return
    cost, purpose = _OTHERS.get(described) or (DESIGNS[described].cost, DESIGNS[described].purpose)
    yield Text(described.capitalize(), left, top + 14, size=11, bold=True)
    colour = ALARM if cost > treasury else NOTICE
    yield Text(f"Costs {cost:,}" if cost else "Free", left + ACROSS - 2, top + 14, colour, 10, "right")
    yield Text(purpose.removeprefix("Its walker ").capitalize(), left, top + 33, FAINT, 8, room=ACROSS + 8)
