"""Move, strike, shoot, push and bomb, as the player orders them: why not, or else which deeds."""

from collections.abc import Callable, Iterator

from rulebots.combat.grid import WALL
from rulebots.turns.action import Action
from rulebots.turns.agenda import ADVANCE, ATTACK, PUSH, RETREAT, SHOOT, STEP, THROW_WILD, Deed
from rulebots.turns.board import ground, is_free, occupant, reaches
from rulebots.turns.cells import Cell, steps_between
from rulebots.turns.moves import against_bomb, against_push
from rulebots.turns.parts import Ability, Filter
from rulebots.turns.piece import Piece
from rulebots.turns.routes import foreseen_step, step_away, walks


class Paid(Ability[Piece]):
    """An ability that takes action points."""

    deed: int

    def __init__(self, action_for: Callable[[Deed], Action]) -> None:
        self._action_for = action_for

    def hindrance(self, me: Piece) -> str | None:
        return "no points left" if me.points < 1 else None

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        yield self._action_for(Deed(self.deed, me._slot, occupant(me._board, cell), me._cell_of(cell)))


class Move(Paid):
    needs, deed = Filter("alive", "speed"), STEP

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if ground(me._board, cell) == WALL:
            return "that cell is a wall"
        if other := me.occupant(cell):
            return "it is there already" if other == me else f"that cell is blocked by {other.kind} {other.id}"
        if not self.path(me, cell):
            return f"there is no way there in {me.points} point{'s' * (me.points != 1)}"
        return None

    def path(self, me: Piece, cell: Cell) -> list[Cell]:
        if steps_between(me.position, cell) == 1 and is_free(me._board, me.position, cell):
            return [cell]  # even the last point buys a step onto slow ground, or a slow piece could never cross it
        return walks(me._board, me.position, me.points).get(cell, [])

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        for near in self.path(me, cell):
            yield from super().actions(me, near)


class Weapon(Paid):
    def hindrance(self, me: Piece) -> str | None:
        if me.in_cooldown:
            rounds = me._table.ready_at[me._slot] - me.tick
            return "it is ready again next round" if rounds == 1 else f"it is ready again in {rounds} rounds"
        return super().hindrance(me)


class Strike(Weapon):
    needs, deed = Filter("alive", "damage", "!ranged"), ATTACK

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if me.occupant(cell) in (None, me):
            return "there is nothing there to hit"
        return None if reaches(me._board, me._slot, cell) else "that is out of reach"


class Shoot(Weapon):
    needs, deed = Filter("alive", "damage", "ranged", "!bombs"), SHOOT

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if me.occupant(cell) in (None, me):
            return "there is nothing there to hit"
        if not reaches(me._board, me._slot, cell):
            return "that is out of range" if me.distance_to(cell) >= me.reach else "a wall is in the way"
        return None if me.has_clear_shot(cell) else "a rock or a barrel is in the way"


class Bomb(Weapon):
    needs, deed = Filter("alive", "damage", "bombs"), THROW_WILD

    def objection(self, me: Piece, cell: Cell) -> str | None:
        return against_bomb(me._board, me._slot, cell)


class Push(Paid):
    needs, deed = Filter("alive", "shove"), PUSH

    def hindrance(self, me: Piece) -> str | None:
        return "it has pushed already this round" if me._table.has_pushed[me._slot] else super().hindrance(me)

    def objection(self, me: Piece, cell: Cell) -> str | None:
        objection, other = against_push(me._board, me._slot, cell), me.occupant(cell)
        return objection and objection.format(other and other.kind)


def objection_to(push: Push, weapon: Weapon, what: int, me: Piece, cell: Cell) -> str | None:
    """Why a rule's command would come to nothing."""
    if what not in (ADVANCE, RETREAT):
        return push.refusal(me, cell) if what == PUSH else weapon.hindrance(me)
    if me.speed == 0:
        return "its speed is 0"
    if what == ADVANCE:
        return "no step brings it nearer" if foreseen_step(me._board, me._slot, cell) == me.position else None
    return "no step takes it further away" if step_away(me._board, me.position, cell) == me.position else None
