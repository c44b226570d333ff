"""The pieces that lie in the arena."""

import math
from collections.abc import Sequence

import numpy as np

from rulebots.crafting.book import RecipeBook
from rulebots.crafting.columns import BACK_AT, DROPPED, ITEM, PILE, REGROW, CraftColumns, X, Y
from rulebots.crafting.section import Scatter
from rulebots.engine.chance import chance
from rulebots.engine.columns import Array
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.files.problems import at
from rulebots.world.arena import Arena

_SCATTER = -20  # a purpose for `chance`
_NEVER = 1e18
_SPREAD, _GOLDEN_ANGLE = 0.3, 2.4


class Floor:
    """A piece keeps its number while it lies there, since fighters remember which they are making for."""

    def __init__(self, table: CraftColumns, book: RecipeBook) -> None:
        self._table, self._book, self._names = table, book, list(book.items)

    @property
    def rows(self) -> Array:
        return self._table.pile_rows()

    def lying(self) -> Array:
        rows: Array = self.rows[self.rows[:, BACK_AT] <= self._table.tick]
        return rows

    def scatter(self, entries: Sequence[Scatter]) -> None:
        table = self._table
        for index, entry in enumerate(entries):
            with at("crafting", "scatter", index):
                whole = Arena.of(table).corners
                x0, y0, x1, y1 = whole if entry.area is None else Arena.of(table).inside("area", entry.area, 4)
            ids = np.arange(table.pile_count, table.pile_count + entry.count, dtype=np.uint64)
            rows, names = np.zeros((entry.count, PILE)), [entry.item] if entry.item else self._book.sources
            rows[:, ITEM] = np.resize([self._names.index(name) for name in names], entry.count)
            rows[:, X] = x0 + (x1 - x0) * chance(table.seed, ids, 0, _SCATTER)
            rows[:, Y] = y0 + (y1 - y0) * chance(table.seed, ids, 1, _SCATTER)
            rows[:, REGROW] = _NEVER if entry.regrow is None else round(entry.regrow * TICKS_PER_SECOND)
            self._append(rows)
        self.rows[:] = self.rows[np.argsort(self.rows[:, X], kind="stable")]
        table.count_scattered()

    def drop(self, names: Sequence[str], x: float, y: float) -> None:
        """Lay pieces round a point, so that each can be seen."""
        table, rows = self._table, self.rows
        free = np.flatnonzero((rows[:, REGROW] == DROPPED) & (rows[:, BACK_AT] == _NEVER))[: len(names)]
        new = np.zeros((len(names), PILE))
        for turn, name in enumerate(names):
            away, angle = _SPREAD * math.sqrt(min(turn, 9)), turn * _GOLDEN_ANGLE
            new[turn] = self._names.index(name), x + away * math.cos(angle), y + away * math.sin(angle), 0, DROPPED
        new[:, [X, Y]] = new[:, [X, Y]].clip(*np.reshape(Arena.of(table).corners, (2, 2)))
        rows[free] = new[: len(free)]
        self._append(new[len(free) :])

    def item_at(self, pile: int) -> str | None:
        piles, first = self._table.piles, PILE * pile
        return self._names[int(piles[first + ITEM])] if piles[first + BACK_AT] <= self._table.tick else None

    def take(self, pile: int) -> None:
        piles, first = self._table.piles, PILE * pile
        regrow = piles[first + REGROW]
        piles[first + BACK_AT] = _NEVER if regrow == DROPPED else self._table.tick + 1 + regrow

    def _append(self, rows: Array) -> None:
        table, start = self._table, self._table.pile_count
        if PILE * (start + len(rows)) > len(table.array("piles")):
            table.resize({"piles": 2 * PILE * (start + len(rows))})
        table.pile_count += len(rows)
        self.rows[start:] = rows
