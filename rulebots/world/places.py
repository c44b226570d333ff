"""Points, zones and routes that rules know by name."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import numpy as np

from rulebots.combat.alliances import TeamColumns
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MEMORIES, MAX_STOPS
from rulebots.core.vec import Vec
from rulebots.world.arena import Arena


class Places(MutableMapping[str, Any]):
    family = "places"

    def __init__(self, table: TeamColumns) -> None:
        self._table = table

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(name)
        return self._read(self._table.array(f"{self.family}.{name}").tolist())

    def __setitem__(self, name: str, value: Any) -> None:
        cells = self.checked(Arena.of(self._table), name, value)
        if name not in self._names and len(self) >= MAX_MEMORIES:
            raise InputError(f"a world has at most {MAX_MEMORIES:,} {self.family}")
        self._table.load(f"{self.family}.{name}", np.array(cells))

    def __delitem__(self, name: str) -> None:
        self[name]  # raises if there is none
        self._table.drop_column(self.family, name)

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._names))

    def __len__(self) -> int:
        return len(self._names)

    @property
    def _names(self) -> Any:
        return getattr(self._table, self.family)

    @staticmethod
    def checked(arena: Arena, name: str, value: Any) -> list[float]:
        """The cells that hold a value."""
        return arena.inside(f'place "{name}"', value, 2)

    def _read(self, cells: list[float]) -> Any:
        return Vec(*cells)


class Zones(Places):
    family = "zones"

    def __setitem__(self, name: str, value: Any) -> None:
        """Its centre becomes a place."""
        x0, y0, x1, y1 = self.checked(Arena.of(self._table), name, value)
        Places(self._table)[name] = (x0 + x1) / 2, (y0 + y1) / 2
        super().__setitem__(name, value)

    @staticmethod
    def checked(arena: Arena, name: str, value: Any) -> list[float]:
        x0, y0, x1, y1 = arena.inside(f'zone "{name}"', value, 4)
        return [min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)]

    def _read(self, cells: list[float]) -> Any:
        return tuple(cells)


class Routes(Places):
    family = "routes"

    @staticmethod
    def checked(arena: Arena, name: str, value: Any) -> list[float]:
        if not hasattr(value, "__len__") or not 0 < len(value) <= MAX_STOPS:
            raise InputError(f'route "{name}" must be a list of 1 to {MAX_STOPS} points')
        numbers = [number for stop in value for number in arena.inside(f'a stop of route "{name}"', stop, 2)]
        return [float(len(value)), *numbers, *[0.0] * (2 * MAX_STOPS - len(numbers))]

    def _read(self, cells: list[float]) -> Any:
        return [Vec(*stop) for stop in zip(cells[1::2], cells[2::2], strict=True)][: int(cells[0])]
