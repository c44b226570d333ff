"""What each rule was asked, and what it cost."""

import time
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rulebots.core.rule import name_of
from rulebots.engine.compiled_rule import CHOOSE, CHOOSE_WARILY, CompiledRule
from rulebots.engine.machine_code import finish
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import Batch


@dataclass
class RuleProfile:
    rule: str
    kinds: tuple[str, ...] = ()
    tested: int = 0
    chosen: int = 0
    seconds: float = 0.0
    handed_back: int = 0
    """How often compiled code left one fighter's turn to Python."""
    compiled: bool = False
    status: str = ""
    reasons: tuple[str, ...] = ()
    """Each thing that keeps it in Python, with a rewrite and its line."""


class Profile:
    """Measures from the moment that it is made. A world without one pays nothing."""

    def __init__(self, runner: Runner, others: Iterable[Runner] = ()) -> None:
        self._others = [Profile(other) for other in others]
        self._runner, self._inner = runner, runner.sweep
        self._rows: dict[CompiledRule, RuleProfile] = {}
        runner.sweep = self._sweep
        self._list_rules()

    def rows(self) -> list[RuleProfile]:
        """One row for each rule object that leads a group, in list order. It waits for the compiler."""
        self._runner.prepare()
        finish([self._runner.table])
        self._list_rules()
        leading = {rule for batch in self._runner.batches for rule, _ in batch.leader.steps}
        following = {rule for batch in self._runner.batches for rule, _ in batch.steps} - leading
        self._rows = {rule: row for rule, row in self._rows.items() if row.tested or rule not in following}
        for rule, row in self._rows.items():
            row.compiled, row.status, row.reasons = rule.entry is not None, rule.status, tuple(map(str, rule.reasons))
        return [*self._rows.values(), *(row for other in self._others for row in other.rows())]

    def _list_rules(self) -> None:
        table = self._runner.table
        for number, kind in np.unique([table.array("rules"), table.array("kind")], axis=1).T.tolist():
            for rule, _ in self._runner.batches[number].leader.steps:
                row = self._row(rule)
                row.kinds = tuple(dict.fromkeys((*row.kinds, table.kind_names[kind])))

    def _row(self, rule: CompiledRule) -> RuleProfile:
        if rule not in self._rows:
            self._rows[rule] = RuleProfile(name_of(rule.rule))
        return self._rows[rule]

    def _sweep(self, batch: Batch, rule: CompiledRule, stage: int, number: int, start: int, end: int, out: int) -> int:
        if not rule.unchanged():
            rule.refresh()  # compiling is not the rule's time
        row, table = self._row(rule), self._runner.table
        applied, handed_back, began = table.applied, self._runner.handed_back, time.perf_counter()
        last = self._inner(batch, rule, stage, number, start, end, out)
        row.seconds += time.perf_counter() - began
        row.handed_back += self._runner.handed_back - handed_back
        if stage in (CHOOSE, CHOOSE_WARILY):
            row.tested += end - start
            row.chosen += (end - start) - (last - out) + (table.applied - applied)
        return last
