"""Fighters that rules hold, in a save: each is its table and its id, or its last values if it is gone."""

from types import SimpleNamespace
from typing import Any

from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.fields import Shape
from rulebots.engine.python_state import seat
from rulebots.engine.table import Table
from rulebots.files.saved_names import Unsavable


def write_fighter(handle: Any, tables: list[Table]) -> list[Any]:
    table, slot = handle._table, handle._slot
    if table.present[slot]:
        if table not in tables:
            raise Unsavable(f"{handle!r} belongs to another world")
        return [tables.index(table), handle.id]
    number = next((n for n, own in enumerate(tables) if own is table or own.handle_class is type(handle)), 0)
    columns = [name for name, field in table.declared.items() if _is_last_value(field)]
    return [number, handle.id, {name: table.array(name)[slot].item() for name in columns}, handle.kind]


def _is_last_value(field: Any) -> bool:
    return bool(field.saved and field.shape is Shape.ROWS and not field.refers and not field.local)


class Fighters:
    """Rules are made before the tables are filled, so until `seat` their fighters have only an id."""

    def __init__(self, tables: list[Table]) -> None:
        self._tables = tables
        self._made: dict[tuple[int, int, bool], tuple[Any, tuple[Any, ...]]] = {}

    def make(self, number: int, id: int, *last: Any) -> object:
        handle = self._tables[number].handle_class(SimpleNamespace(id=[int(id)]), 0)
        return self._made.setdefault((number, id, bool(last)), (handle, last))[0]

    def seat(self) -> None:
        gone: dict[int, Table] = {}
        for (number, id, _), (handle, last) in self._made.items():
            if last:
                table = gone[number] = gone.get(number) or self._tables[number]._copy_of([])
                handle._table, handle._slot = table, _add_row(table, id, *last)
            elif self._tables[number].slot_of(id) < 0:
                raise ValueError(f"nobody has the id {id}")
            else:
                seat(handle, self._tables[number], id)


def _add_row(table: Table, id: int, values: dict[str, float], kind: str) -> int:
    half = getattr(table, "half", float("inf"))
    if not (all(abs(values.get(axis, 0)) <= half for axis in "xy") and -1 <= values.get("team", 0) < MAX_TEAMS):
        raise ValueError("a fighter who is gone has an impossible value")
    table.reserve(table.count + 1)
    slot, table.count, table.gone = table.count, table.count + 1, table.gone + 1
    known = {
        name: cell for name, cell in values.items() if name in table.declared and _is_last_value(table.declared[name])
    }
    table.write(slot, known | {"id": id, "kind": table.add_kind(kind), "present": 0})
    return slot
