"""Move, strike, shoot, push and bomb. The player's orders and the rules' commands both end up here."""

import math
from collections.abc import Iterator

from rulebots.combat.grid import WALL
from rulebots.combat.health import HEAL, HURT
from rulebots.turns.action import Action, ActionList
from rulebots.turns.board import Cell, between, heading, steps_between
from rulebots.turns.parts import Ability, Filter
from rulebots.turns.physics import Happening, Physics
from rulebots.turns.piece import Piece
from rulebots.turns.routes import walks

_LONGEST_WAIT = 1e15


class Paid(Ability[Piece]):
    """An ability that takes action points."""

    def __init__(self, physics: Physics) -> None:
        self._physics, self._table, self._board = physics, physics.table, physics.board

    def hindrance(self, me: Piece) -> str | None:
        return "no points left" if me.points < 1 else None

    def _pay(self, me: Piece, cell: Cell, points: int = 1) -> None:
        self._table.points[me._slot] = max(me.points - points, 0)
        self._physics.face(me, cell)


class Move(Paid):
    needs = Filter("alive", "speed")

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if self._board.ground(cell) == WALL:
            return "that cell is a wall"
        if other := me.occupant(cell):
            return "it is there already" if other == me else f"that cell is blocked by {other.kind} {other.id}"
        if not self.path(me, cell):
            return f"there is no way there in {me.points} point{'s' * (me.points != 1)}"
        return None

    def path(self, me: Piece, cell: Cell) -> list[Cell]:
        if steps_between(me.position, cell) == 1 and self._board.is_free(me.position, cell):
            return [cell]  # even the last point buys a step onto slow ground, or a slow piece could never cross it
        return walks(self._board, me.position, me.points).get(cell, [])

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        return (self._physics.deed(self.step, me, near) for near in self.path(me, cell))

    def step(self, me: Piece, cell: Cell) -> ActionList:
        """Each step pays for itself, so a walk that is cut short costs only what was walked."""
        if me.points < 1 or steps_between(me.position, cell) != 1 or not self._board.is_free(me.position, cell):
            return ActionList()
        self._pay(me, cell, self._board.cost(cell))
        return self._physics.enter(me, cell, "step")


class Weapon(Paid):
    """Weapons share one cooldown."""

    def hindrance(self, me: Piece) -> str | None:
        if me.in_cooldown:
            rounds = self._table.ready_at[me._slot] - me.tick
            return "it is ready again next round" if rounds == 1 else f"it is ready again in {rounds} rounds"
        return super().hindrance(me)

    def _swing(self, me: Piece, cell: Cell) -> None:
        self._pay(me, cell)
        self._table.ready_at[me._slot] = me.tick + math.ceil(min(me.effective("cooldown"), _LONGEST_WAIT) - 1e-9)
        self._table.struck_at[me._slot] = me.tick + 1


class Strike(Weapon):
    needs = Filter("alive", "damage", "!ranged")

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if me.occupant(cell) in (None, me):
            return "there is nothing there to hit"
        return None if me._reaches_cell(cell) else "that is out of reach"

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        yield self._physics.deed(self.swing, me, me.occupant(cell))

    def swing(self, me: Piece, other: Piece, what: int = HURT) -> ActionList:
        self._swing(me, other.position)
        self._physics.tell(Happening("lunge", me, me.position, other.position))
        if what == HEAL:
            return ActionList(
                [self._physics.event(self._physics.carry_out, me, HEAL, other, 0, me.effective("damage"), name="heal")]
            )
        return ActionList([self._physics.deed(self._physics.hurt, other, me.effective("damage"), me)])


class Shoot(Weapon):
    needs = Filter("alive", "damage", "ranged", "!bombs")

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if me.occupant(cell) in (None, me):
            return "there is nothing there to hit"
        if not me._reaches_cell(cell):
            return "that is out of range" if me.distance_to(cell) >= me.reach else "a wall is in the way"
        return None if me.has_clear_shot(cell) else "a rock or a barrel is in the way"

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        yield self._physics.deed(self.loose, me, cell)

    def loose(self, me: Piece, cell: Cell) -> ActionList:
        """The arrow passes allies, and stops at anything else."""
        self._swing(me, cell)
        end: Cell = me.position
        victim = None
        for crossed in (*between(me.position, cell), cell):
            if not me._reaches_cell(crossed) and not me._reaches_cell(cell):
                break
            end, other = crossed, me.occupant(crossed)
            if other and other != me and (me.is_enemy(other) or other.is_scenery or crossed == cell):
                victim = other
                break
        self._physics.tell(Happening("arrow", me, me.position, end))
        return ActionList(
            [self._physics.deed(self._physics.hurt, victim, me.effective("damage"), me)] if victim else []
        )


class Bomb(Weapon):
    needs = Filter("alive", "damage", "bombs")

    def objection(self, me: Piece, cell: Cell) -> str | None:
        if self._board.ground(cell) == WALL:
            return "that cell is a wall"
        return "that is out of range" if me.distance_to(cell) >= me.reach else None

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        yield self._physics.deed(self.lob, me, cell, False)

    def lob(self, me: Piece, cell: Cell, spare_allies: bool) -> ActionList:
        """It flies over walls. One that is aimed too far falls short."""
        self._swing(me, cell)
        path = (me.position, *between(me.position, cell), cell)
        end = [near for near in path if near == me.position or self.objection(me, near) is None][-1]
        self._physics.tell(Happening("bomb", me, me.position, end))
        blast = end, me.stats["blast_radius"], me.effective("damage"), spare_allies
        return ActionList([self._physics.event(self._physics.explode, me, *blast)])


class Push(Paid):
    needs = Filter("alive", "shove")

    def hindrance(self, me: Piece) -> str | None:
        return "it has pushed already this round" if self._table.has_pushed[me._slot] else super().hindrance(me)

    def objection(self, me: Piece, cell: Cell) -> str | None:
        other = me.occupant(cell)
        if other is None or other == me:
            return "there is nothing there to push"
        if steps_between(me.position, cell) != 1 or self._board.is_pinched(me.position, cell):
            return "that is out of reach"
        return f"the {other.kind} will not budge" if "anchored" in other.parts else None

    def actions(self, me: Piece, cell: Cell) -> Iterator[Action]:
        yield self._physics.deed(self.shove, me, me.occupant(cell))

    def refresh(self, me: Piece) -> None:
        self._table.has_pushed[me._slot] = 0

    def shove(self, me: Piece, other: Piece) -> ActionList:
        self._pay(me, other.position)
        self._table.has_pushed[me._slot] = 1
        self._physics.tell(Happening("lunge", me, me.position, other.position))
        way = heading(me.position, other.position)
        return ActionList([self._physics.deed(self._physics.slide, other, way, me.stats["shove"], me)])
