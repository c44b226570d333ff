"""Everyone at one moment: arrays for those who want speed, and rows for those who want a loop."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from rulebots.frame.fighters import FighterCopy
from rulebots.frame.shapes import Array

COLUMNS = ("id", "x", "y", "face_x", "face_y", "team", "kind", "health", "max_health")


class Fighter(NamedTuple):
    id: int
    x: float
    y: float
    facing: float
    """In radians, anticlockwise from the x axis."""
    team: int
    kind: str
    health: float
    max_health: float
    rule: str | None
    """The name of the rule that it chose last."""


class Roster:
    """Has an array for each field of `Fighter`, in order of id. Later ticks do not change it."""

    id: Array
    x: Array
    y: Array
    team: Array
    health: Array
    max_health: Array

    def __init__(self, copy: FighterCopy, kinds: Sequence[str], rules: Sequence[str]) -> None:
        self._copy, self._kinds, self._rules = copy, kinds, rules

    def __getattr__(self, name: str) -> Array:
        if name not in Roster.__annotations__:
            raise AttributeError(f"a roster has no {name!r}. It has {', '.join(Fighter._fields)}")
        return self._copy.column(name)

    @cached_property
    def facing(self) -> Array:
        angles: Array = np.arctan2(self._copy.column("face_y") + 0.0, self._copy.column("face_x"))
        return angles

    @cached_property
    def kind(self) -> Array:
        return np.array(self._kinds, object).take(self._copy.column("kind"))

    @cached_property
    def rule(self) -> Array:
        return np.array([*self._rules, None], object).take(self._copy.rules())

    def __len__(self) -> int:
        return len(self.id)

    def __iter__(self) -> Iterator[Fighter]:
        return map(Fighter._make, zip(*(getattr(self, name).tolist() for name in Fighter._fields), strict=True))
