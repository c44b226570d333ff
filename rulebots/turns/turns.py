"""A turn-based world as programs and the window reach it: `world.systems["turns"]`."""

import functools
from collections.abc import Callable, Iterator
from typing import cast

from rulebots.combat.character import Character
from rulebots.combat.movement import Target, point
from rulebots.core.errors import RuleError, suggest
from rulebots.engine.fields import NOBODY
from rulebots.turns import rounds
from rulebots.turns.abilities import Bomb, Move, Push, Shoot, Strike, objection_to
from rulebots.turns.action import Action, Trigger
from rulebots.turns.columns import TurnColumns
from rulebots.turns.director import Director, Happening, unless_dead
from rulebots.turns.parts import Ability, IllegalOrder
from rulebots.turns.piece import Piece
from rulebots.turns.queue import QueueError
from rulebots.turns.seating import update_seats
from rulebots.turns.sprint import sprint
from rulebots.world.world import World


class Turns:
    """`step` and `advance` play within a round. `world.step()` plays what is left of it, and waits for nothing."""

    def __init__(self, world: World, player: int | None = None) -> None:
        self._world, self._table = world, cast(TurnColumns, world.table)
        self._director = Director(world, self._table)
        self._player = player
        self._awake: set[str] = set()
        self._by_hand = world.arrangements.by_hand
        self.queue = self._table.actions
        action_for = self._director.action
        self.abilities: list[Ability[Piece]] = [each(action_for) for each in (Move, Strike, Shoot, Push, Bomb)]
        """Add your own here."""
        self._table.finish_actions = self._finish_actions
        self._table.objection = functools.partial(objection_to, Push(action_for), Shoot(action_for))

    @property
    def current(self) -> Piece | None:
        """Whose turn it is."""
        slot = self._table.slot_of(self._table.turn_of - 1)
        return None if slot == NOBODY else self._table.handle(slot)

    @property
    def awaited(self) -> Piece | None:
        """The piece that has been taken over, if all else now waits for its orders."""
        me = self.current
        idle = not (self.queue or self.queue.waiting or self._table.orders)
        return me if idle and me and self._is_played_by_hand(me) and me.points > 0 else None

    @property
    def round_is_over(self) -> bool:
        """Whether all that is left is for `world.step()` to move the clock on."""
        busy = self.queue or self.queue.waiting or self._table.turn_of
        return self._table.mid_tick and not busy and not self._line()

    def upcoming(self) -> Iterator[Piece]:
        """Those who are still to have their turn this round, in order."""
        pieces = map(self._table.handle, self._line())
        return (me for me in pieces if self._has_rules(me) or self.is_taken_over(me))

    def show_with(self, show: Callable[[Happening], Trigger | None] | None) -> None:
        """Have `show` called with whatever happens in `step` and `advance`. Play waits for the trigger it returns."""
        self._director.show = show

    def step(self) -> Action | None:
        """Run one action. Gives None while something is being shown, orders are awaited or the round is over."""
        self._check_outside()
        while True:
            if (action := self._step_queue()) or self.queue.waiting or not self._plan():
                return action

    def advance(self) -> Piece | None:
        """Step until something waits. Returns the piece whose orders are awaited, if that is why."""
        while self.step():
            pass
        return self.awaited

    def take_over(self, piece: Character) -> None:
        """From now on, `step` and `advance` stop at its turn, in place of asking its rules."""
        self._by_hand[piece.id] = True

    def give_back(self, piece: Character) -> None:
        self._by_hand[piece.id] = False

    def is_taken_over(self, piece: Character) -> bool:
        return self._by_hand.get(piece.id, piece.team == self._player)

    def abilities_of(self, piece: Character) -> list[Ability[Piece]]:
        return [ability for ability in self.abilities if ability.needs.matches(cast(Piece, piece))]

    def order(self, ability: str, target: Target) -> None:
        """Queue the awaited piece's use of an ability on the cell at `target`, or raise `IllegalOrder`."""
        me, named = self._awaited(ability), {ability.name: ability for ability in self.abilities}
        if ability not in named:
            raise IllegalOrder(f'No ability is named "{ability}". {suggest(ability, named)}')
        try:
            x, y = point(target)
        except RuleError as error:
            raise IllegalOrder(f"Cannot {ability}: {error}.") from None
        if max(abs(x), abs(y)) > self._table.half:
            raise IllegalOrder(f"Cannot {ability}: that is off the board.")
        self.queue.add(named[ability].order(me, me._cell_of((x, y)), unless_dead(me)))
        self._table.points_before = NOBODY  # so that its rules take up the turn, if it is given back

    def end_turn(self) -> None:
        self._awaited("end the turn")
        self._table.get_ready()
        rounds.end_turn(self._table)

    def finish_round(self) -> bool:
        """What `world.step()` calls. Rules play for everyone, taken over or not."""
        self._check_outside()
        if self._awake != self._table.awake:  # rules hand back until they have the services of what has woken
            self._awake = set(self._table.awake)
            self._world.runner.prepare()
        with self._director.hurry():
            self._sprint()
            while self.step():
                self._sprint()
        self._check_not_held()
        return rounds.close_round(self._table)

    def _sprint(self) -> None:
        """With the queue empty, let machine code play on. Abilities that want to hear of each turn need Python."""
        table = self._table
        if self.queue or self.queue.waiting or table.orders:
            return
        if not table.round_open:
            rounds.open_round(table)
        sprint(table, self._world.runner, all(type(each).refresh is Ability.refresh for each in self.abilities))
        if table.deeds:
            self.queue.add(*self._director.agenda())

    def _line(self) -> list[int]:
        """The slots of those still to act. Between rounds, that is everyone."""
        table = self._table
        table.get_ready()
        line = table.array("line")[: table.line_length][::-1] if table.round_open else rounds.initiative_order(table)
        slots: list[int] = line[table.array("present")[line] != 0].tolist()
        return slots

    def _step_queue(self) -> Action | None:
        if self._table.orders:
            self.queue.urgent(*self._director.take_commands())
        return self.queue.step()

    def _plan(self) -> bool:
        """With the queue empty, move the round on. Returns False if it has to wait."""
        table = self._table
        if not table.round_open:
            rounds.open_round(table)
            self.queue.add(*self._director.agenda())
            return True
        table.get_ready()
        if (slot := rounds.current(table)) == NOBODY:
            if (slot := rounds.begin_turn(table)) == NOBODY:
                return False
            for ability in self.abilities:
                ability.refresh(table.handle(slot))
        if self._is_played_by_hand(me := table.handle(slot)):
            if me.points > 0:
                return False
        elif self._has_rules(me) and rounds.has_more_to_choose(table, slot):
            self.queue.add(Action(self._director.choose, me))
            return True
        rounds.end_turn(table)
        return True

    def _is_played_by_hand(self, me: Piece) -> bool:
        return not self._director.hurried and me.is_alive and self.is_taken_over(me)

    def _has_rules(self, me: Piece) -> bool:
        return bool(self._world.runner.batches[self._table.rules[me._slot]].rules)

    def _awaited(self, wish: str) -> Piece:
        if me := self.awaited:
            return me
        me = self.current
        if me is None or not self.is_taken_over(me):
            raise IllegalOrder(f"Cannot {wish}: it is not the turn of a piece that has been taken over.")
        raise IllegalOrder(f"Cannot {wish}: {'no points left' if me.points < 1 else 'actions are still under way'}.")

    def _finish_actions(self) -> None:
        self._check_outside()
        with self._director.hurry():
            while self._step_queue():
                pass
        self._check_not_held()
        update_seats(self._table)

    def _check_outside(self) -> None:
        if self.queue.running or self._table.deciding:
            raise RuleError("a rule or an action cannot step or snapshot the world that it is running in")

    def _check_not_held(self) -> None:
        if self.queue.waiting:
            raise QueueError(f"{self.queue.current!r} holds the queue, and its `done` has not fired")
