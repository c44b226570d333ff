"""A kernel's or a rule's machine code in one table, kept true to the Python that it came from."""

import ctypes
import functools
from collections.abc import Callable, Sequence
from typing import Any

from rulebots.compiler.program import Program, wait_for
from rulebots.compiler.refusal import Reason
from rulebots.compiler.types import Type
from rulebots.engine.table import Table

SERVICES: dict[str, Any] = {}
"""The kernels that other machine code calls, by name."""
_KEPT_PROGRAMS = 32


@functools.lru_cache(maxsize=512)
def _programs(*key: object) -> list[Program]:
    """Those made so far for one kernel, or one class of rule. Most serve all its objects."""
    return []


class MachineCode:
    """`entry` is None while Python has to do the work: for good if there are `reasons`, and else for now."""

    def __init__(
        self,
        table: Table,
        function: object,
        parameters: Sequence[Type],
        budget: int,
        rule: object = None,
        wanted: bool = True,
    ) -> None:
        self.rule: Any = rule
        self.entry: Callable[..., int] | None = None
        self.addresses = 0, 0, 0
        """For other machine code that calls it: those of the code, its symbols and its settings."""
        self.reasons = [] if wanted else [Reason("compiling is switched off")]
        self.unchanged: Callable[[], bool] = _never if wanted else _always
        """Whether there is no need to call `refresh`."""
        self.lacks_services = False
        """Whether it may call those of a system that was asleep when it last looked."""
        self.is_lasting = False
        """Whether it is ready, and depends on nothing that could change."""
        self.when_refreshed: Callable[[MachineCode], object] = id
        self._settings = ctypes.create_string_buffer(0)
        self._table, self._recipe = table, (function, parameters, budget, rule)
        self._known = _programs(function, (type(rule), *parameters))
        self._own: Program | None = None
        if wanted:
            self.program = self._find()
            table.compiling[self] = None

    def refresh(self) -> None:
        """Take up whatever machine code fits now, and move it on if it is not ready. This never waits."""
        self.entry, self.unchanged, self.is_lasting = None, _never, False
        self._table.compiling[self] = None
        self._find().advance()
        self.program = program = self._find()
        wanted = self.services
        # A rule that calls a sleeping system's service hands back. A kernel cannot, so it needs them all.
        services = [each.code_in(self._table) for each in wanted if self.rule is None or each.is_awake(self._table)]
        self.lacks_services = len(services) < len(wanted)
        self.reasons = program.reasons or [reason for service in services for reason in service.reasons]
        if self.reasons:
            self.unchanged = _always
        elif program.entry and all(service.entry for service in services):
            self._bind(program)
        if self.entry or self.reasons:
            del self._table.compiling[self]
        self.when_refreshed(self)

    @property
    def services(self) -> list[Any]:
        """The kernels that it may call."""
        return [SERVICES[name] for role, name in self.program.symbols if role == "code"]

    def _find(self) -> Program:
        if self._own and self._own.reasons:  # a refusal may be for something that only this rule has
            return self._own
        if fitting := next((program for program in self._known if program.fits(self.rule)), None):
            return fitting
        if unfinished := next((program for program in self._known if not program.is_translated), None):
            return unfinished  # it may turn out to fit
        self._own = Program(*self._recipe)
        self._known[:] = [self._own, *(program for program in self._known if program.module)][:_KEPT_PROGRAMS]
        return self._own

    def _bind(self, program: Program) -> None:
        if program.entry and (values := program.guard.read(self.rule)) is not None:
            settings = program.guard.packed(values, self._table.code)
            if len(settings) != len(self._settings):  # or else whoever has their address can keep it
                self._settings = ctypes.create_string_buffer(len(settings))
            self._settings.raw = settings
            self.addresses = program.address, self._table.bind(program.symbols), ctypes.addressof(self._settings)
            self.entry = functools.partial(program.entry, *map(ctypes.c_void_p, self.addresses[1:]))
            self.is_lasting = program.guard.is_empty
            self.unchanged = _always if self.is_lasting else program.guard.checker(self.rule, values)


def catch_up(table: Table) -> None:
    """Move on all that the table is waiting for."""
    for code in list(table.compiling):
        code.refresh()


def finish(tables: Sequence[Table], progress: bool = False) -> None:
    """Wait until they have all that they have asked for."""
    while waiting := [code for table in tables for code in table.compiling]:
        untranslated = [code.program for code in waiting if not code.program.is_translated]
        for program in untranslated:  # all of them first, which tells what else is needed and keeps the worker busy
            program.translate()
        if not untranslated:
            wait_for(list(dict.fromkeys(code.program for code in waiting)), progress)
        for table in tables:
            catch_up(table)


def _always() -> bool:
    return True


def _never() -> bool:
    return False
