"""All that one System class declares, checked, and the columns, members and kernel that are made of it."""

import functools
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from rulebots.combat.character import Character, CombatColumns
from rulebots.core.errors import InputError, suggest
from rulebots.engine.fields import Field, Shape
from rulebots.engine.handle import Handle
from rulebots.engine.kernel import kernel, kernel_of
from rulebots.engine.table import Table
from rulebots.systems.data import SEPARATOR, Data, draft_of
from rulebots.systems.events import Event
from rulebots.systems.settings import Setting
from rulebots.systems.views import rule_view, setting_cell, step_view

T = TypeVar("T")


class Declared:
    def __init__(self, cls: Any, reserved: set[str]) -> None:
        self._cls, self._name = cls, cls.name
        self.data, self.settings, self.events = _members(cls, Data), _members(cls, Setting), _members(cls, Event)
        everything: dict[str, Data | Setting | Event] = {**self.data, **self.settings, **self.events}
        for name, declared in everything.items():
            if name in reserved or name.startswith("_") or SEPARATOR in name:
                raise InputError(
                    f'{cls.__name__} cannot declare "{name}": that name is kept for System. Choose another'
                )
            if declared.name != name:
                raise InputError(f'"{name}" and "{declared.name}" of {cls.__name__} need a declaration each')
        if self.has_member and hasattr(cls.actor, cls.name):
            raise InputError(f'a system cannot be named "{cls.name}", since me.{cls.name} exists. Give it another name')
        self.fields = {name: field for each in self.data.values() for name, field in each.fields(cls.name).items()}
        self._commands = [each.arrays(cls.name)[0] for each in self.data.values() if each.scope == "command"]

    @property
    def has_member(self) -> bool:
        """Whether rules reach it, as `me.name`."""
        return bool(self.data or self.settings)

    @property
    def layout(self) -> list[object]:
        """Two classes that agree on this can run on one another's tables."""
        kinds = [(name, each.kind.__name__) for name, each in sorted(self.settings.items())]
        return [self._name, sorted(map(repr, self.data.items())), kinds, sorted(self.events)]

    @functools.cached_property
    def columns(self) -> type[Table]:
        copies = {
            setting_cell(self._name, name): Field(Shape.ARRAY, float if each.kind is float else int, length=_one)
            for name, each in self.settings.items()
            if each.is_number
        }
        if not (fields := self.fields | copies):
            return CombatColumns
        return type(f"{self._cls.__name__}Columns", (CombatColumns,), {"__module__": __name__, **fields})

    @functools.cached_property
    def members(self) -> type[Handle]:
        actor: type[Character] = self._cls.actor
        if not self.has_member:
            return actor
        space = {"__slots__": (), "__module__": __name__, "__annotations__": {"_table": self.columns}}
        return type(actor.__name__, (actor,), space | {self._name: rule_view(self._name, self.data, self.settings)})

    @functools.cached_property
    def kernel(self) -> Callable[[Table], None] | None:
        """Of a step that is `@compiled`."""
        step, own = self._cls.step, step_view(self._name, self.data, self.settings)
        if not getattr(step, "is_compiled", False):
            return None

        def run(table: Table) -> None:
            step(own(table))

        run.__annotations__["table"] = self.columns
        return kernel(run)

    def check(self, settings: Mapping[str, Any]) -> None:
        for key, value in settings.items():
            if key not in self.settings:
                raise InputError(f'no setting named "{key}". {suggest(key, self.settings)}')
            self.settings[key].check(value)

    def copy_settings(self, system: object, table: Table) -> None:
        for name, each in self.settings.items():
            if each.is_number:
                table.array(setting_cell(self._name, name))[0] = getattr(system, name)

    def facts(self, system: object, me: Character) -> dict[str, object]:
        """For the inspector: a fighter's data, its team's, and the single values of the arena."""
        facts: dict[str, object] = {}
        for name, each in self.data.items():
            if each.scope == "fighter":
                facts[name] = getattr(system, name)[me]
            elif each.scope == "team" and me.team >= 0:
                facts[f"team's {name}"] = getattr(system, name)[me.team]
            elif each.scope == "one":
                facts[name] = getattr(system, name)
        return facts

    def step(self, system: Any, table: Table) -> None:
        try:
            if self.kernel:
                self._run_kernel(self.kernel, table)
            else:
                system.step()
        finally:
            for name in self._commands:
                table.array(name)[:] = table.array(draft_of(name))[:] = 0

    def _run_kernel(self, run: Callable[[Table], None], table: Table) -> None:
        """Where machine code gives up, Python does the step again, and gives the result or an error with its line."""
        if not kernel_of(run).code_in(table).entry:
            kernel_of(run).body(table)
            return
        before = {name: table.array(name).copy() for name in self.fields}
        try:
            return run(table)
        except RuntimeError:
            table.grow_arena()  # it may have had no room for its lists
        for name, cells in before.items():
            table.array(name)[:] = cells
        kernel_of(run).body(table)


def _members(cls: type, sort: type[T]) -> dict[str, T]:
    members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
    return {name: member for name, member in members.items() if isinstance(member, sort)}


def _one(rows: int) -> int:
    return 1
