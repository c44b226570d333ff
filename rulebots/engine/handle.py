"""What a rule holds: one row of a table. Members only read columns or give commands, so they compile as they are."""

import functools
import math
import numbers
from collections.abc import Collection, Mapping
from typing import Any, Self, TypeVar

from rulebots.compiler.twins import HandBack, compiled_as, fail, view
from rulebots.core.errors import RuleError
from rulebots.core.limits import MAX_MEMORIES
from rulebots.core.rule import IRule
from rulebots.engine.chance import chance
from rulebots.engine.columns import Family, compose
from rulebots.engine.fields import NOBODY, Cells, N, family
from rulebots.engine.orders import LEAVE, push
from rulebots.engine.reasons import remark
from rulebots.engine.state.access import state_of
from rulebots.engine.state.pool import StateColumns
from rulebots.engine.table import TICKS_PER_SECOND as TICKS_PER_SECOND
from rulebots.engine.table import Table

S = TypeVar("S")
DT = 1 / TICKS_PER_SECOND


class Minds(StateColumns):
    memory = family(float)
    next_memory = family(float, drafts_of="memory")
    recalled = family(int, refers=True)
    next_recalled = family(int, refers=True, drafts_of="recalled")
    rule_state = family(float)
    next_rule_state = family(float, drafts_of="rule_state")

    def __init__(self, handle_class: "type[Handle]") -> None:
        super().__init__(handle_class)
        self.stock_kinds: Collection[str] = ()
        """Those that a rule may name before the world has met them."""
        self.open_family("state_shapes", "state_shapes")
        for name in ("memory", "recalled", "rule_state", "state_runs"):
            self.open_family(name, name)
            self.open_family(name, f"next_{name}")

    def open_family(self, family: str, attribute: str) -> None:
        """Let any name be used in a family, which gains a column the first time."""
        columns: Family = getattr(self, attribute)

        def add(name: str) -> Any:
            if not isinstance(name, str):
                raise RuleError(f'a memory is named by a string, such as "fear", not by {name!r}')
            if len(columns) >= MAX_MEMORIES:
                raise RuleError(f"a world has at most {MAX_MEMORIES} {family} names; use the same few for everyone")
            self.add_column(family, name)
            return columns[name]

        columns.missing = add


def awaken(table: Table, group: str, is_awake: int) -> None:
    """Wake a system for a command that needs it. Compiled code leaves that to Python."""
    table.wake(group)


@compiled_as(awaken)
def _awaken(table: Table, group: str, is_awake: int) -> None:
    if not is_awake:
        raise HandBack


def real(amount: float) -> float:
    """An amount that a rule passed, as a float."""
    if not isinstance(amount, (float, numbers.Real)):  # the first is much quicker to ask
        fail("{!r} is not a number", amount)
    if math.isnan(amount):
        fail("the amount is NaN (not a number); look for 0 * inf or inf - inf in how it is worked out")
    return float(amount)


def slot_in(table: Table, other: "Handle") -> int:
    """Where a command's target is, or NOBODY if it has been removed."""
    if not isinstance(other, Handle):
        fail("expected a character, not {!r}; check what a search returns with `if other:` first", other)
    if not other._table.present[other._slot] or not (other._table is table or table.count > table.gone):
        return NOBODY
    if other._table is not table:
        fail("{!r} belongs to another world", other)
    return other._slot


def seen(table: Table, slot: int, now: Cells[N], draft: Cells[N]) -> N:
    """A private cell: its owner sees its own writes at once, and others see the tick's start."""
    return draft[slot] if slot == table.acting else now[slot]


def keep(table: Table, slot: int, now: Cells[N], draft: Cells[N], value: N) -> None:
    if slot != table.acting:
        if table.acting != NOBODY:
            fail("memory is private: a rule may change only that of `me`")
        now[slot] = value
    table.put(draft, slot, value)


@view
class Memory:
    """One character's numbers by name, each 0 at first."""

    __slots__ = ("_table", "_slot", "_now", "_draft")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: Table, slot: int, now: Mapping[str, Cells[float]], draft: Mapping[str, Cells[float]]):
        self._table, self._slot, self._now, self._draft = table, slot, now, draft

    def __getitem__(self, name: str) -> float:
        return seen(self._table, self._slot, self._now[name], self._draft[name])

    def __setitem__(self, name: str, value: float) -> None:
        keep(self._table, self._slot, self._now[name], self._draft[name], real(value) + 0.0)

    __iter__ = None


