"""Telling when a replay differs. That takes a Python rule that depends on something which no snapshot can hold."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from rulebots.core.errors import InputError
from rulebots.core.rule import name_of
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.state.pool import gathered
from rulebots.engine.table import Table
from rulebots.world.world import World

Deeds = dict[str, tuple[int, int]]
"""By a rule's name, how many it was run for in one tick, and a checksum of what they did."""


class ReplayDiffers(InputError):
    def __init__(self, rule: str, tick: int) -> None:
        super().__init__(
            f"Cannot rewind: {rule} did something else on tick {tick:,} than the first time, so the battle is back at"
            " its latest tick. The rule depends on something that cannot be put back, such as the clock, a file or a"
            " generator. Use me.tick, or keep a count"
        )


class Replays:
    def __init__(self, world: World) -> None:
        self._world = world
        self._first_time: dict[int, Deeds] = {}
        self._deeds: Deeds = {}

    def __bool__(self) -> bool:
        """Whether any could differ."""
        return bool(self._first_time)

    @contextmanager
    def recording(self) -> Iterator[None]:
        """Around a tick that is played for the first time."""
        tick = self._world.tick
        self._first_time.pop(tick, None)
        with self._witnessed():
            yield
        if self._deeds:
            self._first_time[tick] = self._deeds

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Around the same tick, played again."""
        first = self._first_time.get(tick := self._world.tick, {})
        with self._witnessed():
            yield
        for rule, (count, checksum) in self._deeds.items():
            # With another count, it has been compiled meanwhile, or a rule above it is the cause.
            if rule in first and first[rule][0] == count and first[rule][1] != checksum:
                raise ReplayDiffers(rule, tick)

    def keep_only(self, start: int, end: int) -> None:
        for tick in [tick for tick in self._first_time if not start <= tick < end]:
            del self._first_time[tick]

    @contextmanager
    def _witnessed(self) -> Iterator[None]:
        python, self._deeds = self._world.python, {}
        python.witness = self._see
        try:
            yield
        finally:
            python.witness = None

    def _see(self, rule: object, table: Table, slots: list[int], first_order: int) -> None:
        count, checksum = self._deeds.get(name := name_of(rule), (0, 0))
        for label, cells in _commands(table, np.array(slots), slice(first_order, table.orders)):
            checksum += zlib.crc32(cells.tobytes(), zlib.crc32(label.encode()))
        self._deeds[name] = count + len(slots), checksum


def _commands(table: Table, slots: Array, orders: slice) -> Iterator[tuple[str, Array]]:
    """In terms that are the same after a restore, which moves rows and drops columns that are not yet in use."""

    def ids(of: Array) -> Array:
        return np.where(of == NOBODY, NOBODY, table.array("id")[of])

    for name, field in table.declared.items():
        if (field.wiped or field.lands_in) and name != "switched" and not field.pooled:
            cells = table.array(name)[slots]
            if (cells != (field.blank if field.wiped else table.array(field.lands_in or "")[slots])).any():
                yield name, ids(cells) if field.refers else cells
        elif field.pooled and not field.saved:
            starts = table.array(name)[slots]
            if (starts != (table.array(field.lands_in)[slots] if field.lands_in else 0)).any():
                yield name, gathered(table.array("state_pool"), [starts])[0]
    if orders.stop > orders.start:
        yield from ((name, table.array(name)[orders]) for name in ("order_what", "order_amount"))
        yield from ((name, ids(table.array(name)[orders])) for name in ("order_source", "order_target"))
