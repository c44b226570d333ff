"""The fighters of a frame, as an array for each thing that there is to know of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from rulebots.frame.shapes import Array

SHAPES = (None, "soldier", "archer", "medic", "grenadier", "brute")
"""The figures that a fighter can be drawn as."""
DOTS_BELOW = 5.0
"""Pixels a unit below which a fighter is only a dot, and whatever it wears would be lost."""


class Fighters(NamedTuple):
    """In order of id. The dead are among them until the world removes them."""

    id: Array
    x: Array
    y: Array
    face_x: Array
    face_y: Array
    team: Array
    kind: Array
    """A place in the frame's `kinds`."""
    health: Array
    max_health: Array
    reach: Array
    hurt_at: Array
    """A tick, as are the next three, on the clock of the frame's `tick`."""
    struck_at: Array
    born: Array
    died_at: Array
    rule: Array
    """A place in the frame's `rules`, or -1."""
    opacity: Array

    @classmethod
    def of(cls, table: Any, rows: Array, rules: Array | None = None) -> Self:
        """A copy of some rows of a table. `rules` has a number for every row."""
        count = len(rows)
        columns = map(table.array, _COLUMNS)
        # Copying a whole column is several times quicker than picking from it.
        copies = map(np.ndarray.copy, columns) if count == table.count else [column[rows] for column in columns]
        return cls._make([*copies, np.full(count, -1) if rules is None else rules[rows], np.ones(count)])

    @classmethod
    def joined(cls, groups: Sequence["Fighters"]) -> Self:
        return cls._make(map(np.concatenate, zip(*groups, strict=True)))

    def only(self, which: Array | slice) -> Self:
        return self._make(column[which] for column in self)


_COLUMNS = Fighters._fields[:-2]
NO_FIGHTERS = Fighters._make(np.zeros(0, np.int64) for _ in Fighters._fields)
