"""Telling whether a program has written to a table between ticks, by whatever way."""

import numpy as np

from rulebots.engine.state.pool import StateColumns

_LARGEST = 2**14
"""Cells. A longer array of state would be slow to copy on every tick. Its setters change a draft or `table.version`."""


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
            self._views = {
                name: table.array(name).data
                for name, field in table.declared.items()
                if field.is_command or (field.saved and len(table.array(name)) <= _LARGEST)
                if not (field.pooled or field.group == StateColumns.group)  # these move, and their setters `write`
            }
        return self._views
