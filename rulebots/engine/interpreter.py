"""Running a rule as the Python that it is, for those whom machine code does not serve."""

from typing import Any

from rulebots.core.errors import blame
from rulebots.core.rule import name_of
from rulebots.core.watchdog import Endless, calls_rules
from rulebots.engine.compiled_rule import ENTER, EXIT, CompiledRule
from rulebots.engine.fields import NOBODY
from rulebots.engine.python_state import PythonState
from rulebots.engine.schedule import Batch
from rulebots.engine.shared_random import CAN_EXECUTE, EXECUTE, HOOKS, seed_for
from rulebots.engine.state.access import close_states
from rulebots.engine.state.pool import StateColumns

_TOO_MUCH = "The rules keep too much to copy on every tick, so their largest containers may hold part of this one."


class Interpreter:
    table: StateColumns
    python: PythonState

    def seed(self, slot: int, number: int, hook: int = CAN_EXECUTE) -> None:
        """Make `random` and `numpy.random` this actor's, for one method of the rule at a place in its list."""
        self.python.reach.random.seed(seed_for(self.table, slot, number, hook))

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
