"""Getting a world's rules and kernels into machine code, and linking them into a tick."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from rulebots.core.signals import interruptible
from rulebots.engine.kernel import in_sequence, is_kernel, kernel_of
from rulebots.engine.machine_code import catch_up, finish
from rulebots.engine.mechanics import PHASES, Mechanics
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import play_ticks
from rulebots.engine.snapshot import Rules

TOO_LARGE_FOR_PYTHON = 10_000
"""With more actors than this, a few ticks in Python would take as long as compiling."""


class Compiling:
    """The first of the `runners` is the fighters'."""

    def __init__(self, runners: Sequence[Runner], mechanics: Sequence[Mechanics]) -> None:
        self._runners, self._table = runners, runners[0].table
        self.play = next((each.play for each in mechanics if each.play), None)
        """What plays the whole tick, if anything does. The others' kernels are then never called."""
        self._mechanics = [each for each in mechanics if each.play is self.play]
        self.play_ticks: Callable[[int], int] | None = None
        """What plays many ticks in one call, when neither a resolver nor a further table needs Python."""

    @interruptible
    def prepare(self, lists: Sequence[Rules], wait: bool) -> None:
        awake = self._awake()
        for each in (each for each in self._mechanics if each in awake or (wait and each.wakes_in_battle)):
            for function in filter(is_kernel, [*each.kernels, *each.resolvers.values()]):
                kernel_of(function).code_in(self._table)
        for rules in lists:
            self._runners[0].expect(rules)
        for runner in self._runners:
            runner.prepare()
        self.link()
        if wait:
            finish(tables := [runner.table for runner in self._runners])
            for runner in self._runners:
                for rule in (rule for rule in runner.compiled_rules if rule.lacks_services):
                    for service in rule.services:  # of systems that are still asleep
                        service.code_in(runner.table)
            finish(tables)
            self.link()
            for runner in () if self.play else self._runners:
                runner.form_groups()
                runner.is_all_compiled()  # which lays out the plan of a tick

    def backlog(self) -> int | None:
        if not self._table.resolvers:
            self.link()
        waiting = [runner for runner in self._runners if runner.table.compiling]
        for runner in waiting:
            catch_up(runner.table)
        return sum(runner.backlog() for runner in waiting) if any(each.table.compiling for each in waiting) else None

    @interruptible
    def wait_if_too_large(self) -> None:
        if (self.backlog() or 0) > TOO_LARGE_FOR_PYTHON:
            finish([runner.table for runner in self._runners], progress=True)

    def link(self) -> list[Callable[[], Any]]:
        """The calls that end a tick. The table keeps them once they are all compiled."""
        table, awake = self._table, self._awake()
        for function in (function for each in awake for function in each.kernels):
            kernel_of(function).code_in(table)
        resolvers = [each.resolvers[phase] for phase in PHASES for each in awake if phase in each.resolvers]
        calls, is_final = in_sequence(table, resolvers, self._runners[0].threads)
        is_final &= not any(code.rule is None for code in table.compiling)
        table.resolvers = calls if is_final else []
        needs_python = self.play or len(self._runners) > 1 or any(each.arrivals for each in awake)
        is_alone = is_final and table.chain_length and not needs_python and kernel_of(play_ticks).code_in(table).entry
        self.play_ticks = functools.partial(play_ticks, table) if is_alone else None
        return calls

    def _awake(self) -> list[Mechanics]:
        return [each for each in self._mechanics if each.columns.group in {None, *self._table.awake}]
