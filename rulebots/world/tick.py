"""Playing ticks: many at a time in machine code while nothing needs Python, and otherwise one by one."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rulebots.combat.character import CombatColumns
from rulebots.core.errors import RuleError
from rulebots.core.signals import Postponed, uninterruptible
from rulebots.engine.fields import NOBODY
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.orders import land_drafts, move_on, rank_orders
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import CROWDED, group, play_ticks
from rulebots.engine.table import Table
from rulebots.systems.system import System
from rulebots.world.compiling import Compiling
from rulebots.world.factory import CharacterFactory

ENGINE = Mechanics(
    Table, resolvers={"rank": rank_orders, "land": land_drafts, "end": move_on}, kernels=(group, play_ticks)
)
_MOST_TICKS_A_CALL, _MOST_TURNS_A_CALL = 32, 100_000  # machine code cannot hear Ctrl-C


@uninterruptible
def _resolve(resolvers: list[Callable[[], Any]]) -> Any:
    """Returns what the last one does, which is whether to compact the table."""
    *_, crowded = map(operator.call, resolvers)
    return crowded


class Ticker:
    """The first of the `runners` is the fighters'."""

    def __init__(
        self, table: CombatColumns, runners: Sequence[Runner], mechanics: Sequence[Mechanics], factory: CharacterFactory
    ) -> None:
        self._table, self._runners, self._factory = table, runners, factory
        self.compiling = Compiling(runners, mechanics)
        self.events = {name: lister for each in mechanics for name, lister in each.events.items()}
        self.stepping: Sequence[System] = ()
        """The systems that have something to do after each tick."""
        self._arriving = [each for each in mechanics if each.arrivals]
        self._always_arriving = any(each.columns.group is None for each in self._arriving)

    def step(self, ticks: int) -> None:
        try:
            if left := self._play_compiled(ticks):
                with Postponed() as signals:
                    while left:
                        self._play_one()
                        signals.deliver()
                        left = self._play_compiled(left - 1, signals)
        except BaseException:
            if self._table.stopped:  # machine code had begun a tick
                self._forget_tick()
            raise

    @contextmanager
    def rehearsal(self) -> Iterator[None]:
        table = self._table
        if table.deciding:
            raise RuleError("a rule cannot look into the world that it is running in")
        count, fielded, lent = table.count, table.fielded, [runner.table.lent for runner in self._runners]
        is_looked_at, table.is_looked_at = table.is_looked_at, 0
        for runner in self._runners:
            runner.table.heed_lent()
            runner.table.hold_commands()
            runner.table.deciding, runner.table.lent = True, {}
        try:
            yield
        finally:
            for runner, objects in zip(self._runners, lent, strict=True):
                runner.table.deciding, runner.table.acting, runner.table.commanding = False, NOBODY, NOBODY
                runner.table.lent = objects
            table.is_looked_at = is_looked_at
            self._forget_tick()
            self._turn_away(count, fielded)

    def _play_compiled(self, ticks: int, signals: Postponed | None = None) -> int:
        """Play ticks for as long as they need no Python. Returns how many are left, of which one may be begun."""
        table, play, runner = self._table, self.compiling.play_ticks, self._runners[0]
        while (
            ticks and play and table.resolvers and not (table.listeners or self.stepping) and runner.is_all_compiled()
        ):
            if table.commanded:
                table.hold_commands()
            ticks -= play(min(ticks, _MOST_TICKS_A_CALL, 1 + _MOST_TURNS_A_CALL // (1 + table.count)))
            if table.stopped == CROWDED:
                with Postponed():
                    table.stopped = 0
                    table.compact()
            elif table.stopped:
                break
            if signals:
                signals.deliver()
        return ticks

    def _play_one(self) -> None:
        table, play = self._table, self.compiling.play
        if table.compiling or not (table.resolvers or play):
            self.compiling.wait_if_too_large()
        if play:
            crowded = play()
            self._finish(table.count, crowded)
            return
        count = table.count
        crowded = _resolve(self._decide())
        if crowded or table.listeners or table.awake or table.count != count or self._always_arriving or self.stepping:
            self._finish(count, crowded)

    def _decide(self) -> list[Callable[[], Any]]:
        """Run the rules, or if one raises leave no trace of them. Returns the calls that end the tick."""
        table, python = self._table, self._runners[0].python
        for runner in self._runners:
            if runner.table.commanded:
                runner.table.hold_commands()
        count, fielded = table.count, table.fielded
        table.deciding = True
        try:
            for runner in self._runners:
                runner.decide()
            resolvers = table.resolvers or self.compiling.link()  # after, since a rule may have woken some columns
            if python.running:
                python.end()
        except BaseException:
            self._forget_tick()
            self._turn_away(count, fielded)
            raise
        finally:
            table.deciding = False
        return resolvers

    def _finish(self, first_arrival: int, crowded: bool) -> None:
        table = self._table
        if table.count > first_arrival:
            table.write(slice(first_arrival, table.count), {"present": 1})
            table.regroup = 1
        heard = table.listeners and [name for name in self.events if name in table.listeners]
        events = [(name, list(self.events[name](table))) for name in heard] if heard else []
        for each in self._arriving:
            if each.arrivals and each.columns.group in {None, *table.awake}:
                for arrival in list(each.arrivals(table)):
                    self._factory.reinforce(*arrival)
        if crowded:
            table.compact()
        for system in self.stepping:
            system._play()
        for name, cases in events:
            table.announce(name, cases)

    def _forget_tick(self) -> None:
        for runner in self._runners:
            runner.forget_tick()

    def _turn_away(self, count: int, fielded: int) -> None:
        """Drop those who were to arrive at the end of a tick that will not end."""
        table = self._table
        if table.count > count:
            table.next_id, table.fielded = table.id[count], fielded
            table.truncate(count)