class Handle:
    """A subclass says which table it reads by annotating `_table`."""

    __slots__ = ("__weakref__", "_slot", "_table")
    _table: Minds

    def __init__(self, table: Any, slot: int) -> None:
        self._table, self._slot = table, slot

    def __eq__(self, other: object) -> bool:
        return self.id == other.id if isinstance(other, Handle) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<{self.kind} {self.id}>"

    @property
    def id(self) -> int:
        return self._table.id[self._slot]

    @property
    def kind(self) -> str:
        return self._table.text(self._table.kind_codes[self._table.kind[self._slot]])

    @property
    def tick(self) -> int:
        return self._table.tick

    @property
    def age(self) -> int:
        """Whole ticks since it arrived."""
        return self._table.tick - self._table.born[self._slot]

    @property
    def dt(self) -> float:
        """A tick's length in seconds."""
        return DT

    @property
    def memory(self) -> Memory:
        return Memory(self._table, self._slot, self._table.memory, self._table.next_memory)

    @property
    def rule_state(self) -> Memory:
        """A second memory, for rules that are meant for anyone's list and must keep out of its owner's way."""
        return Memory(self._table, self._slot, self._table.rule_state, self._table.next_rule_state)

    def state(self, cls: type[S]) -> S:
        """Its own instance of a dataclass, made from the defaults at first. Others may read it, as the tick began."""
        made: S = state_of(self._table, self._slot, cls)
        return made

    def remember(self, name: str, other: Self | None) -> None:
        table = self._table
        slot = NOBODY if other is None else slot_in(table, other)
        keep(table, self._slot, table.recalled[name], table.next_recalled[name], slot)

    def recall(self, name: str) -> Self | None:
        """Whoever was remembered under this name, until it is removed."""
        table = self._table
        slot = seen(table, self._slot, table.recalled[name], table.next_recalled[name])
        return self._at(slot) if slot != NOBODY and table.present[slot] else None

    def random(self) -> float:
        """A number from 0 up to 1 that depends only on the seed, the id, the tick and the draws so far."""
        table, slot = self._table, self._slot
        if slot != table.acting:
            if table.acting != NOBODY:
                fail("random() was called on another character; use me.random()")
            table.commanded = 1
        draw = table.draws[slot]
        table.put(table.draws, slot, draw + 1)
        drawn: float = chance(table.seed, table.id[slot], table.tick, draw)
        return drawn

    def note(self, words: str, *values: object) -> None:
        """Have `why` show a sentence beside this rule, with a `{}` for each value. It changes nothing in the battle."""
        remark(words, *values)

    def die(self) -> None:
        """Leave the world when the tick ends."""
        self._obey()
        push(self._table, LEAVE, self._slot, self._slot, 0, 0.0)

    def run_passive(self, rule: IRule[Any]) -> None:
        """For a rule that holds a list of rules: from `can_execute`, execute a passive one that applies."""
        table = self._table
        if table.acting != self._slot:
            fail("run_passive is for `me`, inside a rule")
        before, table.commanding = table.commanding, self._slot
        rule.execute(self)
        table.commanding = before

    def _at(self, slot: int) -> Self:
        other: Self = self._table.handle(slot)
        return other

    def _obey(self) -> None:
        """Every command starts here."""
        table = self._table
        if table.commanding != self._slot:
            if table.acting == self._slot:
                fail("a command was given inside can_execute, which may only look; move it to execute")
            if table.acting != NOBODY:
                fail("a command was given to another character; only `me` takes commands, as in me.hurt(other, 1)")
            table.commanded = 1

    def _may_assign(self, remedy: str) -> bool:
        """Every setter starts here."""
        if self._table.deciding:
            fail("a rule cannot assign to a character; {}", remedy)
        return self._table.present[self._slot] != 0


def layout_of(handle_class: type[Handle]) -> type[Table]:
    """The table class that has every column that these handles read."""
    return _layout_of(handle_class.__mro__)


@functools.cache  # each rule of each region asks
def _layout_of(classes: tuple[type, ...]) -> type[Table]:
    declared = [vars(cls).get("__annotations__", {}).get("_table") for cls in reversed(classes)]
    layout: type[Table] = compose(*filter(None, declared))
    return layout
