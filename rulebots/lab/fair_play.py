"""What a tournament's entrants may not do, and whose turn it is when something goes wrong."""

import functools
from typing import Any

from rulebots.core.errors import RuleError
from rulebots.engine.columns import compose
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Handle
from rulebots.jobs.child import meter
from rulebots.world.world import World

ENTRANTS = (0, 1)
"""Their teams. Anyone else in an arena is free to do as it likes."""


def enforce(world: World) -> None:
    """Ban the privileged commands, and charge each entrant's rules to an account of its own."""
    table, runner, cell = world.table, world.runner, meter()
    names = sorted({name for cls in table.handle_class.__mro__ for name in vars(cls).get("_privileged", ())})
    table.recast_handles(compose(table.handle_class, _without(*names)))
    runner.merges = False  # or one sweep would serve both entrants
    runner.recompile()
    accounts = {team: 1 + team for team in ENTRANTS}
    sweep, stop = runner.sweep, runner.stop

    # An error leaves the account in the meter, which is how its owner is known.
    def charged_sweep(batch: Any, rule: Any, stage: int, number: int, start: int, end: int, out: int) -> int:
        cell[0] = accounts.get(table.team[table.queue[start]], 0)
        last = sweep(batch, rule, stage, number, start, end, out)
        cell[0] = 0
        return last

    def charged_stop(slot: int) -> None:
        before, cell[0] = cell[0], accounts.get(table.team[slot], 0)
        stop(slot)
        cell[0] = before

    runner.sweep = charged_sweep
    runner.stop = charged_stop  # type: ignore[method-assign]


def team_of(account: int) -> int:
    return account - 1


class _Banned:
    """The compiler knows only methods and properties. So a rule that names this runs in Python, and meets it there."""

    def __set_name__(self, owner: Any, name: str) -> None:
        self._owner, self._name = owner, name

    def __get__(self, handle: Any, cls: type) -> Any:
        if handle is None:
            return self
        table = handle._table
        if table.acting != NOBODY and table.team[table.acting] in ENTRANTS:
            raise RuleError(f"{self._name} is not allowed in a tournament, where all have equal stats; use attack")
        return getattr(super(self._owner, handle), self._name)


@functools.cache
def _without(*names: str) -> type:
    members = {name: _Banned() for name in names}
    return type("Fair", (Handle,), {"__slots__": (), "__module__": __name__, **members})
