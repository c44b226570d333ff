"""What follows from what: blows, slides, crashes, blasts and traps. Each consequence is an action of its own."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

from rulebots.combat.alliances import TALLY, TELL, tell_teams
from rulebots.combat.condition import after_armour
from rulebots.combat.effects import EFFECT
from rulebots.combat.grid import is_open
from rulebots.combat.health import HEAL, HURT, REVIVE, change_health
from rulebots.combat.spawning import SPAWN
from rulebots.combat.stats import change_stats
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import LEAVE, push
from rulebots.turns.action import Action, ActionList, Trigger
from rulebots.turns.board import AROUND, Cell, heading
from rulebots.turns.columns import TurnColumns
from rulebots.turns.piece import Piece
from rulebots.world.world import World

CRASH_DAMAGE = 1.0
BARREL_BLAST = 1.5
"""A radius that takes in the eight cells around."""
_LONGEST = 1e15
Way = tuple[int, int]


class Happening(NamedTuple):
    """What an action did, for whoever shows it."""

    what: Literal["step", "slide", "lunge", "arrow", "bomb", "blast", "hurt", "heal"]
    who: Piece
    start: Cell
    end: Cell
    amount: float = 0.0


def unless_dead(me: Piece) -> Trigger:
    return Trigger(lambda: not me.is_alive)


class Physics:
    def __init__(self, world: World, table: TurnColumns) -> None:
        self._world, self.table, self.board = world, table, table.board
        self.show: Callable[[Happening], Trigger | None] | None = None
        self.hurried = False
        """Whether nothing is shown, and so nothing waits."""
        self._showing: Trigger | None = None
        self._shown = Trigger(lambda: self._showing is None or self._showing.fired)

    def hurry(self, hurried: bool) -> None:
        self.hurried, self._showing = hurried, None

    def deed(self, function: Callable[..., object], me: Piece, *args: object) -> Action:
        """An action that `me` must be alive for, and that holds the queue while it is being shown."""
        return Action(function, me, *args, done=self._shown, stale=unless_dead(me))

    def event(self, function: Callable[..., object], me: Piece, *args: object, name: str | None = None) -> Action:
        """One that happens even if `me` has died."""
        return Action(function, me, *args, done=self._shown, name=name)

    def tell(self, happening: Happening) -> None:
        if self.show and not self.hurried:
            self._showing = self.show(happening)

    def face(self, me: Piece, cell: Cell) -> None:
        if cell != me.position:
            self.table.face_x[me._slot], self.table.face_y[me._slot] = cell - me.position

    def enter(self, me: Piece, cell: Cell, how: Literal["step", "slide"]) -> ActionList:
        start = me.position
        self.board.move(me._slot, cell)
        self.tell(Happening(how, me, start, cell))
        trap = NOBODY if me.is_scenery else self.board.trap(cell)  # barrels roll over them
        return ActionList([] if trap == NOBODY else [self.deed(self.spring, self.table.handle(trap), me)])

    def spring(self, trap: Piece, victim: Piece) -> ActionList:
        """A trap works once."""
        return self.hurt(victim, self.table.trap[trap._slot], trap) + self.carry_out(trap, LEAVE, trap, 0, 0.0)

    def hurt(self, victim: Piece, amount: float, by: Piece) -> ActionList:
        return self.carry_out(by, HURT, victim, 0, -amount)

    def slide(self, me: Piece, way: Way, cells: float, by: Piece) -> ActionList:
        """Move a pushed thing one cell, and queue the rest. A barrel rolls until it hits something."""
        if "anchored" in me.parts:
            return ActionList()
        cell, rolls = me.position + way, "explosive" in me.parts
        if not self.board.is_free(me.position, cell):
            return ActionList([self.deed(self.crash, me, cell, by)])
        actions = self.enter(me, cell, "slide")
        if rolls or cells >= 2:
            actions.append(self.deed(self.slide, me, way, cells - 1, by))
        return actions

    def crash(self, me: Piece, cell: Cell, by: Piece) -> ActionList:
        self.tell(Happening("lunge", me, me.position, cell))
        if "explosive" in me.parts:
            return self.carry_out(by, LEAVE, me, 0, 0.0)
        victims = filter(None, [me, None if self.board.is_walled(me.position, cell) else me.occupant(cell)])
        return ActionList(self.deed(self.hurt, victim, CRASH_DAMAGE, by) for victim in victims)

    def explode(self, me: Piece, cell: Cell, radius: float, damage: float, spare_allies: bool = False) -> ActionList:
        """Hurt those around and push them outwards. Barrels are only pushed, unless they are hit squarely."""
        self.tell(Happening("blast", me, cell, cell, radius))
        blows, pushes = ActionList(), ActionList()
        for other in self._caught(cell, radius):
            if spare_allies and not me.is_enemy(other) and not other.is_scenery:
                continue
            if other.position == cell or "explosive" not in other.parts:
                blows.append(self.deed(self.hurt, other, damage, me))
            if other.position != cell:
                pushes.append(self.deed(self.slide, other, heading(cell, other.position), 1, me))
        return blows + pushes

    def _caught(self, cell: Cell, radius: float) -> list[Piece]:
        """Furthest first, so that they make room for the nearer."""
        table = self.table
        if radius <= BARREL_BLAST:
            slots = [self.board.occupant((cell[0] + dx, cell[1] + dy)) for dx, dy in ((0, 0), *AROUND)]
        else:
            near = (abs(table.array("x") - cell[0]) < radius) & (abs(table.array("y") - cell[1]) < radius)
            slots = (near & (table.array("health") > 0) & (table.array("trap") == 0)).nonzero()[0].tolist()
        pieces: list[Piece] = [table.handle(slot) for slot in slots if slot != NOBODY]
        caught = [it for it in pieces if it.distance_to(cell) < radius and is_open(table, *cell, it.x, it.y)]
        return sorted(caught, key=lambda it: (-it.distance_to(cell), it.id))

    def carry_out(self, me: Piece, what: int, other: Piece, key: int, amount: float) -> ActionList:
        """Give effect at once to one of the commands that real time keeps for the end of the tick."""
        table, slot = self.table, other._slot
        if other._table is not table or not table.present[slot]:
            return ActionList()
        if what == SPAWN:
            self._world.factory.reinforce(me.team, 1, [me.x, me.y] * 2, table.kind_names[key])
        elif what == EFFECT:
            until, bites = table.effect_until[table.text(key)], table.effects[table.text(key)].damage_per_second > 0
            # It counts from the next round if this one is too far on: damage comes as a round opens.
            first = table.tick + (table.mid_tick and (bites or table.place_in_round[slot] == NOBODY))
            until[slot] = max(until[slot], first + math.ceil(min(amount, _LONGEST) - 1e-9))
        elif what in (TELL, TALLY):
            self._resolve(tell_teams, me, what, other, key, amount)
        else:
            return self._change(me, what, other, key, amount)
        return ActionList()

    def _change(self, me: Piece, what: int, other: Piece, key: int, amount: float) -> ActionList:
        table, before = self.table, other.health
        self.board.update()
        if what == HURT and table.condition:
            amount = after_armour(table, other._slot, amount)
        if what not in (HURT, HEAL, REVIVE, LEAVE):
            self._resolve(change_stats, me, what, other, key, amount)
        self._resolve(change_health, me, what, other, key, amount)
        if what == HURT and amount < 0 < before:
            table.blows.append((other, -amount))
        died = before > 0 and not other.is_alive
        if (died and other.is_scenery) or (what == LEAVE and not other.is_alive):
            table.present[other._slot], table.gone = 0, table.gone + 1
        self.board.note(other._slot)
        if what != LEAVE and (change := other.health - before):
            self.tell(Happening("heal" if change > 0 else "hurt", other, me.position, other.position, abs(change)))
        if died and (damage := table.explosive[other._slot]):
            return ActionList([self.event(self.explode, other, other.position, BARREL_BLAST, damage)])
        return ActionList()

    def _resolve(
        self, resolver: Callable[[TurnColumns], object], me: Piece, what: int, other: Piece, key: int, amount: float
    ) -> None:
        table = self.table
        push(table, what, me._slot, other._slot, key, amount)
        table.order_rank[0] = 0
        resolver(table)
        table.orders = 0
