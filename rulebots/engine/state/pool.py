"""Where state is kept: runs of words in one array, each after its length. A cell holds where its run begins, or 0."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rulebots.compiler.twins import HandBack, compiled_as
from rulebots.core.errors import InputError, RuleError
from rulebots.core.limits import MAX_ALL_STATE
from rulebots.engine.columns import Array
from rulebots.engine.fields import family, stored, value
from rulebots.engine.table import Table

_SPARE = 4  # times what is in use, so that sweeping up is rare


class StateColumns(Table, asleep="states"):
    states = value(int)
    pool_used = value(int, saved=True, private=True)
    pool_room = value(int, private=True)
    state_pool = stored(int, lambda table: table.pool_used)
    """Runs are only ever added. Those that no cell points at are swept up when it is full."""
    state_runs = family(int, pooled=True)
    next_state_runs = family(int, pooled=True, drafts_of="state_runs")
    state_shapes = family(int, cells=0)
    """Its names describe each class as it was when some run was written."""

    def __init__(self, handle_class: Any) -> None:
        super().__init__(handle_class)
        self.opened: list[Any] = []
        """The objects that the running rule has asked for."""
        self.lent: dict[object, Any] = {}
        """Those that the program has asked for since the last tick."""

    def heed_lent(self) -> None:
        """Write down what the program has done to the objects that it holds."""
        for opened in self.lent.values():
            opened.close(self)

    def call_in_lent(self) -> None:
        self.heed_lent()
        self.lent.clear()

    def add_column(self, family: str, name: str) -> None:
        if group := self.fields[family].group:
            self.wake(group)
        super().add_column(family, name)

    def forget_tick(self) -> None:
        super().forget_tick()
        self.opened.clear()

    def restored(self) -> None:
        super().restored()
        self.lent.clear()
        if self.states:
            self.pool_room, starts = (
                self.pool_used and len(self.array("state_pool")),
                np.concatenate([[0], *self._pooled()]),
            )
            starts = starts[starts != 0]
            if not ((starts > 0) & (starts < self.pool_used)).all():
                raise InputError("its state is damaged")
            if (
                not ((lengths := self.array("state_pool")[starts]) >= 0).all()
                or (lengths >= self.pool_used - starts).any()
            ):
                raise InputError("its state is damaged")

    def pack_pool(self, arrays: dict[str, Array]) -> None:
        """Make a snapshot's pool hold just its own runs, in the order of its cells, so that equal states look equal."""
        if self.states:
            names = sorted(name for name in arrays if name in self.declared and self.declared[name].pooled)
            pool, moved = gathered(self.array("state_pool"), [arrays[name] for name in names])
            arrays["state_pool"] = pool if len(pool) > 1 else pool[:0]
            arrays |= dict(zip(names, moved, strict=True)) | {"pool_used": np.array([len(arrays["state_pool"])])}

    def make_pool_room(self, words: int) -> None:
        """This may move every run."""
        if max(self.pool_used, 1) + words > self.pool_room:
            self.sweep_pool(words)

    def sweep_pool(self, words: int) -> None:
        """Drop the runs that no cell points at, and leave room for so many more words."""
        pooled = self._pooled()
        kept, moved = gathered(self.array("state_pool"), pooled)
        if len(kept) + words > MAX_ALL_STATE:
            raise RuleError(f"the state of all fighters would take more than {MAX_ALL_STATE // 2**17:,} MiB")
        for cells, starts in zip(pooled, moved, strict=True):
            cells[:] = starts
        if 3 * (len(kept) + words) > self.pool_room:
            self.resize({"state_pool": min(_SPARE * (len(kept) + words) + 1024, 2 * MAX_ALL_STATE)})
        self.array("state_pool")[: len(kept)] = kept
        self.pool_used, self.pool_room = len(kept), len(self.array("state_pool"))

    def take_runs(self, pool: Array, shapes: Iterable[str], starts: Sequence[Array]) -> None:
        """Copy runs from another table's pool, and make `starts` point at the copies. Put those into cells at once."""
        for description in shapes:
            self.state_shapes[description]
        runs, moved = gathered(pool, starts)
        self.make_pool_room(len(runs))
        self.array("state_pool")[self.pool_used : self.pool_used + len(runs)] = runs
        for cells, new in zip(starts, moved, strict=True):
            cells[:] = np.where(new, new + self.pool_used, 0)
        self.pool_used += len(runs)

    def _pooled(self) -> list[Array]:
        return [self.array(name) for name, field in self.declared.items() if field.pooled]


def gathered(pool: Array, columns: Sequence[Array]) -> tuple[Array, list[Array]]:
    """A pool of the runs that these cells point at, and the cells as they would be for it."""
    starts = np.concatenate([np.zeros(0, np.int64), *columns])
    used = starts != 0
    lengths = pool[starts[used]] + 1
    new = np.zeros_like(starts)
    new[used] = lengths.cumsum() - lengths + 1
    words = pool[np.repeat(starts[used] - new[used] + 1, lengths) + np.arange(lengths.sum())]
    return np.append(0, words), np.split(new, np.cumsum([len(cells) for cells in columns])[:-1]) if columns else []


def run_at(table: StateColumns, start: int) -> list[int]:
    words: list[int] = (
        table.array("state_pool")[start + 1 : start + 1 + table.state_pool[start]].tolist() if start else []
    )
    return words


def holds(table: StateColumns, start: int, words: list[int]) -> bool:
    return run_at(table, start) == words


@compiled_as(holds)
def _holds(table: StateColumns, start: int, words: list[int]) -> bool:
    if not start or table.state_pool[start] != len(words):
        return False
    return all(table.state_pool[start + 1 + place] == word for place, word in enumerate(words))


def add_run(table: StateColumns, words: list[int]) -> int:
    """Returns where it begins."""
    table.make_pool_room(len(words) + 1)
    start = table.pool_used
    table.array("state_pool")[start : start + 1 + len(words)] = [len(words), *words]
    table.pool_used = start + 1 + len(words)
    return start


@compiled_as(add_run)
def _add_run(table: StateColumns, words: list[int]) -> int:
    start = table.pool_used
    if not start or start + 1 + len(words) > table.pool_room:
        raise HandBack
    table.state_pool[start], table.pool_used = len(words), start + 1 + len(words)
    for place, word in enumerate(words):
        table.state_pool[start + 1 + place] = word
    return start
