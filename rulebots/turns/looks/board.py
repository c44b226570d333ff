"""The board, its objects and what flies over it, as shapes."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from rulebots.engine.columns import Array
from rulebots.frame import Circle, Line
from rulebots.frame.palette import ACCENT, ALARM, INK, NIGHT, NOTICE, Colour
from rulebots.turns.cells import Cell
from rulebots.turns.looks.motion import Motion
from rulebots.world.world import World

_WOOD, _HOOP, _STONE, _FIRE = (178, 62, 44), (70, 34, 28), (122, 126, 134), (255, 150, 50)


def grid(world: World) -> Iterator[Line]:
    half = world.size / 2
    lines = np.arange(1 - half, half)
    start, end = (np.stack([lines, np.full(len(lines), edge)], axis=1) for edge in (-half, half))
    yield Line(start, end, 0.012, INK, 0.2)
    yield Line(start[:, ::-1], end[:, ::-1], 0.012, INK, 0.2)


def scenery_rows(world: World) -> Array:
    column = world.table.array
    found: Array = (column("team") < 0) & (column("speed") == 0)
    return found


def scenery(world: World, places: Array) -> Iterator[Line]:
    column = world.table.array
    shown = scenery_rows(world) & (column("health") > 0)
    is_trap, is_barrel = column("trap") > 0, column("explosive") > 0
    traps, barrels, rocks = (places[shown & mask] for mask in (is_trap, is_barrel & ~is_trap, ~is_barrel & ~is_trap))
    yield Circle(traps, 0.4, NIGHT, 0.85)
    yield Circle(traps, 0.4, ALARM, rim=0.05)
    for tooth in range(8):
        way = np.array([math.cos(tooth * math.tau / 8), math.sin(tooth * math.tau / 8)])
        yield Line(traps + way * 0.14, traps + way * 0.33, 0.035, INK, fade=0.6)
    for places, radius in ((barrels, 0.38), (rocks, 0.43)):
        yield Circle(places + np.array([0.05, -0.06]), radius, NIGHT, 0.45)
    yield Circle(barrels, 0.36, _WOOD)
    yield Circle(barrels, 0.37, _HOOP, rim=0.06)
    yield Circle(barrels, 0.22, _HOOP, rim=0.035)
    yield Circle(barrels, 0.08, NOTICE)
    yield Line(rocks - (0.1, 0.06), rocks + np.array([0.1, 0.02]), 0.33, _STONE)
    yield Line(rocks + np.array([-0.12, 0.1]), rocks + np.array([0.04, 0.15]), 0.16, INK, 0.25)


def trail(cells: Sequence[Cell], colour: Colour) -> Line:
    places = np.reshape(cells, (-1, 2))
    return Line(places[:-1], places[1:], 0.04, colour, 0.9)


def flights(motion: Motion) -> Iterator[Line]:
    for (what, _, start, end, amount), share in motion.under_way():
        line = np.subtract(end, start)
        at = start + line * share
        if what == "arrow":
            yield Line(at - line / max(math.hypot(*line), 1) * 0.6, at, 0.04, INK, fade=0.7)
        elif what == "bomb":
            up = at + np.array([0, 4 * share * (1 - share)])
            yield Circle(at, 0.13, NIGHT, 0.4)
            yield Circle(up, 0.17, NIGHT)
            yield Circle(up, 0.18, _FIRE, rim=0.05)
        elif what == "blast":
            yield Circle(end, amount * math.sqrt(share), _FIRE, 0.85 * (1 - share * share))
            yield Circle(end, 0.6 * amount * math.sqrt(share), NOTICE, 1 - share)
        elif what in ("hurt", "heal"):
            yield Circle(end, 0.3 + 0.3 * share, ALARM if what == "hurt" else ACCENT, 1 - share, rim=0.07)
