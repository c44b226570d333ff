"""Rows in id order, their arrival and removal, and the commands given during a tick."""

import weakref
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, ClassVar, Self

import numpy as np

from rulebots.core.errors import InputError, RuleError
from rulebots.core.limits import MAX_COMMANDS, MAX_FIGHTERS, MAX_KINDS
from rulebots.engine.columns import Array, Storage
from rulebots.engine.fields import NOBODY, Cells, N, Shape, column, mark, scratch, value

TICKS_PER_SECOND = 60
UNDO_LIMIT = 1024
MOST_ARENA = 2**24
THIN = 2
ORDER_FIELDS = ("order_what", "order_source", "order_target", "order_key", "order_amount", "order_rank")


def _orders(rows: int) -> int:
    return min(rows, rows // 32 + 4096) + 64  # a first guess; `make_room` adds more


class Table(Storage):
    """A removed row stays, with `present` 0, until enough have gone to be worth squeezing out.

    Rows never change order, so a lower slot always means a lower id, and an id is found by bisection.
    """

    ticks_a_second: ClassVar[int] = TICKS_PER_SECOND

    seed = value(int, saved=True)
    tick = value(int, saved=True)
    next_id = value(int, saved=True)
    version = value(int)
    """Goes up whenever the rows change, so that caches know."""
    gone = value(int)

    id = column(int)
    born = column(int)
    present = column(int, bits=8)
    kind = column(int, bits=32)
    kind_codes = scratch(int, lambda rows: MAX_KINDS)
    kind_count = value(int)

    rules = column(int, hashed=False, bits=32)
    """The number of each row's rule list."""
    choice = column(int, NOBODY, bits=16)
    """The place in that list of the rule chosen last."""
    next_choice = mark(NOBODY, lands_in="choice")
    switched = mark(bits=8)
    """Whether the last rule's `on_exit` has been called this tick."""
    draws = mark()

    # Commands that are aimed at others, or may be given many times, wait here for the end of the tick.
    orders = value(int, private=True)
    commanded = value(int)
    """Whether a program has given commands since `hold_commands`."""
    order_room = value(int, private=True)
    order_what = scratch(int, _orders, private=True)
    order_source = scratch(int, _orders, private=True, bits=32)
    order_target = scratch(int, _orders, private=True, bits=32)
    order_key = scratch(int, _orders, private=True)
    order_amount = scratch(float, _orders, private=True)
    order_rank = scratch(int, _orders, bits=32)

    # The runner's working memory.
    regroup = value(int)
    """Not 0 if the queue is out of date, and THIN if only because rows have gone."""
    queue = scratch(int, lambda rows: 2 * rows, private=True, bits=32)
    starts = scratch(int, lambda rows: 8, private=True)
    group_of = scratch(int, lambda rows: 8)
    """For each list, the group that it is run in."""
    first_setting = scratch(int, lambda rows: 8)
    """For a list that follows another, where `list_settings` has the address of its first rule's. Otherwise 0."""
    list_settings = scratch(int, lambda rows: 1)
    lane = value(int, private=True)
    other_lanes = value(int, private=True)
    cursor = value(int, private=True)
    out = value(int, private=True)
    applied = value(int, private=True)
    kept_orders = value(int, private=True)
    undos = value(int, private=True)
    undo_log = scratch(int, lambda rows: 2 * UNDO_LIMIT, private=True)
    arena = scratch(int, lambda rows: 0, private=True)
    """Where a compiled rule keeps its lists and the like, during one fighter's turn."""

    # A tick that machine code plays by itself. `schedule` and `kernel` write these.
    plan = scratch(int, lambda rows: 256, private=True)
    plan_length = value(int)
    lists = value(int)
    has_exits = value(int)
    chain = scratch(int, lambda rows: 64)
    chain_length = value(int)
    """Not 0 if the chain holds all the resolvers."""
    stopped = value(int, private=True)
    stopped_batch = value(int, private=True)
    stopped_step = value(int, private=True)
    stopped_chunk = value(int, private=True)
    stopped_end = value(int, private=True)

    def __init__(self, handle_class: type[Any]) -> None:
        super().__init__()
        self.handle_class, self.order_room = handle_class, _orders(self.capacity)
        self.id_step = 1
        """From one new id to the next. Tables that share their ids take every so-manyth each."""
        self.acting = NOBODY
        """The slot whose rule is running."""
        self.commanding = NOBODY
        """The same, once it is past `can_execute`."""
        self.deciding = False
        self.held: tuple[int, int, dict[str, Array]] | None = None
        """A tick, and the count of orders and the columns of commands as it began."""
        self.kind_names: list[str] = []
        self.listeners: dict[str, list[Callable[..., object]]] = {}
        self.around_listeners: Callable[[], AbstractContextManager[None]] = nullcontext
        """For a rewind, which has to know what they change."""
        self.kernels: dict[object, Any] = {}
        """The `MachineCode` of each kernel that has been asked for."""
        self.compiling: dict[Any, None] = {}
        """All the `MachineCode` that is not ready yet. Python does its work meanwhile."""
        self.resolvers: list[Callable[[], Any]] = []
        """What ends a tick, once it is all compiled."""
        self.handles: dict[int, Any] = {}
        self._lent: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()
        self._departed: weakref.WeakValueDictionary[int, Any] = weakref.WeakValueDictionary()

    def wake(self, group: str) -> None:
        if group not in self.awake:
            super().wake(group)
            self.resolvers = []

    def put_to_sleep(self, group: str) -> None:
        super().put_to_sleep(group)
        self.resolvers = []

    @property
    def mid_tick(self) -> bool:
        """Whether part of a tick has been played, as a system that plays the tick itself may allow."""
        return False

    @property
    def workload(self) -> int:
        """About how much its kernels have to do in a tick, in rows."""
        return self.count

    def come_to_rest(self) -> None:
        """Called before a snapshot, for a system to finish whatever its columns cannot hold."""

    def restored(self) -> None:
        """Called after a restore, for a system to rebuild its caches."""

    def reserve_orders(self, count: int) -> None:
        """Resolvers cannot hand back, so one that gives orders has room made first."""
        if self.orders + count > self.order_room:
            self.resize(dict.fromkeys(ORDER_FIELDS, 2 * (self.orders + count)))

    def handle(self, slot: int) -> Any:
        try:
            return self.handles[slot]
        except KeyError:
            handle = self.handles[slot] = self._lent.pop(slot, None) or self.handle_class(self, slot)
            return handle

    def lend(self, slot: int) -> Any:
        """A new row's handle, followed only while somebody holds it. Most are dropped at once."""
        handle = self._lent[slot] = self.handle_class(self, slot)
        return handle

    def recast_handles(self, handle_class: type) -> None:
        """Give every handle this subclass, those that are already held too."""
        self.handle_class = handle_class
        for handle in (*self.handles.values(), *self._lent.values()):
            handle.__class__ = handle_class

    def slot_of(self, id: object) -> int:
        if not isinstance(id, int | np.integer) or not 0 <= id < self.next_id:
            return NOBODY
        slot = int(self.array("id").searchsorted(id))
        return slot if slot < self.count and self.id[slot] == id and self.present[slot] else NOBODY

    def put(self, cells: Cells[N], slot: int, number: N) -> None:
        """Write during a rule. Compiled code also notes what was there, in case it has to hand back."""
        cells[slot] = number

    def resize(self, lengths: dict[str, int]) -> None:
        super().resize(lengths)
        self.order_room = len(self.array("order_what"))

    def grow_arena(self) -> bool:
        """Returns False if it is as large as it may be."""
        words = len(self.array("arena"))
        if words < MOST_ARENA:
            self.resize({"arena": max(4 * words, 2**12)})
        return words < MOST_ARENA

    def make_room(self) -> None:
        """Lengthen the list of orders. Compiled code hands back instead."""
        if self.orders >= MAX_COMMANDS:
            raise RuleError(f"more than {MAX_COMMANDS:,} commands were given in one tick")
        self.resize(dict.fromkeys(ORDER_FIELDS, min(2 * self.orders, MAX_COMMANDS)))

    def announce(self, event: str, cases: Iterable[tuple[Any, ...]]) -> None:
        if cases and event in self.listeners:
            with self.around_listeners():
                for arguments in cases:
                    for listener in self.listeners.get(event, [])[:]:
                        listener(*arguments)

    def add_kind(self, name: str) -> int:
        if name not in self.kind_names:
            if len(self.kind_names) == MAX_KINDS:
                raise InputError(f"a world has at most {MAX_KINDS} kinds")
            self.kind_codes[len(self.kind_names)] = self.code(name)
            self.kind_names.append(name)
            self.kind_count = len(self.kind_names)
        return self.kind_names.index(name)

    @property
    def vacancies(self) -> int:
        return MAX_FIGHTERS - (self.count - self.gone)

    def check_room(self, count: int) -> None:
        if (total := self.count - self.gone + count) > MAX_FIGHTERS:
            raise InputError(f"a world holds at most {MAX_FIGHTERS:,} fighters; this would make it {total:,}")

    def coming_ids(self, count: int) -> Any:
        """Those of the next rows to be added: a number for one, or else an array."""
        return self.next_id + (0 if count == 1 else np.arange(count, dtype=np.uint64) * self.id_step)

    def add_rows(self, count: int, values: dict[str, Any]) -> int:
        """Append rows and return the first one's slot. During a tick, they are not present until it ends."""
        first = self.count
        self.reserve(first + count)
        ids = self.coming_ids(count)
        self.count, self.next_id = first + count, self.next_id + count * self.id_step
        values = {"id": ids, "born": self.tick + self.deciding, "present": not self.deciding, **values}
        self.write(slice(first, first + count), values)
        self.regroup = 1
        return first

    def write(self, slots: int | slice | Array, values: dict[str, Any]) -> None:
        """Change columns at once, drafts and all."""
        for name, number in values.items():
            name = self._aliases.get(name, name)
            self._arrays[name][slots] = number
            if draft := self.drafts.get(name):
                self._arrays[draft][slots] = number
        self.version += 1

    def load(self, name: str, cells: Array) -> None:
        """Fill an array from its start, making it first if need be."""
        if name not in self.declared:
            self.add_column(*name.split(".", 1))
        if len(cells) > len(self._arrays[name]):
            self.resize({name: len(cells)})
        self.write(slice(len(cells)), {name: cells})

    def hold_commands(self) -> None:
        """Have those that are waiting outlast `forget_tick`."""
        columns = {name: self.array(name).copy() for name, field in self.declared.items() if field.is_command}
        self.held, self.commanded = (self.tick, self.orders, columns), 0

    def forget_tick(self) -> None:
        """Drop all that was decided since the tick began."""
        for name, field in self.declared.items():
            if field.wiped:
                self.array(name)[:] = field.blank
            elif field.lands_in:
                self.array(name)[:] = self.array(field.lands_in)
        self.orders = self.stopped = 0
        if self.held and self.held[0] == self.tick:
            (_, self.orders, columns), self.held, self.commanded = self.held, None, 1
            for name, cells in columns.items():
                self.array(name)[: len(cells)] = cells

    def compact(self) -> None:
        """Squeeze out the rows that are gone, and put any that have come from another table in their places."""
        keep = np.flatnonzero(self.array("present"))
        keep = keep[self.array("id")[keep].argsort(kind="stable")]
        moved = np.full(self.count + 1, NOBODY)  # the last cell takes NOBODY to NOBODY
        moved[keep] = np.arange(len(keep))
        self.move_handles(moved)
        kept, count = len(keep), self.count
        for name, field in self.declared.items():
            if field.shape is Shape.ROWS:
                cells = self._arrays[name]
                cells[:kept] = moved.take(cells.take(keep)) if field.refers else cells.take(keep)
                cells[kept:count] = field.blank
        self.count, self.gone, self.regroup = len(keep), 0, 1
        self.version += 1

    def truncate(self, count: int) -> None:
        """Drop the newest rows. The others stay where they are, so the commands that are waiting stay true."""
        self.move_handles(np.append(np.arange(count), [NOBODY] * (self.count + 1 - count)))
        for name, field in self.declared.items():
            if field.shape is Shape.ROWS:
                self.array(name)[count:] = field.blank
        self.count, self.regroup = count, 1
        self.version += 1

    def move_handles(self, moved: Array) -> None:
        """Follow rows to their new slots. A handle that outlives its row keeps a copy, so it can still be read."""
        handles, self.handles = self.handles | dict(self._lent), {}
        self._lent.clear()
        new_slots = moved[list(handles)].tolist()
        lost = weakref.WeakSet(handle for handle, slot in zip(handles.values(), new_slots, strict=True) if slot < 0)
        self.handles = {slot: handle for handle, slot in zip(handles.values(), new_slots, strict=True) if slot >= 0}
        del handles
        if held := list(lost):
            copy = self._copy_of([handle._slot for handle in held])
            for slot, handle in enumerate(held):
                handle._table, handle._slot = copy, slot
                self._departed[handle.id] = handle
        for slot, handle in self.handles.items():
            handle._slot = slot

    def welcome_back(self) -> None:
        """Give handles their rows again, after a restore has brought those back."""
        for id, handle in list(self._departed.items()):
            if (slot := self.slot_of(id)) != NOBODY:
                handle._table, handle._slot = self, slot
                self.handles[slot] = self._departed.pop(id)

    def _copy_of(self, slots: list[int]) -> Self:
        copy = type(self)(self.handle_class)
        for name in self.kind_names:
            copy.add_kind(name)
        for group in self.awake:
            copy.wake(group)
        copy.reserve(len(slots))
        copy.count = len(slots)
        for name, field in self.declared.items():
            if field.saved and not field.refers:
                copy.load(name, self.array(name)[slots] if field.shape is Shape.ROWS else self.array(name))
        copy.dismiss(slice(len(slots)))
        copy.restored()
        return copy

    def dismiss(self, slots: int | slice | Array) -> None:
        """Remove rows between ticks."""
        self.gone += int(np.count_nonzero(self.array("present")[slots]))
        self.write(slots, {"present": 0})
        self.regroup = 1
