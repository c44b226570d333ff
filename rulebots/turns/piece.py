"""A Character on the board. Rules see the same members, with cells for distance and rounds for time."""

import math
from collections.abc import Container
from typing import Any, Self

from rulebots.combat.character import Character
from rulebots.combat.grid import WALL
from rulebots.combat.health import NEVER
from rulebots.combat.movement import Target, is_there, point
from rulebots.combat.senses import checked_radius
from rulebots.compiler.twins import compiled_as, view
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import push
from rulebots.engine.reasons import is_explaining, last_counts, no_effect
from rulebots.turns import board
from rulebots.turns.agenda import ADVANCE, PUSH, RETREAT, SHOOT, THROW, THROW_WILD
from rulebots.turns.cells import NEXT_DOOR, Cell
from rulebots.turns.columns import TurnColumns
from rulebots.turns.moves import can_push
from rulebots.turns.outcomes import harm_to
from rulebots.turns.routes import cell_of_cover
from rulebots.turns.seating import update_seats

_RANGED = 2.0  # the least reach that gets past the neighbours


def _is_stat(table: TurnColumns, name: str) -> bool:
    return name in table.stats


@compiled_as(_is_stat)
def _may_be_stat(table: TurnColumns, name: str) -> bool:
    return True  # reading one that is not hands back


@view
class Parts:
    """A piece has a part for each stat that is more than 0, and "alive", "ranged", "poisoned" and "suffering"
    (from any effect that does damage) while they hold.
    """

    __slots__ = ("_me",)

    def __init__(self, me: "Piece") -> None:
        self._me = me

    def __contains__(self, name: object) -> bool:
        me = self._me
        match name:
            case "alive":
                return me.is_alive
            case "ranged":
                return me.reach >= _RANGED
            case "poisoned":
                return bool(me._table.condition) and me.has_effect("poison")
            case "suffering":
                return harm_to(me._table, me._slot) > 0
        return isinstance(name, str) and _is_stat(me._table, name) and me.effective(name) > 0


