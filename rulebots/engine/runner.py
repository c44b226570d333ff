"""Actors with the same rule list decide together, rule by rule."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np

from rulebots.compiler.ir import OUT_OF_BUDGET, OUT_OF_ROOM
from rulebots.core.errors import InputError, blame
from rulebots.core.limits import MAX_RULES
from rulebots.core.rule import name_of
from rulebots.core.watchdog import Endless, calls_rules
from rulebots.engine.compiled_rule import ENTER, EXIT, CompiledRule
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel_of
from rulebots.engine.orders import LEAVE
from rulebots.engine.python_state import PythonState
from rulebots.engine.schedule import DECIDED, Batch, group, has_leavers, pick_switchers, sweep_all, write_plan
from rulebots.engine.shared_random import CAN_EXECUTE, EXECUTE, HOOKS, seed_for
from rulebots.engine.snapshot import Rules
from rulebots.engine.state.access import close_states
from rulebots.engine.state.pool import StateColumns

_TOO_MUCH = "The rules keep too much to copy on every tick, so their largest containers may hold part of this one."


class Runner:
    def __init__(self, table: StateColumns, compile: bool, python: PythonState) -> None:
        self.table, self.compiles, self.python = table, compile, python
        self.batches: list[Batch] = []
        self.sweep: Callable[[Batch, CompiledRule, int, int, int, int, int], int] = self._sweep
        """Runs one rule over part of the queue. A profile wraps it."""
        self._plain_sweep = self.sweep
        self.group: Callable[[Any, int], None] = group
        self.handed_back = 0
        self._numbers: dict[tuple[int, ...], int] = {}
        self._compiled: dict[int, CompiledRule] = {}
        self._exits, self._most_batches = False, 16
        self._changes: dict[int, Rules] = {}
        self._planned: list[CompiledRule] | None = None
        """The rules in the table's plan, if that is up to date."""

    def number_of(self, rules: Rules) -> int:
        key = tuple(map(id, rules))
        if key not in self._numbers:
            if len(rules) > MAX_RULES:
                raise InputError(f"a list has at most {MAX_RULES:,} rules")
            self.expect(rules)
            self._numbers[key], self._planned = len(self.batches), None
            self.batches.append(Batch(rules, [self._compiled[id(rule)] for rule in rules]))
            self._exits |= self.batches[-1].exits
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
        self.batches, self._numbers, self._exits, self._planned = [], {}, False, None
        numbers = np.zeros(max(lists, default=0) + 1, np.int64)
        numbers[list(lists)] = [self.number_of(rules) for rules in lists.values()]
        self.table.array("rules")[:] = numbers.take(self.table.array("rules"), mode="clip")  # rows that are gone too
        self._most_batches = 2 * len(self.batches) + 16
        self.table.regroup = 1

    def prepare(self) -> None:
        """Ask for all the machine code that these lists need now."""
        for rule in self._compiled.values():
            if not rule.unchanged() or rule.lacks_services:
                rule.refresh()

    def recompile(self) -> None:
        """Start afresh, after the class of the handles has changed."""
        for rule in self._compiled.values():
            self.table.compiling.pop(rule, None)
        self._compiled = {}
        self.renumber(dict(enumerate(batch.rules for batch in self.batches)))

    @property
    def compiled_rules(self) -> list[CompiledRule]:
        return list(self._compiled.values())

    def expect(self, rules: Rules) -> None:
        """Ask for the machine code of rules that nobody has yet."""
        for rule in rules:
            if id(rule) not in self._compiled:
                self._compiled[id(rule)] = CompiledRule(rule, self.table, self.compiles)
                self._compiled[id(rule)].when_bound = self._forget_plan

    def backlog(self) -> int:
        """About how many actors' work Python has to do in a tick, for lack of machine code."""
        table = self.table
        kernels = sum(code.rule is None for code in table.compiling)
        waiting = [any(rule in table.compiling for rule, _ in batch.steps) for batch in self.batches]
        rows = int(np.count_nonzero(np.take(waiting, table.array("rules"), mode="clip"))) if any(waiting) else 0
        return max(rows, table.workload * kernels // max(len(table.kernels), 1))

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
        if table.regroup:
            if len(self.batches) > self._most_batches and not table.stopped:  # lists that nobody holds must not pile up
                self.renumber(self.lists())
            self.group(table, len(self.batches))
        waiting = table.starts[len(self.batches)]  # the queue's second half holds those who are still to choose
        if not (stopped := table.stopped) and not (waiting and self.is_all_compiled()):
            for index in self._by_lowest_id() if waiting else ():
                self._run_batch(index, waiting)
        elif stopped != DECIDED and (stopped := stopped or not sweep_all(table)):
            resumed = self._take_back(), table.stopped_end, table.out
            self._run_batch(table.stopped_batch, waiting, table.stopped_step, resumed)
            for index in range(table.stopped_batch + 1, len(self.batches)):
                self._run_batch(index, waiting)
        if stopped:
            table.stopped = 0

    @property
    def may_be_bypassed(self) -> bool:
        """Whether machine code may call the rules itself, since nothing has to see each sweep."""
        return self.compiles and self.sweep is self._plain_sweep and not self.table.lent

    def is_all_compiled(self) -> bool:
        """Whether machine code can run all the rules by itself. If so, the table has the plan for that."""
        if not self.may_be_bypassed:
            return False
        if self._planned is None:
            rules = list(dict.fromkeys(rule for batch in self.batches for rule, _ in batch.steps))
            if len(self.batches) > self._most_batches or not all(rule.entry for rule in rules):
                return False
            if not kernel_of(sweep_all).code_in(self.table).entry:
                return False
            write_plan(self.table, self.batches)
            self._planned = rules
        for rule in self._planned:
            if not (rule.entry and rule.unchanged()):
                self._planned = None
                self.prepare()
                return False
        return True

    def _forget_plan(self) -> None:
        self._planned = None

    def _run_batch(
        self, index: int, waiting: int, first_step: int = 0, resumed: tuple[int, int, int] | None = None
    ) -> None:
        table, batch, sweep = self.table, self.batches[index], self.sweep
        first, last = table.starts[index], table.starts[index + 1]
        start, end, out = resumed or (first, last, waiting)
        for rule, stage, number in batch.sweeps[first_step:] if first < last else ():
            if stage >= EXIT and not resumed:
                end = pick_switchers(table, stage, number, first, last, waiting)
            end = sweep(batch, rule, stage, number, start, end, out) if start < end else out
            start, out, resumed = waiting, waiting, None

    def end_alone(self) -> None:
        """For a system that takes the sweeps of one actor at a time, after the last of them."""
        if self._exits or self._changes:
            self._see_off()
        self.python.end()

    def seed(self, slot: int, number: int, hook: int = CAN_EXECUTE) -> None:
        """Make `random` and `numpy.random` this actor's, for one method of the rule at a place in its list."""
        self.python.reach.random.seed(seed_for(self.table, slot, number, hook))

    def forget_tick(self) -> None:
        self._changes.clear()
        self.table.forget_tick()
        self.python.undo()

    def _by_lowest_id(self) -> list[int]:
        """The order of the lists matters to rules that share state, and their numbers are not part of a snapshot."""
        starts, queue = self.table.starts, self.table.queue
        used = [number for number in range(len(self.batches)) if starts[number] < starts[number + 1]]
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
        while rule.entry is not None:
            if (result := rule.entry(stage, number, start, end, out)) >= 0:
                return result
            place, out = self._take_back(), self.table.out
            if not ((result == OUT_OF_BUDGET and place > start) or (result == OUT_OF_ROOM and self.table.grow_arena())):
                self.handed_back += 1
                place, out = place + 1, self._interpret(batch, rule, stage, number, place, place + 1, out)
            start = place
        return self._interpret(batch, rule, stage, number, start, end, out)

    def _take_back(self) -> int:
        """Undo what compiled code did for the actor at which it gave up. Returns that actor's place in the queue."""
        table = self.table
        for entry in reversed(range(table.undos)):
            ctypes.c_int64.from_address(table.undo_log[2 * entry]).value = table.undo_log[2 * entry + 1]
        table.orders = table.kept_orders
        return table.cursor

    @calls_rules
    def _interpret(
        self, batch: Batch, rule: CompiledRule, stage: int, number: int, start: int, end: int, out: int
    ) -> int:
        table, passive = self.table, rule.passive
        can_execute, execute, handles = rule.rule.can_execute, rule.rule.execute, table.handles
        waiting, draws = [], self.python.begin(rule.rule)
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
                applies = stage == ENTER or bool(can_execute(me))
                if table.opened:
                    close_states(table)
                if not applies:
                    waiting.append(slot)
                    continue
                if passive:
                    waiting.append(slot)
                else:
                    table.next_choice[slot] = number
                    if table.choice[slot] != number:
                        self._enter(batch, rule, stage, slot)
                if draws:
                    self.seed(slot, number, EXECUTE)
                table.commanding = slot
                execute(me)
                if table.opened:
                    close_states(table)
                table.commanding = NOBODY
                if passive:
                    table.applied += 1
        except Exception as error:
            self._blame(error, rule, slot)
            raise
        except Endless as stop:
            raise self._blame(stop.as_error(), rule, slot) from None
        finally:
            table.acting = table.commanding = NOBODY
        if rule.entry is None:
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

    @calls_rules
    def _call(self, rule: CompiledRule, hook: str, slot: int) -> None:
        table = self.table
        before = table.acting, table.commanding
        if table.deciding:
            table.acting = table.commanding = slot
        is_alone, first_order = not (table.deciding or self.python.running), table.orders
        try:
            if self.python.begin(rule.rule):
                self.seed(slot, 0, HOOKS.index(hook))
            getattr(rule.rule, hook)(table.handle(slot))
            close_states(table)
            if rule.entry is None:
                self.python.ran(rule.rule, table, [slot], first_order)
        except Exception as error:
            self._blame(error, rule, slot)
            raise
        except Endless as stop:
            raise self._blame(stop.as_error(), rule, slot) from None
        finally:
            table.acting, table.commanding = before
            if is_alone:
                self.python.end()

    def _blame(self, error: Exception, rule: CompiledRule, slot: int) -> Exception:
        me: Any = self.table.handle(slot)
        blame(error, name_of(rule.rule), f"for {me.kind} {me.id} on tick {self.table.tick}")
        if not self.python.is_all_watched and _TOO_MUCH not in getattr(error, "__notes__", ()):
            error.add_note(_TOO_MUCH)
        return error
