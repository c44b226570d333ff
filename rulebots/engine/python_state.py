"""What rules keep outside the tables: on `self`, in classes, in closures and in globals.

It is noted, and put back in place. Copying a rule would not do, since its functions would still share the original's
globals and closures. Compiled rules cannot keep anything, so a tick without Python never comes here.
"""

import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from rulebots.core.watchdog import watch
from rulebots.engine.authorship import is_users
from rulebots.engine.contents import PLAIN, Contents
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Handle
from rulebots.engine.reach import ITEMS, Reach, Record
from rulebots.engine.sets.finding import may_need_order, order_sets_among, order_sets_in_members
from rulebots.engine.table import Table

WATCHED, WATCHED_A_ROW = 20_000, 200
"""How many items are looked at around every tick. Any more are looked at only for a snapshot."""
_CODE = 200  # so many records are the rules' own classes and functions, and not worth counting
_SMALL_SET = 64
played_in: set[str] = set()
"""The modules whose state some world of this process has changed."""


@dataclass
class _Arrivals:
    """What was first met after a snapshot, such as a later wave's rules. Only snapshots keep the chain alive."""

    records: list[Record] = field(default_factory=list)
    next: "_Arrivals | None" = None

    def __iter__(self) -> Iterator[Record]:
        link: _Arrivals | None = self
        while link:
            yield from link.records
            link = link.next


@dataclass(frozen=True)
class PythonSnapshot:
    owner: "PythonState"
    contents: list[tuple[Record, Contents]]
    fighters: list[tuple[Handle, Table, int]]
    """Those that rules hold, each with a table and its id. One that is gone has a table for its last values."""
    later: _Arrivals
    size: int
    """Roughly how many bytes it adds to the one before."""