class Piece(Character):
    __slots__ = ()
    _table: TurnColumns

    @property
    def parts(self) -> Container[str]:
        return Parts(self)

    @property
    def points(self) -> int:
        """The action points left in this turn, or ready for its next."""
        return self._table.points[self._slot]

    @property
    def is_scenery(self) -> bool:
        """Whether it is neutral and has no speed, like a barrel or a rock."""
        return board.is_scenery(self._table, self._slot)

    @property
    def can_push(self) -> bool:
        return can_push(self._table, self._slot)

    @property
    def dt(self) -> float:
        return 1.0

    @property
    def dead_for(self) -> float:
        return 0.0 if self.is_alive else self._rounds_since(self._table.died_at[self._slot])

    @property
    def unhurt_for(self) -> float:
        hurt_at = self._table.hurt_at[self._slot]
        return math.inf if hurt_at == NEVER else self._rounds_since(hurt_at)

    def occupant(self, target: Target) -> Self | None:
        """The living thing on a cell: a fighter, a barrel or a rock."""
        x, y = point(target)
        slot = board.occupant(self._board, self._cell_of(target)) if max(abs(x), abs(y)) <= self._table.half else NOBODY
        return self._at(slot) if slot != NOBODY and self._table.present[slot] else None

    def is_trapped(self, target: Target) -> bool:
        """Whether a cell has a trap."""
        return board.trap_on(self._board, self._cell_of(target)) != NOBODY

    def slide_path(self, way: tuple[float, float], cells: float) -> list[Cell]:
        """The cells that it would cross if pushed so far along `way`, as things stand. A barrel rolls on."""
        most = 0 if "anchored" in self.parts else math.inf if "explosive" in self.parts else cells
        path: list[Cell] = []
        here = self.position
        while len(path) + 1 <= most and board.is_free(self._board, here, here + way):
            path.append(here := here + way)
        return path

    def is_at(self, target: Target) -> bool:
        """Whether it is on that cell, or next to one that it cannot enter."""
        table, here, cell = self._board, self.position, self._cell_of(target)
        is_shut = board.occupant(table, cell) != NOBODY or board.ground(table, cell) == WALL
        return here == cell or (is_shut and self.distance_to(cell) < NEXT_DOOR)

    def can_reach(self, target: Target) -> bool:
        """As in real time, but a point is no place to walk to if its cell is a wall, or has an object on it."""
        if not Character.can_reach(self, target):
            return False
        table, cell = self._board, self._cell_of(target)
        has_object = board.is_scenery(table, board.occupant(table, cell)) or self.is_trapped(cell)
        return isinstance(target, Character) or not (has_object or board.ground(table, cell) == WALL)

    def nearest_cover(self, threat: Target, within: float = 8.0) -> Vec | None:
        x, y = self._cell_of(threat)
        if not self._table.terrain:
            return None
        number = cell_of_cover(self._board, self._slot, x, y, checked_radius(within))
        return None if number == NOBODY else Vec(*board.cell_numbered(self._table, number))

    def move_towards(self, target: Target) -> None:
        self._aim(ADVANCE, target)

    def move_away_from(self, target: Target) -> None:
        self._aim(RETREAT, target)

    def push(self, target: Target) -> None:
        """Shove what is on the next cell. It takes the stat `shove`, and works once a round."""
        self._aim(PUSH, target)

    def shoot(self, target: Target) -> bool:
        return self._loose(SHOOT, target)

    def throw(self, target: Target, friendly_fire: bool = False) -> bool:
        return self._loose(THROW_WILD if friendly_fire else THROW, target)

    def has_clear_shot(self, target: Target) -> bool:
        """Whether an arrow would get there without meeting a wall, a rock or a barrel."""
        return board.is_clear_shot(self._board, self.position, self._cell_of(target))

    def nearest_clear_shot(self, target: Target, within: float = 3.0) -> Vec | None:
        """On a board, it looks no further than its own cell."""
        is_clear = board.reaches(self._table, self._slot, self._cell_of(target)) and self.has_clear_shot(target)
        return self.position if is_clear else None

    # The index is patched as pieces move, so its order is no longer a matter of the state alone.
    def enemies_within(self, r: float) -> Any:
        return _in_order(Character.enemies_within(self, self._widened(r)))

    def allies_within(self, r: float) -> Any:
        return _in_order(Character.allies_within(self, self._widened(r)))

    def bodies_within(self, r: float) -> Any:
        return _in_order(Character.bodies_within(self, self._widened(r)))

    def _nearest(self, teams: int, kind: str | None, within: float) -> Self | None:
        return Character._nearest(self, teams, kind, self._widened(within))

    def _widened(self, radius: float) -> float:
        """The eight cells around are always in reach, so a search as wide as its reach takes them in."""
        radius = checked_radius(radius)
        return max(radius, NEXT_DOOR) if radius >= self.reach > 0 else radius

    @property
    def _board(self) -> TurnColumns:
        """The table, with everyone seated."""
        update_seats(self._table)
        return self._table

    def _rounds_since(self, tick: int) -> float:
        return float(max(self._table.tick - tick, 0))  # what happens during a round is dated at its end

    def _cell_of(self, target: Target) -> Vec:
        return Vec(*board.cell_under(self._table, point(target)))

    def _aim(self, what: int, target: Target) -> None:
        self._obey()
        x, y = self._cell_of(target)
        if self._can_act() and is_there(target):
            if what in (ADVANCE, RETREAT):
                last_counts("move")
            if is_explaining() and (objection := self._table.objection(what, self, (x, y))):
                no_effect("{}", objection)
            push(self._table, what, self._slot, self._slot, int(2 * x), y)

    def _loose(self, what: int, target: Target) -> bool:
        self._obey()
        if ready := self._is_ready():
            self._aim(what, target)
            self._table.put(self._table.striking, self._slot, 1)
        return ready

    def _reaches(self, slot: int) -> bool:
        return board.reaches(self._table, self._slot, board.where(self._table, slot))


def _in_order(found: Any) -> list[Piece]:
    return sorted((other for other in found if other._table.present[other._slot]), key=lambda other: other._slot)
