"""Deeds and choices as actions in the queue, so that each can be shown, waited for and mixed with a program's own."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, cast

from rulebots.combat.spawning import SPAWN, Summons, summoned
from rulebots.combat.team_state import merge_copies
from rulebots.core.vec import Vec
from rulebots.turns.action import Action, ActionList, Trigger
from rulebots.turns.agenda import Deed, Sight, next_deed, plan
from rulebots.turns.cells import Cell
from rulebots.turns.choices import begin_choice, calls_for, end_choice, note_choice
from rulebots.turns.columns import TurnColumns
from rulebots.turns.deeds import NAMES, NEED_LIFE, do_next, take_orders
from rulebots.turns.piece import Piece
from rulebots.world.world import World


class Happening(NamedTuple):
    """What an action did, for whoever shows it."""

    what: Sight
    who: Piece
    start: Cell
    end: Cell
    amount: float = 0.0


def unless_dead(me: Piece) -> Trigger:
    return Trigger(lambda: not me.is_alive)


class Director:
    def __init__(self, world: World, table: TurnColumns) -> None:
        self._world, self._runner, self._table = world, world.runner, table
        self.show: Callable[[Happening], Trigger | None] | None = None
        self.hurried = False
        """Whether nothing is shown, and so nothing waits."""
        self._showing: Trigger | None = None
        self._shown = Trigger(lambda: self._showing is None or self._showing.fired)

    @contextmanager
    def hurry(self) -> Iterator[None]:
        self.hurried, self._showing = True, None
        try:
            yield
        finally:
            self.hurried = False

    def action(self, deed: Deed, summons: Summons | None = None) -> Action:
        """It holds the queue while it is being shown."""
        me = self._table.handle(deed.me)
        stale = unless_dead(me) if deed.what in NEED_LIFE else None
        return Action(self._do, me, deed, summons, done=self._shown, stale=stale, name=NAMES[deed.what])

    def agenda(self, called: Iterable[Summons] = ()) -> ActionList:
        """Empty the agenda into actions. `called` has the details of its spawns, in the order of their callers."""
        deeds = [next_deed(self._table) for _ in range(self._table.deeds)]
        spawns = sorted((deed.me, place) for place, deed in enumerate(deeds) if deed.what == SPAWN)
        summons = {place: each for (_, place), each in zip(spawns, called, strict=True)}
        return ActionList([self.action(deed, summons.get(place)) for place, deed in enumerate(deeds)])

    def take_commands(self) -> ActionList:
        """Those that a program has given to pieces."""
        self._runner.end_alone()
        self._table.get_ready()
        called = self._called()
        take_orders(self._table, 0)
        return self.agenda(called)

    def choose(self, me: Piece) -> ActionList:
        """If a rule raises, nothing has changed, and the piece will be asked again."""
        table, runner, slot, count = self._table, self._runner, me._slot, self._table.count
        batch = runner.batches[table.rules[slot]]
        table.call_in_lent()
        table.get_ready()
        begin_choice(table, slot)
        table.deciding = True
        try:
            for rule, stage, number in batch.sweeps:
                if calls_for(table, slot, stage, number, rule.passive):
                    runner.sweep(batch, rule, stage, number, 0, 1, 1)
            note_choice(table, slot)
            runner.end_alone()
        except BaseException:
            runner.forget_tick()
            table.dismiss(slice(count, table.count))
            raise
        finally:
            table.deciding = False
        if table.count > count:
            table.write(slice(count, table.count), {"present": 1})
        table.get_ready()
        if any(copies[slot] for copies in table.proposed.values()):
            merge_copies(table)
        called = self._called()
        end_choice(table, slot)
        return self.agenda(called)

    def _called(self) -> list[Summons]:
        table = self._table
        return [summons for *_, summons in summoned(table, slice(table.orders))] if table.spawning else []

    def _do(self, me: Piece, deed: Deed, summons: Summons | None) -> ActionList:
        table = self._table
        commands = self.take_commands() if table.orders else ActionList()  # a deed needs the list of orders to itself
        table.get_ready()
        plan(table, deed)
        table.shown = 0
        do_next(table)
        consequences = self.agenda()
        if deed.what == SPAWN and table.present[deed.me]:
            self._world.factory.reinforce(me.team, 1, [me.x, me.y] * 2, table.kind_names[deed.key], summons)
        if table.shown and self.show and not self.hurried:
            x0, y0, x1, y1, amount = table.array("shown_numbers").tolist()
            what, who = cast(Sight, table.text(table.shown)), table.handle(table.shown_who)
            self._showing = self.show(Happening(what, who, Vec(x0, y0), Vec(x1, y1), amount))
        return commands + consequences