class PythonState:
    """A world's. Its runners call `begin` before any Python runs, and the tick ends with `end` or `undo`."""

    def __init__(self) -> None:
        self.reach = Reach()
        self.tables: list[Table] = []
        self.sources: list[Callable[[], Iterable[object]]] = []
        """Each gives rules that are in use, or may come to be."""
        self.running = False
        self.outside_changes = 0
        """Goes up when the program, and not a rule, is seen to have changed something."""
        self.witness: Callable[[object, Table, list[int], int], None] | None = None
        """Told of each run of a user's rule: the rule, the table, the slots, and where its orders begin."""
        self._watched: list[Record] = []
        self._unwatched: list[Record] = []
        self._is_users: dict[int, bool] = {}
        self._led_to_sets: set[int] = set()
        self._set_drops: set[object] = set()
        self._arrivals: Callable[[], _Arrivals | None] = lambda: None
        self._rehearsing = self._has_grown = False
        self._tidy_at, self._fresh_weight = 1024, 0

    def begin(self, rule: object) -> bool:
        """Returns whether the rule needs the shared random generators seeded."""
        watch()
        if not self.running:
            self.notice()
            self.running = True
        return self.runs_users_code(rule) and (self.reach.random.python or self.reach.random.numpy)

    def ran(self, rule: object, table: Table, slots: list[int], first_order: int) -> None:
        if self.witness and slots and table.deciding and self.runs_users_code(rule):
            self.witness(rule, table, slots, first_order)

    def end(self) -> None:
        if not self.running or self._rehearsing:
            return
        self.running = False
        self.reach.random.give_back()
        self._look(self._watched, by_rules=True)
        self._settle_sets()
        if len(self.reach.records) > self._tidy_at:
            self._tidy()

    def undo(self) -> None:
        """Forget what rules have done since `begin`."""
        if self.running and not self._rehearsing:
            self.running = False
            self.reach.random.give_back()
            for record in self._watched:
                before = record.contents
                if record.look():
                    record.put_back(before)
            self._settle_sets()

    @property
    def is_all_watched(self) -> bool:
        return not self._unwatched

    def notice(self) -> int:
        """Look for changes made between ticks, and return `outside_changes`."""
        self.outside_changes += self._look(self._watched, by_rules=False)
        return self.outside_changes

    def runs_users_code(self, rule: object) -> bool:
        if id(rule) not in self._is_users:
            self.meet([rule])
            things = list(self.reach.under([rule]))
            if order_sets_among(things, self._set_drops):
                self._is_users.clear()
            self._is_users[id(rule)] = any(is_users(each) for each in things if isinstance(each, type | FunctionType))
            for members in {table.handle_class for table in self.tables}:
                order_sets_in_members(members)  # type: ignore[arg-type]
        return self._is_users[id(rule)]

    def meet(self, things: Iterable[object]) -> None:
        self._admit(self.reach.walk(things), by_rules=False)

    def admit_globals(self, space: dict[str, Any], names: Iterable[str]) -> None:
        self._admit(self.reach.mention(space, names), by_rules=False)

    def changed(self) -> list[Record]:
        """What rules have written to, up to date."""
        self._look_at_all()
        return [record for record in self.reach.records.values() if record.written]

    @contextmanager
    def writing(self, things: Iterable[object]) -> Iterator[None]:
        """What is done to these inside counts as done by rules."""
        self.meet(things)
        self._look_at_all()
        yield
        self._look([*self._watched, *self._unwatched], by_rules=True)

    def snapshot(self) -> PythonSnapshot:
        self._look_at_all()
        self._tidy()
        records, last = self.reach.records.values(), self._arrivals()
        later = last if last and not last.records else _Arrivals()
        if last and last is not later:
            last.next = later
        self._arrivals = weakref.ref(later)
        contents = [(record, record.contents) for record in records if record.access]
        fighters = list(self._whereabouts([record.thing for record in records if isinstance(record.thing, Handle)]))
        size, self._fresh_weight = 64 * max(len(contents) - _CODE, 0) + 16 * self._fresh_weight, 0
        return PythonSnapshot(self, contents, fighters, later, size)

    def restore(self, earlier: PythonSnapshot, *, outside_changes_too: bool = False) -> None:
        """Once the tables have been restored. What the program has set, such as a rule's settings, stays as it is."""
        for state in {self, earlier.owner}:
            state._look_at_all()
        if earlier.owner is self:
            for handle, table, id in earlier.fighters:
                seat(handle, table, id)
        self._put_back(earlier, outside_changes_too)

    def reset(self) -> None:
        """Leave everything as it was found."""
        for record in self.changed():
            record.put_back(record.first, record.written)

    @contextmanager
    def rehearsal(self) -> Iterator[Callable[[PythonSnapshot], None]]:
        """Whatever rules do inside is undone. Gives a function that goes back to a snapshot taken inside."""

        def go_back(to: PythonSnapshot) -> None:
            self._look_at_all()
            self._put_back(to, everything=True)

        before = self.snapshot()
        self._rehearsing = self.running = True
        try:
            yield go_back
        finally:
            self.reach.random.give_back()
            go_back(before)
            self._rehearsing = self.running = False

    def _put_back(self, earlier: PythonSnapshot, everything: bool) -> None:
        arrived = list(earlier.later)
        for record, contents in [*((record, record.first) for record in reversed(arrived)), *earlier.contents]:
            if (own := self.reach.records.get(id(record.thing))) is None:
                own = self.reach.records[id(record.thing)] = record
                own.look()
                self._watched.append(own)
            elif own is not record:
                own.written |= record.written
            own.put_back(contents, None if everything else own.written)
        self._tidy()
        self._settle_sets()

    def _settle_sets(self) -> None:
        """Even those that look as they did: adding an item and taking it out again can change the order to come."""
        for record in self._watched:
            if isinstance(record.thing, set) and len(record.thing) <= _SMALL_SET:
                record.settle()

    def _look_at_all(self) -> None:
        self.meet(rule for source in self.sources for rule in source())
        if self.running:
            self._look(self._watched, by_rules=True)
        else:
            self.notice()
        self._look(self._unwatched, by_rules=True)  # there is no telling who

    def _look(self, records: list[Record], by_rules: bool) -> bool:
        changed = [(record, names) for record in records if (names := record.look())]
        for record, names in changed:
            named = record.contents.named
            links = [named[name] for name in names if type(named.get(name)) not in PLAIN]
            self._fresh_weight += len(named)
            if names[-1] == ITEMS:
                self._fresh_weight, self._has_grown = self._fresh_weight + record.weight, True
                links += record.held
                if not self._rehearsing:
                    record.settle()
            if by_rules and not self._rehearsing:
                record.written.update(names)
                if record.module:
                    played_in.add(record.module)
            if links:
                found = self.reach.walk(links, module=record.module)
                self._admit(found, by_rules)
                self._notice_sets(record, found, by_rules)
        if self._has_grown:
            self._keep_to_budget()
        return bool(changed)

    def _notice_sets(self, holder: Record, found: list[Record], by_rules: bool) -> None:
        """Have rules looked at again, though not on every tick for a rule that keeps making sets."""
        if not (by_rules and id(holder) in self._led_to_sets) and any(may_need_order(new.thing) for new in found):
            self._led_to_sets.add(id(holder))
            self._is_users.clear()

    def _admit(self, records: list[Record], by_rules: bool) -> None:
        if records := [record for record in records if record.access]:
            self._watched += records
            for record in () if self._rehearsing else records:
                record.settle()
            self._fresh_weight += sum(record.weight for record in records) if by_rules else 0
            if not by_rules and (arrivals := self._arrivals()):
                arrivals.records += records
            self._has_grown = True

    def _keep_to_budget(self) -> None:
        """The heaviest are the first to go unwatched."""
        self._has_grown = False
        room = WATCHED + WATCHED_A_ROW * sum(table.count for table in self.tables)
        if (excess := sum(record.weight for record in self._watched) - room) > 0:
            self._watched = sorted(self._watched, key=lambda record: record.weight)
            while excess > 0:
                self._unwatched.append(record := self._watched.pop())
                excess -= record.weight

    def _tidy(self) -> None:
        """Let go of what nothing leads to any more."""
        reach, seen = self.reach, set[int]()
        roots = [*(rule for source in self.sources for rule in source()), *(s.thing for s in reach.spaces.values())]
        self._admit(reach.walk(roots, seen), by_rules=True)
        reach.records = {key: record for key, record in reach.records.items() if key in seen}
        self._is_users = {key: answer for key, answer in self._is_users.items() if key in seen}
        for records in (self._watched, self._unwatched):
            records[:] = [record for record in records if id(record.thing) in seen]
        self._tidy_at = 2 * len(seen) + 1024

    def _whereabouts(self, handles: list[Any]) -> Iterator[tuple[Handle, Table, int]]:
        for table in self.tables:
            here = [handle for handle in handles if handle._table is table]
            yield from ((handle, table, handle.id) for handle in here if table.present[handle._slot])
            if gone := sorted((h for h in here if not table.present[h._slot]), key=lambda handle: handle._slot):
                last_values = table._copy_of([handle._slot for handle in gone])
                yield from ((handle, last_values, handle.id) for handle in gone)
        elsewhere = [handle for handle in handles if handle._table not in self.tables]
        of_the_gone = {table for table in {h._table for h in elsewhere} if not table.array("present").any()}
        yield from ((handle, handle._table, handle.id) for handle in elsewhere if handle._table in of_the_gone)


def seat(handle: Any, table: Table, id: int) -> None:
    """Make this handle the one for the row with this id."""
    if (slot := table.slot_of(id)) == NOBODY:  # the table holds the last values of those who are gone
        slot = int((table.array("id") == id).argmax())
    handle._table, handle._slot, table.handles[slot] = table, slot, handle
