"""A rule object as machine code that runs it for many actors."""

from typing import Any, NamedTuple

from rulebots.compiler.types import INT, static
from rulebots.core.rule import IRule, hook, is_passive
from rulebots.engine.compiled_random import reseed
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import layout_of
from rulebots.engine.machine_code import MachineCode
from rulebots.engine.native_table import empty_arena, table_type, use_settings
from rulebots.engine.shared_random import CAN_EXECUTE, EXECUTE, ON_ENTER, ON_EXIT
from rulebots.engine.state.access import close_states
from rulebots.engine.table import Table

CHOOSE, CHOOSE_WARILY, EXIT, ENTER = range(4)
"""What a sweep does. A wary one leaves those who switch rules to an EXIT sweep and then an ENTER sweep."""
_BUDGET = 20_000_000  # turns of loops in one call: well under a second


class _Traits(NamedTuple):
    passive: bool
    enters: bool
    exits: bool


_TRAITS: dict[_Traits, Any] = {}


def _sweep(rule: Any, traits: _Traits, table: Table, stage: int, number: int, start: int, end: int, out: int) -> int:
    """The compiled twin of `Interpreter._interpret`. It leaves in the table what is needed to take a turn back."""
    own_settings = use_settings(0)
    for place in range(start, end):
        slot = table.queue[place]
        table.cursor, table.out, table.undos, table.kept_orders = place, out, 0, table.orders
        empty_arena()
        first = table.first_setting[table.rules[slot]]
        use_settings(table.list_settings[first + number] if first else own_settings)
        me = table.handle(slot)
        table.acting, table.commanding = slot, slot
        if traits.exits and stage == EXIT:
            _call(rule.on_exit, me, 0, ON_EXIT)
        elif stage == ENTER or _applies(rule, me, number):
            if not traits.passive:
                table.next_choice[slot], last = number, table.choice[slot]
                if stage == CHOOSE_WARILY and last != number and last >= 0:
                    continue
                if traits.enters and last != number:
                    _call(rule.on_enter, me, 0, ON_ENTER)
            _call(rule.execute, me, number, EXECUTE)
            if traits.passive:
                table.queue[out], table.applied, out = slot, table.applied + 1, out + 1
        else:
            table.queue[out], out = slot, out + 1
    return out


def _applies(rule: Any, me: Any, number: int) -> bool:
    me._table.commanding = NOBODY
    applies = _call(rule.can_execute, me, number, CAN_EXECUTE)
    me._table.commanding = me._slot
    return bool(applies)


def _call(method: Any, me: Any, number: int, hook: int) -> Any:
    reseed(me._table, me._slot, number, hook)
    result = method(me)
    close_states(me._table)
    return result


class CompiledRule(MachineCode):
    def __init__(self, rule: IRule[Any], table: Table, wanted: bool) -> None:
        self.passive = is_passive(rule)
        self.enters = not self.passive and hook(rule, "on_enter") is not None
        self.exits = not self.passive and hook(rule, "on_exit") is not None
        traits = _Traits(self.passive, self.enters, self.exits)
        parameters = [
            static(_TRAITS.setdefault(traits, traits)).type,
            table_type(layout_of(table.handle_class), table.handle_class),
            *[INT] * 5,
        ]
        super().__init__(table, _sweep, parameters, _BUDGET, rule, wanted)

    @property
    def status(self) -> str:
        if self.entry:
            return "compiled"
        return f"Python, because {', and because '.join(map(str, self.reasons)) or 'it is still being compiled'}"
