"""The fighters of a frame, as an array for each thing that there is to know of them."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np

from rulebots.frame.rule_numbers import rules_of
from rulebots.frame.shapes import Array

SHAPES = (None, "soldier", "archer", "medic", "grenadier", "brute", "cavalry")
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
_RULE_COLUMNS = ("rules", "choice", "present")
NO_FIGHTERS = Fighters(*np.zeros((len(Fighters._fields), 0), np.int64))


def _usual(count: int) -> tuple[Array, Array]:
    """Wholly seen, and standing."""
    return np.ones(count), np.zeros(count, bool)


class FighterCopy:
    """A table's columns as bytes. Taking it costs a fraction of a tick, and each column waits until it is read.

    It is one block, since fresh memory is what a large copy pays most for.
    """

    def __init__(self, table: Any, numbers: Array, names: tuple[str, ...] = _COLUMNS) -> None:
        layout: Any = type(table)
        count, (cells_of, self._starts) = table.count, _layout(layout, names)
        self._numbers, self._count = numbers, count
        self._block = bytearray().join([cells[:count] for cells in cells_of(table)])
        has_gaps = self._block.find(0, len(self._block) - count) >= 0  # `present` comes last, with a byte a row
        self._rows = self._raw("present").view(bool).nonzero()[0] if has_gaps else None
        self._read: dict[str, Array] = {}

    def column(self, name: str) -> Array:
        if name not in self._read:
            self._read[name] = self._raw(name) if self._rows is None else self._raw(name).take(self._rows)
        return self._read[name]

    def rules(self) -> Array:
        return rules_of(self._numbers, *map(self.column, _RULE_COLUMNS))

    def read(self) -> Fighters:
        return self._whole

    @cached_property
    def _whole(self) -> Fighters:
        return Fighters._make([*map(self.column, _COLUMNS), self.rules(), *_usual(len(self.column("id")))])

    def _raw(self, name: str) -> Array:
        sort, start = self._starts[name]
        return np.frombuffer(self._block, sort, self._count, start * self._count)


@cache
def _layout(table_class: Any, names: tuple[str, ...]) -> tuple[Callable[[Any], Any], dict[str, tuple[Any, int]]]:
    """What fetches the columns, and for each its type and the bytes a row of those before it."""
    sorts = {name: np.dtype(table_class.fields[name].dtype) for name in (*names, *_RULE_COLUMNS)}
    starts = accumulate((sort.itemsize for sort in sorts.values()), initial=0)
    return attrgetter(*sorts), {name: (sorts[name], start) for name, start in zip(sorts, starts, strict=False)}
