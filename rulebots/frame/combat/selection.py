"""The selected fighter: a ring round it, a line to its enemy, and what it can see."""

from collections.abc import Iterator

import numpy as np

from rulebots.combat.character import Character
from rulebots.frame.combat.field_of_view import field_of_view
from rulebots.frame.palette import ALARM, INK, NIGHT, NOTICE, SIGHT
from rulebots.frame.shapes import Circle, Line, Polygon, Shape
from rulebots.frame.viewer import Viewer


def ring(viewer: Viewer, me: Character) -> Iterator[Shape]:
    pixel = viewer.pixel
    here, radius = viewer.place_of(me), max(0.72, 9 * pixel)
    if me.has_enemy:
        there, gap = viewer.place_of(me.enemy), me.distance_to(me.enemy)
        yield Circle(there, 0.85 * radius, ALARM, rim=2 * pixel)
        if gap > 2 * radius:
            step = (there - here) * (radius / gap)
            yield Line(here + step, there - step * 0.85, pixel, ALARM, dash=10 * pixel)
    yield Circle(here, radius + 1.5 * pixel, NIGHT, 0.6, rim=5.5 * pixel)
    yield Circle(here, radius, INK, rim=2.5 * pixel)


def sight(viewer: Viewer, me: Character) -> Iterator[Shape]:
    """With a cross where it last saw an enemy that it has lost."""
    here, pixel = viewer.place_of(me), viewer.pixel
    if (outline := field_of_view(viewer.world, me, here)) is not None:
        yield Polygon(np.vstack([here, outline]), SIGHT, 0.13)
        yield Line(outline[:-1], outline[1:], pixel / 2, SIGHT, 0.4)
    if not me.has_enemy and (spot := me.last_seen) is not None:
        radius = max(0.4, 7 * pixel)
        arms = np.array([(1, 1), (1, -1)]) * 0.4 * radius
        yield Line(here, spot, 0.8 * pixel, NOTICE, 0.8, dash=6 * pixel)
        yield Circle(spot, radius, NOTICE, rim=1.5 * pixel)
        yield Line(np.subtract(spot, arms), np.add(spot, arms), pixel, NOTICE)
