"""A number for each rule, which gives it its colour."""

from typing import Any

import numpy as np

from rulebots.core.rule import name_of
from rulebots.engine.fields import NOBODY
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import Batch
from rulebots.frame.shapes import Array


def rules_of(numbers: Array, lists: Array, choice: Array, present: Array) -> Array:
    """The rule of each row, from `RuleNumbers.grid` and three columns."""
    rules: Array = numbers.take((lists * numbers.shape[1] + choice + 1) * present)
    return rules


class RuleNumbers:
    """A rule is known by its name's place in `names`, which stays the same through edits. No rule is -1."""

    def __init__(self, world: Any) -> None:
        self._world = world
        self.names: list[str] = []
        self._known: dict[Runner, tuple[list[Batch], int, Array]] = {}

    def current(self) -> Array:
        """The current rule of each row of the table."""
        return rules_of(self.grid(), *map(self._world.table.array, ("rules", "choice", "present")))

    def grid(self) -> Array:
        """A row for each list of rules, which begins with the number for no choice."""
        runner = self._world.runner
        known = self._known.get(runner)
        if known is None or known[0] is not runner.batches or known[1] != len(runner.batches):
            known = self._known[runner] = runner.batches, len(runner.batches), self._number(runner.batches)
        return known[2]

    def _number(self, batches: list[Batch]) -> Array:
        lists = [[name_of(rule) for rule in batch.rules] for batch in batches]
        numbers = {name: n for n, name in enumerate(dict.fromkeys(self.names + [n for names in lists for n in names]))}
        self.names = list(numbers)
        grid = np.full((len(lists) + 1, max(map(len, lists), default=0) + 1), NOBODY, np.int32)
        for row, names in zip(grid, lists, strict=False):
            row[1 : len(names) + 1] = [numbers[name] for name in names]
        return grid
