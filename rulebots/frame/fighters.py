"""The fighters of a frame, as an array for each thing that there is to know of them."""

from collections.abc import Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np

from rulebots.frame.rule_numbers import rules_of
from rulebots.frame.shapes import Array

SHAPES = (None, "soldier", "archer", "medic", "grenadier", "brute")
"""The figures that a fighter can be drawn as."""
DOTS_BELOW = 5.0
"""Pixels a unit below which a fighter is only a dot, and whatever it wears would be lost."""


def stature(max_health: Array) -> Array:
    """How many times its usual size a fighter is drawn. One with the health of a boss looks like one."""
    size: Array = np.clip(max_health / 125 + 0.6, 1.0, 1.6)
    return size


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
    walking: Array
    """Whether it has moved lately. It is worked out only where some kind has a sprite."""

    @classmethod
    def of(cls, table: Any, rows: Array) -> Self:
        """A copy of some rows of a table, with no rule."""
        return cls._make([*(table.array(name)[rows] for name in _COLUMNS), np.full(len(rows), -1), *_usual(len(rows))])

    @classmethod
    def joined(cls, groups: Sequence["Fighters"]) -> Self:
        return cls._make(map(np.concatenate, zip(*groups, strict=True)))

    def only(self, which: Array | slice) -> Self:
        return type(self)(*[column[which] for column in self])


_COLUMNS = Fighters._fields[:-3]
_cells_of = attrgetter(*_COLUMNS, "rules", "choice", "present")
NO_FIGHTERS = Fighters(*np.zeros((len(Fighters._fields), 0), np.int64))


def _usual(count: int) -> tuple[Array, Array]:
    """Wholly seen, and standing."""
    return np.ones(count), np.zeros(count, bool)


class FighterCopy:
    """A table's columns as bytes. Taking it costs a fraction of a tick, and the rest waits until it is read.

    It is one block, sorted in place, since fresh memory is what a large copy pays most for.
    """

    def __init__(self, table: Any, numbers: Array) -> None:
        count, columns = table.count, _cells_of(table)
        self._numbers, self._count, self._formats = numbers, count, [cells.format for cells in columns]
        self._block = bytearray().join([cells[:count] for cells in columns])

    def read(self) -> Fighters:
        return self._sorted

    @cached_property
    def _sorted(self) -> Fighters:
        block, start = [], 0
        for sort in self._formats:
            block.append(np.frombuffer(self._block, sort, self._count, start))
            start += block[-1].nbytes
        if not block[-1].all():
            rows = np.flatnonzero(block[-1])
            for column in block:
                column[: len(rows)] = column[rows]
            block = [column[: len(rows)] for column in block]
        *columns, lists, choice, present = block
        return Fighters._make([*columns, rules_of(self._numbers, lists, choice, present), *_usual(len(present))])
