"""Points that rules know by name."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import numpy as np

from rulebots.combat.alliances import TeamColumns
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_MEMORIES
from rulebots.core.vec import Vec
from rulebots.world.arena import Arena


class Places(MutableMapping[str, Any]):
    def __init__(self, table: TeamColumns) -> None:
        self._table = table

    def __getitem__(self, name: str) -> Vec:
        if name not in self._table.places:
            raise KeyError(name)
        return Vec(*self._table.array(f"places.{name}").tolist())

    def __setitem__(self, name: str, point: Any) -> None:
        cells = Arena.of(self._table).inside(f'place "{name}"', point, 2)
        if name not in self._table.places and len(self) >= MAX_MEMORIES:
            raise InputError(f"a world has at most {MAX_MEMORIES:,} places")
        self._table.load(f"places.{name}", np.array(cells))

    def __delitem__(self, name: str) -> None:
        self[name]  # raises if there is none
        self._table.drop_column("places", name)

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._table.places))

    def __len__(self) -> int:
        return len(self._table.places)
