"""Actors with the same rule list decide together, rule by rule."""

from collections.abc import Callable
from typing import Any

from rulebots.compiler.ir import OUT_OF_BUDGET, OUT_OF_ROOM
from rulebots.engine.compiled_rule import EXIT, CompiledRule
from rulebots.engine.fields import NOBODY
from rulebots.engine.interpreter import Interpreter
from rulebots.engine.kernel import kernel_of
from rulebots.engine.orders import LEAVE
from rulebots.engine.python_state import PythonState
from rulebots.engine.rule_lists import RuleLists
from rulebots.engine.schedule import (
    CHUNK,
    HANDED_BACK,
    Batch,
    group,
    has_leavers,
    pick_switchers,
    sweep_all,
    undo,
    write_plan,
)
from rulebots.engine.shares import Shares
from rulebots.engine.snapshot import Rules
from rulebots.engine.state.pool import StateColumns
from rulebots.engine.threads import Threads


class Runner(RuleLists, Interpreter):
    def __init__(self, table: StateColumns, compile: bool, python: PythonState) -> None:
        super().__init__(table, compile)
        self.python, self.threads = python, Threads(table)
        self.sweep: Callable[[Batch, CompiledRule, int, int, int, int, int], int] = self._sweep
        """Runs one rule over part of the queue. A profile wraps it."""
        self._plain_sweep = self.sweep
        self.group: Callable[[Any, int], None] = group
        self.handed_back = 0
        self._changes: dict[int, Rules] = {}
        self._shares = Shares(table, self.threads)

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
        if self._changes or (self._exits and has_leavers(self.table)):
            self._see_off()

    def choose(self) -> None:
        """Run everyone's rules, list by list, going on from wherever machine code has stopped."""
        table = self.table
        if table.lent:
            table.call_in_lent()
        if not table.stopped:
            if not self.are_groups_settled:
                self.form_groups()
            is_compiled = table.count > 0 and self._has_plan()
            if is_compiled and table.count >= self.threads.least_rows and self._shares.run(self.planned, self._resume):
                return
            if self._shares.disband() or table.regroup:
                self.group(table, len(self.groups))
            if not is_compiled:
                waiting = table.starts[len(self.groups)]  # after that are those who are still to choose
                for index in self._by_lowest_id() if waiting else ():
                    self._run_rows(index, table.starts[index], table.starts[index + 1], waiting)
                return
            if sweep_all(table):
                return
        self._resume()

    def is_all_compiled(self) -> bool:
        """Whether machine code can play a tick's rules by itself, on one thread."""
        is_alone = self.table.count < self.threads.least_rows and not self._shares.disband()
        return is_alone and self.are_groups_settled and self._has_plan()

    @property
    def may_be_bypassed(self) -> bool:
        """Whether machine code may call the rules itself, since nothing has to see each sweep."""
        return self.compiles and self.sweep is self._plain_sweep and not self.table.lent

    def _has_plan(self) -> bool:
        """Whether machine code may run all the rules. If so, the table's plan is up to date."""
        if not self.may_be_bypassed:
            return False
        if self.planned is None:
            rules = list(dict.fromkeys(rule for batch in self.groups for rule, _ in batch.steps))
            if not (all(rule.entry for rule in rules) and kernel_of(sweep_all).code_in(self.table).entry):
                return False
            write_plan(self.table, self.groups)
            self.planned = rules
        for rule in self.planned:
            if not rule.unchanged():
                rule.refresh()
                return False
        return True

    def _resume(self) -> None:
        table = self.table
        if table.stopped == HANDED_BACK:
            waiting, resumed = table.starts[len(self.groups)], (self._take_back(), table.stopped_end, table.out)
            stopped, first, last = table.stopped_batch, table.stopped_chunk, table.starts[table.stopped_batch + 1]
            self._run_rows(stopped, first, min(first + CHUNK, last), waiting, table.stopped_step, resumed)
            self._run_rows(stopped, first + CHUNK, last, waiting)
            for index in range(stopped + 1, len(self.groups)):
                self._run_rows(index, table.starts[index], table.starts[index + 1], waiting)
        table.stopped = 0

    def _run_rows(
        self, index: int, first: int, last: int, waiting: int, step: int = 0, resumed: tuple[int, ...] | None = None
    ) -> None:
        """Take part of the queue through a group's rules, from a `step` on."""
        table, batch, sweep = self.table, self.groups[index], self.sweep
        start, end, out = resumed or (first, last, waiting)
        for rule, stage, number in batch.sweeps[step:] if first < last else ():
            if stage >= EXIT and not resumed:
                end = pick_switchers(table, stage, number, first, last, waiting)
            end = sweep(batch, rule, stage, number, start, end, out) if start < end else out
            start, out, resumed = waiting, waiting, None

    def end_alone(self) -> None:
        """For a system that takes the sweeps of one actor at a time, after the last of them."""
        if self._exits or self._changes:
            self._see_off()
        self.python.end()

    def forget_tick(self) -> None:
        self._changes.clear()
        self.table.forget_tick()
        self.python.undo()

    def _by_lowest_id(self) -> list[int]:
        """The order of the lists matters to rules that share state, and their numbers are not part of a snapshot."""
        starts, queue = self.table.starts, self.table.queue
        used = [number for number in range(len(self.groups)) if starts[number] < starts[number + 1]]
        return sorted(used, key=lambda number: queue[starts[number]])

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
        interpret = self._interpret_each if batch.has_followers else self._interpret
        while rule.entry is not None and (not batch.has_followers or self.followers.are_as_they_were()):
            if (result := rule.entry(stage, number, start, end, out)) >= 0:
                return result
            place, out = self._take_back(), self.table.out
            if not ((result == OUT_OF_BUDGET and place > start) or (result == OUT_OF_ROOM and self.table.grow_arena())):
                self.handed_back += 1
                place, out = place + 1, interpret(batch, rule, stage, number, place, place + 1, out)
            start = place
        return interpret(batch, rule, stage, number, start, end, out)

    def _interpret_each(
        self, batch: Batch, rule: CompiledRule, stage: int, number: int, start: int, end: int, out: int
    ) -> int:
        """Each with the object that its own list has."""
        for place in range(start, end):
            batch = self.batches[self.table.rules[self.table.queue[place]]]
            out = self._interpret(batch, batch.steps[number][0], stage, number, place, place + 1, out)
        return out

    def _take_back(self) -> int:
        """Undo what compiled code did for the actor at which it gave up. Returns that actor's place in the queue."""
        table = self.table
        undo(table.undo_log, table.undos)
        table.orders = table.kept_orders
        return table.cursor
