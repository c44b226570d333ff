"""A system's data and its fighters, as Python and NumPy see them. Each array is good until fighters come or go."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.errors import InputError
from rulebots.core.vec import Vec
from rulebots.engine.columns import Array
from rulebots.engine.handle import Handle
from rulebots.engine.table import Table

FIGHTER_COLUMNS = ("id", "team", "x", "y", "health", "max_health")


class Values(np.ndarray[Any, Any]):
    """An array whose single cells are Python's own numbers. One with a cell for each fighter takes those as indices."""

    table: Table | None = None

    def __getitem__(self, index: Any) -> Any:
        found = self.view(np.ndarray)[self._place(index)]
        return found.item() if isinstance(found, np.generic) else found

    def __setitem__(self, index: Any, value: Any) -> None:
        self.view(np.ndarray)[self._place(index)] = value

    def __iter__(self) -> Iterator[Any]:
        yield from self.tolist()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return array.item() if return_scalar else array if array is self else array.view(np.ndarray)

    def _place(self, index: Any) -> Any:
        if not isinstance(index, Handle):
            return index
        if self.table is None:
            raise TypeError(f"only per_fighter data is looked up by a fighter, such as {index!r}")
        if index._table is not self.table:
            raise InputError(f"{index!r} is not in this world")
        return index._slot


class Points:
    """Places, as the arrays `x` and `y`. A single one is a `Vec`."""

    def __init__(self, x: Values, y: Values) -> None:
        self.x, self.y = x, y

    def __len__(self) -> int:
        return len(self.x)

    def __iter__(self) -> Iterator[Vec]:
        return map(Vec, self.x, self.y)

    def __getitem__(self, index: Any) -> Any:
        x, y = self.x[index], self.y[index]
        return Vec(x, y) if isinstance(x, float) else np.column_stack([x, y])

    def __setitem__(self, index: Any, places: Any) -> None:
        self.x[index], self.y[index] = np.transpose(list(places) if isinstance(places, Points) else places)


class Fighters:
    """Has each of `FIGHTER_COLUMNS` as an array to read, in the order of all `per_fighter` data."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __getattr__(self, name: str) -> Array:
        if name not in FIGHTER_COLUMNS:
            raise AttributeError(f"fighters have no array {name!r}. They have alive, {', '.join(FIGHTER_COLUMNS)}")
        cells = self._table.array(name)
        cells.flags.writeable = False
        return cells

    @property
    def alive(self) -> Array:
        """The other rows are of bodies, and of those who have gone."""
        alive: Array = (self._table.array("present") != 0) & (self.health > 0)
        return alive

    def __len__(self) -> int:
        return self._table.count

    def __iter__(self) -> Iterator[Character]:
        """The living."""
        return iter(self.where(self.alive))

    def where(self, mask: Array) -> list[Character]:
        """Those for whom it is true, unless they have gone."""
        rows = np.flatnonzero(np.logical_and(mask, self._table.array("present")))
        return [*map(self._table.handle, rows.tolist())]
