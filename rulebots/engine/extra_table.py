"""A further table in a world, for actors that are not fighters."""

from collections.abc import Callable

import numpy as np

from rulebots.engine import snapshot
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel_of
from rulebots.engine.mechanics import TablePlan
from rulebots.engine.runner import Runner
from rulebots.engine.snapshot import Rules


class ExtraTable(Runner):
    """Its rows of one kind have that kind's rules, so a scene, a save and a live edit need nothing more.

    They decide along with the fighters. The system that owns the table carries out their commands and ends its tick.
    """

    def __init__(self, kind: str, plan: TablePlan, main: Runner, rules: Callable[[], Rules], compile: bool) -> None:
        super().__init__(plan.columns(plan.members), compile, main.python)
        self.kind, self._plan, self._main, self._wanted = kind, plan, main.table, rules
        self.group = plan.group or self.group
        self.table.seed = main.table.seed
        self.table.add_kind(kind)
        self._rules: Rules | None = None
        self._rows = 0

    def catch_up(self) -> None:
        """Give new rows their list, and all rows a list that has changed. Rows of other kinds have an empty one."""
        table, rules = self.table, self._wanted()
        if rules is not self._rules:
            self.renumber({0: (), 1: rules})
            choice = table.array("choice")
            choice[(choice < 0) | (choice >= len(rules))] = NOBODY
        if rules is not self._rules or table.next_id != self._rows:
            self._rules, self._rows = rules, table.next_id
            table.array("rules")[:] = np.where(table.array("kind") == 0, self.number_of(rules), 0)

    def prepare(self) -> None:
        self.catch_up()
        for function in self._plan.kernels:
            kernel_of(function).code_in(self.table)
        super().prepare()

    def decide(self) -> None:
        self.catch_up()
        self.table.deciding = True
        try:
            super().decide()
        finally:
            self.table.deciding = False

    def capture(self) -> dict[str, Array]:
        return {f"{self.kind}/{name}": cells for name, cells in snapshot.capture(self.table).items()}

    def restore(self, arrays: dict[str, Array]) -> None:
        """From a whole world's arrays."""
        snapshot.restore(self.table, snapshot.part(arrays, self.kind), tuple(self.table.kind_names))
        self.table.seed, self._rules = self._main.seed, None
