"""Telling whether a program has written to a table between ticks."""

import numpy as np

from rulebots.combat.character import CombatColumns
from rulebots.engine.fields import Shape
from rulebots.engine.state.pool import StateColumns

_LARGEST = 2**14
"""Cells. A longer array of state would be slow to copy on every tick. Its setters change a draft or `table.version`."""
_OF_ACTORS = {"rules", "choice"}
_WITH_SETTERS = {name for name, field in CombatColumns.fields.items() if field.shape is Shape.ROWS}
"""So do those of combat's own columns, however short."""


class Imprint:
    """A copy of a table's state and of its waiting commands."""

    def __init__(self, table: StateColumns) -> None:
        self._table = table
        self._views: dict[str, memoryview] = {}
        self._layout: object = None
        self._count = 0
        self.take()

    @property
    def writes(self) -> int:
        """Changes with `table.write` and the like, but not with a plain tick, which adds 1 to the version."""
        return self._table.version - self._table.tick

    def take(self) -> None:
        views = self._current_views()
        self._copied, self._copies = views, list(map(memoryview.tobytes, views.values()))
        self._counts = self.writes, self._table.orders, self._table.count

    def differs(self) -> bool:
        self._table.heed_lent()
        table, views = self._table, self._current_views()
        if self._counts != (self.writes, table.orders, table.count):
            return True
        if views is self._copied:
            return not all(map(bytes.startswith, self._copies, views.values()))  # unlike `==`, this copies nothing
        # Merely reading a new name makes a blank column.
        copies = dict(zip(self._copied, self._copies, strict=True))
        return any(
            view.tobytes() != copies[name] if name in copies else np.any(np.asarray(view) != table.declared[name].blank)
            for name, view in views.items()
        )

    def _current_views(self) -> dict[str, memoryview]:
        table = self._table
        if table.chores is not self._layout or table.count != self._count:  # made anew whenever an array is
            self._layout, self._count = table.chores, table.count
            self._views = {name: table.array(name).data for name in table.declared if _needs_copy(table, name)}
        return self._views


def _needs_copy(table: StateColumns, name: str) -> bool:
    field = table.declared[name]
    if field.pooled or field.group == StateColumns.group:  # these move about, and are set with `table.write`
        return False
    if field.is_command or name in _OF_ACTORS:
        return True
    return field.saved and name not in _WITH_SETTERS and len(table.array(name)) <= _LARGEST
