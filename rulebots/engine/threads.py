"""Sharing one table's work among threads.

Each thread has a lane: a share of the rows, and its own copy of every array that is declared `private`. Machine code
reaches arrays only through symbols, so the same code runs in every lane. A lane writes only its own rows, and reads
others' as the tick began, so the number of lanes changes no result.
"""

import os
import threading
import weakref
from collections.abc import Callable, Sequence
from numbers import Integral
from typing import Any

import numpy as np

from rulebots.compiler.ir import Symbol
from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_THREADS
from rulebots.engine.columns import Array
from rulebots.engine.fields import Shape
from rulebots.engine.table import Table

ROWS_A_THREAD = 12_000
"""Unless told otherwise, a thread is used only if it gets at least so many rows."""
_MOST_BY_DEFAULT = 8
_LINE = 16  # words around a lane's counters, so that no two lanes write to one line of the processor's cache
Job = tuple[Callable[..., Any], tuple[Any, ...]]


def usable_cores() -> int:
    """The lab sets RULEBOTS_THREADS in its workers, which already share the machine among them."""
    mine, limit = getattr(os, "sched_getaffinity", None), os.environ.get("RULEBOTS_THREADS", "")
    return int(limit) if limit.isdecimal() and int(limit) else len(mine(0)) if mine else os.cpu_count() or 1


class Lane:
    """Every lane but the first, which is the table itself."""

    def __init__(self, table: Table, lengths: dict[str, int]) -> None:
        self._table, self.lengths = table, lengths
        counters = [name for name in lengths if table.declared[name].shape is Shape.VALUE]
        block = np.zeros(len(counters) + 2 * _LINE, np.int64)
        self.arrays: dict[str, Array] = {name: np.zeros(n, table.array(name).dtype) for name, n in lengths.items()}
        for place, name in enumerate(counters, _LINE):
            self.arrays[name] = block[place : place + 1].view(self.arrays[name].dtype)
        self.cells = {name: array.data for name, array in self.arrays.items()}
        self.cells["order_room"][0] = lengths["order_what"]
        self._directories: dict[int, Array] = {}
        self._relinked = -1

    def symbols_for(self, address: int) -> int:
        """Its own version of the table's symbols at an address."""
        if self._relinked != self._table.relinked:
            self._relinked = self._table.relinked
            for known, directory in list(self._directories.items()):
                self._fill(known, directory)
        if address not in self._directories:
            self._directories[address] = np.zeros(len(self._table.bound[address]) + 1, np.int64)
            self._fill(address, self._directories[address])
        return int(self._directories[address].ctypes.data)

    def _fill(self, address: int, directory: Array) -> None:
        directory[:-1] = [*map(self._look_up, self._table.bound[address])]

    def _look_up(self, symbol: Symbol) -> int:
        if symbol.role in ("array", "length") and symbol.name in self.arrays:
            array = self.arrays[symbol.name]
            return int(array.ctypes.data) if symbol.role == "array" else len(array)
        found = self._table.look_up(symbol)
        return self.symbols_for(found) if symbol.role == "symbols" and found else found


class Threads:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.use(1)
        self._lanes: list[Lane] = []
        self._crew = Crew()
        self._fitted: tuple[int, int] = (0, 0)

    def use(self, wanted: object) -> None:
        """So many threads, or with None as many as the battle is large enough for."""
        if wanted is not None and not (
            isinstance(wanted, Integral) and not isinstance(wanted, bool) and 1 <= int(wanted) <= MAX_THREADS
        ):
            raise InputError(f"threads must be a whole number from 1 to {MAX_THREADS}, not {wanted!r}")
        self.wanted = None if wanted is None else int(wanted)
        self._most = self.wanted or min(usable_cores(), _MOST_BY_DEFAULT)
        self.least_rows = 2**62 if self._most == 1 else 1 if self.wanted else 2 * ROWS_A_THREAD
        """With fewer, there is only one lane."""

    def lanes(self) -> list[Lane]:
        """All but the first, ready for the table as it is now."""
        table = self._table
        count = self.wanted or min(self._most, max(table.count // ROWS_A_THREAD, 1))
        if self._fitted != (count, table.relinked):
            lengths = {name: len(table.array(name)) for name, field in table.declared.items() if field.private}
            lengths |= {name: lengths[name] // count + 64 for name in lengths if name.startswith(("order_", "queue"))}
            lengths["order_room"] = 1
            if len(self._lanes) != count - 1 or any(lane.lengths != lengths for lane in self._lanes):
                self._lanes = [Lane(table, lengths) for _ in range(count - 1)]
            for number, lane in enumerate(self._lanes, 1):
                lane.cells["lane"][0], lane.cells["other_lanes"][0] = number, count - 1
            self._fitted = count, table.relinked
        return self._lanes

    def copies_of(self, name: str) -> list[Array]:
        """A private array as each lane has it, the table's first."""
        return [self._table.array(name), *(lane.arrays[name] for lane in self._lanes)]

    def run(self, code: Any, lanes: Sequence[Lane], *arguments: int) -> list[int]:
        """Call a kernel's machine code in every lane at once, and wait for them all."""
        entry, (_, symbols, settings) = code.program.entry, code.addresses
        shares = [symbols, *(lane.symbols_for(symbols) for lane in lanes)]
        self._table.other_lanes = len(lanes)
        try:
            return self._crew.run([(entry, (share, settings, *arguments)) for share in shares])
        finally:
            self._table.other_lanes = 0


class Crew:
    """Threads that wait for work."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        weakref.finalize(self, _dismiss, self._workers)

    def run(self, jobs: Sequence[Job]) -> list[Any]:
        """Do them all at once, the first on this thread. The others must not raise."""
        if self._workers and self._workers[0].process != os.getpid():  # a fork has no threads
            self._workers.clear()
        while len(self._workers) < len(jobs) - 1:
            self._workers.append(_Worker())
        busy = self._workers[: len(jobs) - 1]
        for worker, job in zip(busy, jobs[1:], strict=True):
            worker.start(job)
        try:
            first = jobs[0][0](*jobs[0][1])
        finally:
            others = [worker.result() for worker in busy]
        return [first, *others]


class _Worker:
    """Two bare locks hand work over in half the time that an executor takes."""

    def __init__(self) -> None:
        self.process = os.getpid()
        self._go, self._done = threading.Lock(), threading.Lock()
        self._go.acquire(), self._done.acquire()
        self._job: Job | None = None
        self._result: Any = None
        threading.Thread(target=self._serve, name="rulebots lane", daemon=True).start()

    def start(self, job: Job | None) -> None:
        self._job = job
        self._go.release()

    def result(self) -> Any:
        self._done.acquire()
        return self._result

    def _serve(self) -> None:
        while self._go.acquire() and self._job:
            self._result = self._job[0](*self._job[1])
            self._done.release()


def _dismiss(workers: list[_Worker]) -> None:
    for worker in workers:
        worker.start(None)
