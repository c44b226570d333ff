"""A green cross over those whose health has just risen. The world keeps no record of that, so frames are compared."""

from collections.abc import Iterator

import numpy as np

from rulebots.engine.table import Table
from rulebots.frame.palette import ACCENT, NIGHT
from rulebots.frame.shapes import Array, Line

SHOWN_FOR = 30  # ticks


class Healed:
    def __init__(self) -> None:
        self._tick = 0
        self._ids: Array = np.empty(0, np.int64)  # of the wounded, and of those still shown
        self._shares: Array = np.empty(0)  # of full health, which a new level leaves as it is
        self._since: Array = np.empty(0, np.int64)

    def look(self, table: Table) -> tuple[Array, Array]:
        """The rows of those healed of late, and how many ticks ago."""
        column, tick = table.array, table.tick
        ids, shares = column("id"), column("health") / column("max_health")
        since = np.full(len(ids), tick - SHOWN_FOR)
        if len(ids) and 0 <= tick - self._tick <= SHOWN_FOR:  # not across a seek
            rows = np.minimum(ids.searchsorted(self._ids), len(ids) - 1)
            anew = (shares[rows] > self._shares + 1e-9) & (tick - self._since >= SHOWN_FOR)
            here = (ids[rows] == self._ids) & (shares[rows] > 0)
            since[rows[here]] = np.where(anew, tick, self._since)[here]
        shown = (since > tick - SHOWN_FOR) & (since <= tick)
        kept = shown | (shares < 1)
        self._tick, self._ids, self._shares, self._since = tick, ids[kept], shares[kept], since[kept]
        return np.flatnonzero(shown), tick - since[shown]


def crosses(places: Array, ages: Array) -> Iterator[Line]:
    risen = ages / SHOWN_FOR
    at = places + np.array([0.25, 0.2]) + np.outer(risen, (0, 0.7))
    for radius, colour in ((0.085, NIGHT), (0.055, ACCENT)):
        yield from (Line(at - arm, at + arm, radius, colour, 1 - risen**3) for arm in 0.14 * np.eye(2))
