"""Actors with the same rule list decide together, rule by rule."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.compiler.native import inlined
from rulebots.core.errors import InputError, blame
from rulebots.core.limits import MAX_RULES
from rulebots.core.rule import name_of
from rulebots.engine.compiled_rule import CHOOSE, CHOOSE_WARILY, ENTER, EXIT, CompiledRule
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel
from rulebots.engine.orders import LEAVE
from rulebots.engine.python_state import PythonState
from rulebots.engine.snapshot import Rules
from rulebots.engine.table import THIN, Table

_TOO_MUCH = "The rules keep too much to copy on every tick, so their largest containers may hold part of this one."


@kernel
def group(table: Table, lists: int) -> None:
    """Fill the front of the queue with the present rows, list by list. `starts` says where each list begins."""
    if table.regroup == THIN:
        _thin(table, lists)
    else:
        _sort(table, lists)
    table.regroup = 0


@inlined
def _thin(table: Table, lists: int) -> None:
    start = out = 0
    for number in range(1, lists + 1):
        end = table.starts[number]
        for place in range(start, end):
            slot = table.queue[out] = table.queue[place]
            out += table.present[slot]
        start, table.starts[number] = end, out


@inlined
def _sort(table: Table, lists: int) -> None:
    starts = table.starts
    for number in range(lists + 2):
        starts[number] = 0
    for slot in range(table.count):
        starts[table.rules[slot] + 2] += table.present[slot]
    for number in range(lists):
        starts[number + 2] += starts[number + 1]
    for slot in range(table.count):
        if table.present[slot]:
            table.queue[starts[table.rules[slot] + 1]] = slot
            starts[table.rules[slot] + 1] += 1


@kernel
def pick_switchers(table: Table, stage: int, number: int, start: int, end: int, out: int) -> int:
    """Queue those who are still to leave rule `number`, or to enter it."""
    for place in range(start, end):
        slot = table.queue[place]
        last, chosen = table.choice[slot], table.next_choice[slot]
        if last != chosen and last >= 0 and not table.switched[slot] and (last if stage == EXIT else chosen) == number:
            table.queue[out] = slot
            out += 1
    return out


@dataclass
class Batch:
    rules: Rules
    steps: list[tuple[CompiledRule, int]]
    """Each rule with its place in the list. One that is listed twice keeps its first place."""
    stage: int


class Runner:
    def __init__(self, table: Table, compile: bool, python: PythonState) -> None:
        self.table, self.compiles, self.python = table, compile, python
        self.batches: list[Batch] = []
        self.sweep: Callable[[Batch, CompiledRule, int, int, int, int, int], int] = self._sweep
        """Runs one rule over part of the queue. A profile wraps it."""
        self.group: Callable[[Any, int], None] = group
        self.handed_back = 0
        self._numbers: dict[tuple[int, ...], int] = {}
        self._compiled: dict[int, CompiledRule] = {}
        self._exits, self._most_batches = False, 16
        self._changes: dict[int, Rules] = {}
        self._order: list[int] = []

    def number_of(self, rules: Rules) -> int:
        key = tuple(map(id, rules))
        if key not in self._numbers:
            if len(rules) > MAX_RULES:
                raise InputError(f"a list has at most {MAX_RULES:,} rules")
            for rule in rules:
                if id(rule) not in self._compiled:
                    self._compiled[id(rule)] = CompiledRule(rule, self.table, self.compiles)
            steps = [(self._compiled[id(rule)], key.index(id(rule))) for rule in rules]
            exits = any(rule.exits for rule, _ in steps)
            self._exits |= exits
            self._numbers[key] = len(self.batches)
            self.batches.append(Batch(rules, steps, CHOOSE_WARILY if exits else CHOOSE))
            if len(self.table.array("starts")) < len(self.batches) + 2:
                self.table.resize({"starts": 2 * len(self.batches) + 2})
            self.table.regroup = 1
        return self._numbers[key]

    def lists(self) -> dict[int, Rules]:
        """The lists that are in use."""
        used = np.unique(self.table.array("rules")[self.table.array("present") != 0])
        return {number: self.batches[number].rules for number in used.tolist()}

    def renumber(self, lists: dict[int, Rules]) -> None:
        """Keep just these lists, to which the numbers in the table refer."""
        kept = {id(rule) for rules in lists.values() for rule in rules}
        self._compiled = {key: rule for key, rule in self._compiled.items() if key in kept}
        self.batches, self._numbers, self._exits = [], {}, False
        numbers = np.zeros(max(lists, default=0) + 1, np.int64)
        numbers[list(lists)] = [self.number_of(rules) for rules in lists.values()]
        self.table.array("rules")[:] = numbers.take(self.table.array("rules"), mode="clip")  # rows that are gone too
        self._most_batches = 2 * len(self.batches) + 16
        self.table.regroup = 1

    def prepare(self) -> None:
        for rule in self._compiled.values():
            if not rule.unchanged():
                rule.refresh()

    def assign(self, slot: int, rules: Rules) -> None:
        if self.table.deciding:
            self._changes[slot] = rules
        else:
            number = self.number_of(rules)
            self.stop(slot)
            self.table.rules[slot], self.table.regroup = number, 1

    def stop(self, slot: int) -> None:
        """Make an actor leave its current rule."""
        table = self.table
        cells = table.next_choice if table.deciding else table.choice
        number, cells[slot] = cells[slot], NOBODY
        if number != NOBODY and (rule := self.batches[table.rules[slot]].steps[number][0]).exits:
            self._call(rule, "on_exit", slot)

    def decide(self) -> None:
        self.choose()
        if self._exits or self._changes:
            self._see_off()

    def choose(self) -> None:
        """Run everyone's rules, list by list."""
        table = self.table
        if table.regroup:
            if len(self.batches) > self._most_batches:  # lists that nobody holds any more must not pile up
                self.renumber(self.lists())
            self.group(table, len(self.batches))
            self._order = self._by_lowest_id() if len(self.batches) != 1 else [0]
        waiting = table.starts[len(self.batches)]  # the queue's second half holds those who are still to choose
        sweep = self.sweep
        for index in self._order:
            batch, start, end = self.batches[index], table.starts[index], table.starts[index + 1]
            for rule, number in batch.steps:
                if start == end:
                    break
                start, end = waiting, sweep(batch, rule, batch.stage, number, start, end, waiting)
            if batch.stage == CHOOSE_WARILY:
                self._switch(batch, table.starts[index], table.starts[index + 1], waiting)

    def decide_alone(self, slot: int, again: bool) -> int:
        """Run one actor's rules. Returns how many of the orders were given above the chosen rule.

        When it is asked `again` within a tick, passive rules are left out, and finding no rule is no change of rule.
        """
        table, batch = self.table, self.batches[self.table.rules[slot]]
        table.queue[0], table.regroup, above = slot, 1, table.orders
        for rule, number in batch.steps:
            if not (again and rule.passive) and self.sweep(batch, rule, CHOOSE, number, 0, 1, 1) == 1:
                break
            above = table.orders
        else:
            table.next_choice[slot] = table.choice[slot]
            if not again:
                self.stop(slot)
        if self._exits or self._changes:
            self._see_off()
        self.python.end()
        return above

    def seed(self, slot: int, purpose: object) -> None:
        """Make `random` and `numpy.random` this actor's."""
        table = self.table
        self.python.reach.random.seed(table.seed, table.id[slot], table.tick, table.draws[slot], purpose)

    def forget_tick(self) -> None:
        self._changes.clear()
        self.table.forget_tick()
        self.python.undo()

    def _by_lowest_id(self) -> list[int]:
        """The order of the lists matters to rules that share state, and their numbers are not part of a snapshot."""
        starts, queue = self.table.starts, self.table.queue
        used = [number for number in range(len(self.batches)) if starts[number] < starts[number + 1]]
        return sorted(used, key=lambda number: queue[starts[number]])

    def _switch(self, batch: Batch, start: int, end: int, out: int) -> None:
        for stage in (EXIT, ENTER):
            for rule, number in dict.fromkeys(batch.steps):
                wanted = rule.exits if stage == EXIT else not rule.passive
                if wanted and (last := pick_switchers(self.table, stage, number, start, end, out)) > out:
                    self.sweep(batch, rule, stage, number, out, last, out)

    def _see_off(self) -> None:
        """Call `on_exit` for those who leave or change lists, while what it commands can still count."""
        table = self.table
        leaving = table.array("order_target")[: table.orders][table.array("order_what")[: table.orders] == LEAVE]
        changes, self._changes = self._changes, {}
        numbers = {slot: self.number_of(rules) for slot, rules in changes.items()}
        for slot in sorted({*leaving.tolist(), *changes}):
            self.stop(slot)
        for slot, number in numbers.items():
            table.rules[slot], table.regroup = number, 1

    def _sweep(self, batch: Batch, rule: CompiledRule, stage: int, number: int, start: int, end: int, out: int) -> int:
        """Run a rule for `queue[start:end]`, and queue from `out` on those who go on to the next. Returns their end."""
        if not rule.unchanged():
            rule.refresh()
        while rule.sweep is not None:
            try:
                return rule.sweep(stage, number, start, end, out)
            except Exception:
                start = self._take_back()
            self.handed_back += 1
            start, out = start + 1, self._interpret(batch, rule, stage, number, start, start + 1, self.table.out)
        return self._interpret(batch, rule, stage, number, start, end, out)

    def _take_back(self) -> int:
        """Undo what compiled code did for the actor at which it gave up. Returns that actor's place in the queue."""
        table = self.table
        for entry in reversed(range(table.undos)):
            ctypes.c_int64.from_address(table.undo_log[2 * entry]).value = table.undo_log[2 * entry + 1]
        table.orders = table.kept_orders
        return table.cursor

    def _interpret(
        self, batch: Batch, rule: CompiledRule, stage: int, number: int, start: int, end: int, out: int
    ) -> int:
        table, passive = self.table, rule.passive
        can_execute, execute, handles = rule.rule.can_execute, rule.rule.execute, table.handles
        waiting, draws = [], rule.sweep is None and self.python.begin(rule.rule)
        slots, first_order = table.array("queue")[start:end].tolist(), table.orders
        try:
            for slot in slots:
                if stage == EXIT:
                    self._call(rule, "on_exit", slot)
                    continue
                me = handles.get(slot) or table.handle(slot)
                table.acting = slot
                if draws:
                    self.seed(slot, number)
                if stage != ENTER and not can_execute(me):
                    waiting.append(slot)
                    continue
                if passive:
                    waiting.append(slot)
                else:
                    table.next_choice[slot] = number
                    if table.choice[slot] != number:
                        self._enter(batch, rule, stage, slot)
                        if draws:  # the hooks have had their own
                            self.seed(slot, (number, "execute"))
                table.commanding = slot
                execute(me)
                table.commanding = NOBODY
                if passive:
                    table.applied += 1
        except Exception as error:
            self._blame(error, rule, slot)
            raise
        finally:
            table.acting = table.commanding = NOBODY
        if rule.sweep is None:
            self.python.ran(rule.rule, table, slots, first_order)
        table.array("queue")[out : out + len(waiting)] = waiting
        return out + len(waiting)

    def _enter(self, batch: Batch, rule: CompiledRule, stage: int, slot: int) -> None:
        # All at once, since a Python rule may carry something on `self` from can_execute to execute.
        last = self.table.choice[slot]
        self.table.switched[slot] = 1
        if stage != ENTER and last != NOBODY and batch.steps[last][0].exits:
            self._call(batch.steps[last][0], "on_exit", slot)
        if rule.enters:
            self._call(rule, "on_enter", slot)

    def _call(self, rule: CompiledRule, hook: str, slot: int) -> None:
        table = self.table
        before = table.acting, table.commanding
        if table.deciding:
            table.acting = table.commanding = slot
        is_alone, first_order = not (table.deciding or self.python.running), table.orders
        try:
            if rule.sweep is None and self.python.begin(rule.rule):
                self.seed(slot, hook)
            getattr(rule.rule, hook)(table.handle(slot))
            if rule.sweep is None:
                self.python.ran(rule.rule, table, [slot], first_order)
        except Exception as error:
            self._blame(error, rule, slot)
            raise
        finally:
            table.acting, table.commanding = before
            if is_alone:
                self.python.end()

    def _blame(self, error: Exception, rule: CompiledRule, slot: int) -> None:
        me: Any = self.table.handle(slot)
        blame(error, name_of(rule.rule), f"for {me.kind} {me.id} on tick {self.table.tick}")
        if not self.python.is_all_watched and _TOO_MUCH not in getattr(error, "__notes__", ()):
            error.add_note(_TOO_MUCH)
