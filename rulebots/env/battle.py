"""One world, played again and again by a learner."""

import functools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.compiled_rule import CHOOSE, CompiledRule
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel_of
from rulebots.engine.schedule import CROWDED, Batch
from rulebots.env.picking import Look, pickable
from rulebots.env.roster import Group, Roster, newcomers
from rulebots.env.seats import KILLS, TALLIES, SeatColumns, call_roll, forget_look
from rulebots.env.sprint import DONE, sprint
from rulebots.env.stage import Stage

_LONGEST_SPRINT = 120  # machine code cannot hear Ctrl-C


class Battle:
    """Its arrays are the table's own, with a row for each seat. Those of empty seats mean nothing."""

    def __init__(self, stage: Stage, roster: Roster, observe: Callable[[Any], Any], length: int, max_ticks: int):
        self.world, self._table, self._stage, self._roster = stage.world, stage.table, stage, roster
        self._max_ticks, table, seats = max_ticks, stage.table, len(roster.names)
        self._lists = {
            kind: pickable(self.world.factory.kind(kind).rules, rules) for kind, rules in roster.actions.items()
        }
        width = max(map(len, roster.actions.values()))
        table.agent_count = seats
        self.picks, self.tallies = _array(table, "picks", seats), _array(table, "tallies", len(TALLIES), seats)
        self.masks = _array(table, "masks", seats, width)
        self.observations = _array(table, "observations", seats, length)
        _array(table, "menus", seats)[:] = [*map(list(self._lists).index, roster.kinds)]
        look = Look([*self._lists.values()], width, observe, length)
        self._look = CompiledRule(look, table, self.world.compiles)
        self._batch, self._sums = Batch((look,), [self._look]), self.tallies[: KILLS + 1]
        self._sprint = kernel_of(sprint).code_in(table)
        self.ids = np.full(seats, NOBODY)
        self.is_decided = self.is_over = False
        self._is_prepared = not self.world.compiles

    def start(self, seed: int) -> None:
        self._stage.lay_out(seed)
        self._free: dict[Group, Iterator[int]] = {group: iter(seats) for group, seats in self._roster.groups.items()}
        self._vacant, self._next_id = len(self.ids), 0
        self.ids[:], self.tallies[:], self.is_decided, self.is_over = NOBODY, 0, False, False
        self._seat_newcomers()
        self.world.runner.renumber(self.world.runner.lists())  # each list that is kept is checked on every step
        if not self._is_prepared:
            for rules in self._lists.values():
                self.world.runner.expect(rules)
            self.world.prepare()
            self._is_prepared = True
        self._go_on()

    def begin_step(self, picks: Array, ticks: int) -> Callable[[], int] | None:
        """Gives a call that plays the step without Python, if it can be. Its result is for `end_step`."""
        self.picks[:], self._sums[:] = picks, 0
        table, look, entry = self._table, self._look, self._sprint.entry
        is_plain = ticks <= _LONGEST_SPRINT and table.tick + ticks < self._max_ticks and not self.world.victory
        if (
            entry
            and is_plain
            and look.entry
            and not table.commanded
            and self._stage.needs_no_python()
            and look.unchanged()
        ):
            return functools.partial(entry, ticks, *look.addresses)
        return None

    def end_step(self, ticks: int, played: int) -> None:
        if played != DONE:
            stopped, self._table.stopped = self._table.stopped, 0
            if stopped == CROWDED:
                self._table.compact()
            elif stopped:
                self._table.forget_tick()  # Python is needed, and plays it from the start
            self._play(min(ticks - played, self._max_ticks - self._table.tick))
            self._go_on()

    def _go_on(self) -> None:
        """Get ready for the next step. While there is no agent but a wave may bring some, the battle plays on."""
        table = self._table
        while True:
            if self._vacant and table.next_id != self._next_id and not self.is_over:
                self._seat_newcomers()
            if (end := call_roll(table)) > table.count:
                return self._look_around(table.count, end)
            if self.is_over or not (self._vacant and {*table.teams_to_come()} & {*self._roster.teams}):
                self.is_over = True
                return None
            self._play(1)

    def _play(self, ticks: int) -> None:
        world = self.world
        if world.victory and world.contested:  # which may hold for just one tick
            world.run(ticks)
        else:
            world.step(ticks)
        self.is_decided = world.decided and world.contested
        self.is_over = self.is_decided or world.tick >= self._max_ticks

    def _seat_newcomers(self) -> None:
        table = self._table
        for slot, group in list(newcomers(self.world, self._next_id)):
            if group in self._free and (seat := next(self._free[group], None)) is not None:
                self.world.runner.assign(slot, self._lists[group[1]])
                table.agent[slot], self.ids[seat], self._vacant = seat, table.id[slot], self._vacant - 1
        self._next_id = table.next_id

    def _look_around(self, start: int, end: int) -> None:
        table, look = self._table, self._look
        if look.entry and look.unchanged() and not (table.commanded or table.lent):
            try:
                if look.entry(CHOOSE, 0, start, end, start) >= 0:
                    return
            finally:
                forget_look(table)
        with self.world.rehearsal():
            self.world.runner.sweep(self._batch, look, CHOOSE, 0, start, end, start)


def _array(table: SeatColumns, name: str, *shape: int) -> Array:
    table.resize({f"agent_{name}": math.prod(shape)})
    return table.array(f"agent_{name}").reshape(shape)
