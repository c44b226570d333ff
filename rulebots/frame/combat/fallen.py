"""Bodies that the world has removed, kept until they have finished falling and fading."""

import numpy as np

from rulebots.engine.table import Table
from rulebots.frame.fighters import NO_FIGHTERS, Fighters
from rulebots.frame.shapes import Array

LINGER = 150  # ticks


class Fallen:
    def __init__(self) -> None:
        self._bodies = NO_FIGHTERS  # still in the world a tick ago
        self._removed = NO_FIGHTERS  # oldest first
        self._last_seen: Array = np.zeros(0, np.int64)  # the tick, for each of those

    def observe(self, table: Table) -> None:
        """Call after every tick: a removed row can vanish at any time."""
        present = table.array("present") != 0
        if len(self._bodies.id):
            gone = self._bodies.only(np.isin(self._bodies.id, table.array("id")[present], invert=True))
            kept = slice(self._last_seen.searchsorted(table.tick - LINGER), None)
            self._removed = Fighters.joined([self._removed.only(kept), gone])
            self._last_seen = np.append(self._last_seen[kept], np.full(len(gone.id), table.tick - 1))
        rows = np.flatnonzero(present & (table.array("health") <= 0))
        self._bodies = Fighters.of(table, rows) if len(rows) else NO_FIGHTERS

    def at(self, tick: int) -> Fighters:
        kept = slice(self._last_seen.searchsorted(tick - LINGER, "right"), None)
        return self._removed.only(kept)._replace(opacity=1 - (tick - self._last_seen[kept]) / LINGER)
