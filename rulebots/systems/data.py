"""The state that a system declares. It lies in the world's table, so it is saved, hashed and rewound with the rest."""

import numbers
import sys
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_TEAMS
from rulebots.core.vec import Vec
from rulebots.engine.fields import Field, Shape
from rulebots.engine.table import Table
from rulebots.systems.arrays import Points, Values

MAX_COUNT = 2**24
SEPARATOR = "__"
"""Between a system's name and its data's, in the name of an array. The engine's own arrays never have it."""
_LOWEST_BYTE = 0 if sys.byteorder == "little" else 7
_TAKES: dict[type, type] = {int: numbers.Integral, float: numbers.Real, bool: bool}


@dataclass
class Data:
    scope: Literal["fighter", "command", "team", "many", "one"]
    kind: type
    default: Any
    count: int = 1

    def __post_init__(self) -> None:
        if self.kind not in (*_TAKES, Vec):
            raise InputError(f"data is int, float, bool or Vec, not {getattr(self.kind, '__name__', self.kind)}")
        if self.default is None:
            self.default = Vec(0, 0) if self.kind is Vec else self.kind()
        if not fits(self.kind, self.default):
            raise InputError(f"the default of {self.kind.__name__} data cannot be {self.default!r}")
        if type(self.count) is not int or not 1 <= self.count <= MAX_COUNT:
            raise InputError(f"count must be a whole number from 1 to {MAX_COUNT:,}, not {self.count!r}")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, system: Any, owner: type | None = None) -> Any:
        if system is None:
            return self
        values = self._values(system.name, system.world.table)
        return values[0] if self.scope == "one" else values

    def __set__(self, system: Any, value: Any) -> None:
        self._values(system.name, system.world.table)[0 if self.scope == "one" else slice(None)] = value

    @property
    def is_by_row(self) -> bool:
        return self.scope in ("fighter", "command")

    def arrays(self, system: str) -> list[str]:
        """Their names in the table."""
        name = f"{system}{SEPARATOR}{self.name}"
        return [f"{name}{SEPARATOR}{axis}" for axis in "xy"] if self.kind is Vec else [name]

    def fields(self, system: str) -> dict[str, Field]:
        cell, count = float if self.kind in (float, Vec) else int, self.count
        shape, length = (Shape.ROWS, None) if self.is_by_row else (Shape.ARRAY, lambda rows: count)
        blanks = zip(self.arrays(system), self.default if self.kind is Vec else [self.default], strict=True)
        fields = {name: Field(shape, cell, cell(blank), saved=True, length=length) for name, blank in blanks}
        if self.scope == "command":
            fields |= {draft_of(name): Field(Shape.ROWS, int, lands_in=name) for name in fields}
        return fields

    def _values(self, system: str, table: Table) -> Values | Points:
        arrays = []
        for name in self.arrays(system):
            cells = table.array(name)
            arrays.append(
                values := (cells.view(np.bool_)[_LOWEST_BYTE::8] if self.kind is bool else cells).view(Values)
            )
            values.table = table if self.is_by_row else None
        return Points(*arrays) if self.kind is Vec else arrays[0]


def draft_of(array: str) -> str:
    return f"{array}{SEPARATOR}next"


def fits(kind: type, value: Any) -> bool:
    if kind is Vec:
        return isinstance(value, tuple | list) and len(value) == 2 and all(fits(float, part) for part in value)
    return isinstance(value, _TAKES[kind]) and (kind is bool or not (isinstance(value, int) and abs(value) >= 2**63))


def per_fighter(kind: type, default: Any = None) -> Any:
    """A value for each fighter, which goes wherever the fighter goes. A rule reads it as `me.system.name`."""
    return Data("fighter", kind, default)


def per_team(kind: type, default: Any = None) -> Any:
    """A value for each team's number. A rule reads it as `me.system.name[team]`."""
    return Data("team", kind, default, MAX_TEAMS)


def shared(kind: type, default: Any = None, count: int | None = None) -> Any:
    """One value for the whole arena, or so many."""
    return Data("one", kind, default) if count is None else Data("many", kind, default, count)


def command() -> Any:
    """Rules give it as `me.system.name()`. In `step`, it is true for the fighters who did in the tick just ended."""
    return Data("command", bool, False)
