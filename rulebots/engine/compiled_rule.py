"""One rule object's machine code in one world, kept true to the object as it changes."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rulebots.compiler.cache import Unit, unit_for
from rulebots.compiler.expressions import Use
from rulebots.compiler.scope import Module
from rulebots.compiler.source import Refusal
from rulebots.compiler.translate import translate
from rulebots.core.rule import IRule, hook, is_passive
from rulebots.engine.handle import Handle, layout_of
from rulebots.engine.kernel import IMPORTS, link, locate, ready, stamp
from rulebots.engine.table import Table

CHOOSE, CHOOSE_WARILY, EXIT, ENTER = range(4)
"""What a sweep does. A wary one leaves those who switch rules to an EXIT sweep and then an ENTER sweep."""

_SWEEP = """
make = table_maker({layout}, {handle})
SIGNATURE = (int64,) * 7

def run(address, S, stage, number, start, end, out):
    table = make(address, -1, -1)
    table.kept_orders = table.orders
    for place in range(start, end):
        slot = table.queue[place]
        table.cursor, table.out, table.undos = place, out, 0
        me = make(address, slot, slot).handle(slot)
        if {exits} and stage == {EXIT}:
            on_exit(S, me)
        elif stage == {ENTER} or can_execute(S, make(address, slot, -1).handle(slot)):
            if {passive}:
                execute(S, me)
                table.applied += 1
                table.queue[out] = slot
                out += 1
            else:
                table.next_choice[slot] = number
                last = table.choice[slot]
                if stage == {CHOOSE_WARILY} and last != number and last >= 0:
                    continue
                if last != number:
                    on_enter(S, me)
                execute(S, me)
        else:
            table.queue[out] = slot
            out += 1
            continue
        table.kept_orders = table.orders
    return out
"""
_NO_HOOKS = "on_enter = on_exit = inlined(lambda S, me: None)\n"
_KEPT_TRANSLATIONS = 16


@dataclass(frozen=True)
class _Translation:
    module: Module
    unit: Unit


@functools.lru_cache(maxsize=256)
def _translations(*key: object) -> list[_Translation]:
    """Those made so far for one class of rule. Most serve all its objects."""
    return []


class CompiledRule:
    """`sweep` is the compiled code. It is None while the rule is to run in Python, and `reason` says why."""

    def __init__(self, rule: IRule[Any], table: Table, wanted: bool) -> None:
        self.rule, self._table = rule, table
        self.passive = is_passive(rule)
        self.enters = not self.passive and hook(rule, "on_enter") is not None
        self.exits = not self.passive and hook(rule, "on_exit") is not None
        self.sweep: Callable[..., int] | None = None
        self.reason = "it has not been compiled yet" if wanted else "compiling is switched off"
        self.unchanged: Callable[[], bool] = _never if wanted else _always
        """Whether there is no need to call `refresh`."""

    def refresh(self) -> None:
        self.sweep = None
        try:
            translation, values = self._translation()
        except Refusal as refusal:
            self.reason, self.unchanged = str(refusal), _always
            return
        if not link(self._table, layout_of(self._table.handle_class)) & ready(translation.unit, self._table):
            self.reason, self.unchanged = "it is still being compiled", _never
            return
        self.unchanged = translation.module.guard.checker(self.rule, values)
        if translation.unit.entry is None:
            self.reason = _mixed_types(translation)
            return
        table = self._table
        self._settings = np.zeros(len(translation.module.settings), np.int64)
        for place, source in enumerate(translation.module.settings):
            setting = source if isinstance(source, str) else values[source]
            cells = self._settings.view(np.float64) if isinstance(setting, float) else self._settings
            cells[place] = table.code(setting) if isinstance(setting, str) else setting
        address = table.address(layout_of(table.handle_class))
        self.sweep = functools.partial(translation.unit.entry, address, self._settings.ctypes.data)

    def _translation(self) -> tuple[_Translation, tuple[Any, ...]]:
        handle: Any = self._table.handle_class
        known = _translations(type(self.rule), handle, self.passive, self.enters, self.exits)
        for translation in known:
            if (values := translation.module.guard.read(self.rule)) is not None:
                return translation, values
        methods: dict[str, Use] = {"can_execute": "truth", "execute": "effect"}
        methods |= {name: "effect" for name, has in (("on_enter", self.enters), ("on_exit", self.exits)) if has}
        source, module = translate(self.rule, methods, frozenset(name for name in dir(handle) if name[0] != "_"))
        if (values := module.guard.read(self.rule)) is None:
            raise Refusal("what it reads changes each time it is looked at")
        known.insert(0, _Translation(module, unit_for(self._module(source, handle))))
        del known[_KEPT_TRANSLATIONS:]
        return known[0], values

    def _module(self, source: str, handle: type[Handle]) -> str:
        stages = {"CHOOSE_WARILY": CHOOSE_WARILY, "EXIT": EXIT, "ENTER": ENTER}
        classes = {"layout": locate(layout_of(handle)), "handle": locate(handle)}
        sweep = _SWEEP.format(passive=self.passive, exits=self.exits, **stages, **classes)
        prelude = f"{stamp(handle, layout_of(handle))}{IMPORTS}from rulebots.compiler.native import inlined\n"
        return prelude + _NO_HOOKS + source + sweep


def _mixed_types(translation: _Translation) -> str:
    """Turn Numba's complaint about a generated line into one about the author's."""
    unit = translation.unit
    lines = unit.source.splitlines()
    for number in re.findall(rf'{unit.name}\.py(?:", line | \()(\d+)', unit.failure or ""):
        if origin := re.search(r"  # at (\d+)$", lines[int(number) - 1]):
            file, line = translation.module.origins[int(origin[1])]
            return str(Refusal("the types here do not fit together, or a variable changes its type", file, line))
    file, line = translation.module.origins[0]
    return str(Refusal("a function returns values of different types", file, line))


def _always() -> bool:
    return True


def _never() -> bool:
    return False
