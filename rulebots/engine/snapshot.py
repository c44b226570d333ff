"""A table's declared state, apart from where its rows happen to lie."""

import dataclasses
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.core.rule import IRule
from rulebots.engine import waiting
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, Shape
from rulebots.engine.python_state import PythonSnapshot
from rulebots.engine.state.pool import StateColumns

Rules = tuple[IRule[Any], ...]


@dataclass(frozen=True)
class Snapshot:
    arrays: dict[str, Array]
    """Rows are in id order, and references are ids. A further table's are named "kind/array".

    Commands that wait for the next tick are named "waiting/array".
    """
    kinds: tuple[str, ...]
    lists: dict[int, Rules]
    """The rule objects themselves, by the number in the `rules` column."""
    settings: Mapping[str, Mapping[str, Any]] = dataclasses.field(default_factory=dict)
    """Of the systems, since a live edit can change them."""
    python: PythonSnapshot | None = None
    """What rules keep outside the tables."""


def part(arrays: dict[str, Array], extra: str | None = None) -> dict[str, Array]:
    """Those of one further table, by their own names, or else those of the main one."""
    if extra is None:
        return {
            name: cells
            for name, cells in arrays.items()
            if "/" not in name.removeprefix(waiting.PREFIX).partition(".")[0]
        }
    return {name.removeprefix(f"{extra}/"): cells for name, cells in arrays.items() if name.startswith(f"{extra}/")}


def capture(table: StateColumns) -> dict[str, Array]:
    return _state(table) | waiting.capture(table)


def _state(table: StateColumns) -> dict[str, Array]:
    table.heed_lent()
    present = table.array("present") != 0
    ids = np.append(np.where(present, table.array("id"), NOBODY), NOBODY)
    arrays = {}
    for name, field in table.declared.items():
        if field.saved:
            cells = table.array(name)[: field.used(table) if field.used else None]
            cells = cells[present] if field.shape is Shape.ROWS else cells.copy()
            arrays[name] = ids[cells] if field.refers else cells.astype(field.kind, copy=False)
    table.pack_pool(arrays)
    return arrays


def restore(table: StateColumns, arrays: dict[str, Array], kinds: tuple[str, ...]) -> None:
    commands = part(arrays, waiting.PREFIX.rstrip("/"))
    arrays = {name: cells for name, cells in arrays.items() if not name.startswith(waiting.PREFIX)}
    groups = {field.group for name, field in table.fields.items() if name in arrays}
    fixed = [name for name, f in table.fields.items() if f.saved and f.shape is not Shape.FAMILY and f.group in groups]
    if set(fixed) != {name for name in arrays if "." not in name}:
        raise ValueError("this snapshot is of a world with other systems")
    for group in filter(None, groups):
        table.wake(group)
    for group in table.awake - groups:
        table.put_to_sleep(group)
    ids = arrays["id"]
    table.move_handles(waiting.slots_of(ids, np.append(table.array("id"), NOBODY)))
    for name in [name for name, field in table.declared.items() if field.saved and name not in arrays]:
        table.drop_column(*name.split(".", 1))
    table.reserve(len(ids))
    for name, field in table.declared.items():
        if field.shape is Shape.ROWS:
            table.array(name)[:] = field.blank
    table.count, table.gone, table.regroup = len(ids), 0, 1
    for name, cells in arrays.items():
        table.load(name, waiting.slots_of(ids, cells) if table.fields[name.partition(".")[0]].refers else cells)
    table.orders = 0
    waiting.restore(table, commands)
    table.kind_names.clear()
    for kind in kinds:
        table.add_kind(kind)
    table.welcome_back()
    table.restored()


def digest(table: StateColumns, *extras: StateColumns) -> str:
    total = hashlib.sha256("".join(map(digest, extras)).encode())
    arrays = _state(table)
    used, arrays["kind"] = np.unique(arrays["kind"], return_inverse=True)
    total.update(repr([table.kind_names[kind] for kind in used]).encode())
    for name, cells in sorted(arrays.items()):
        field = table.declared[name]
        if field.hashed and not (("." in name or field.group) and (cells == field.blank).all()):
            total.update(f"{name!r}{len(cells)}".encode())
            total.update((cells + 0).tobytes())  # adding makes -0.0 into 0.0
    return total.hexdigest()[:16]
