"""A Character on the board. Rules see the same members, with cells for distance and rounds for time."""

import math
from collections.abc import Container
from typing import Any, Self

from rulebots.combat.character import Character
from rulebots.combat.health import NEVER
from rulebots.combat.movement import Target, is_there, point
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import command, push
from rulebots.engine.reasons import is_explaining, last_counts, no_effect
from rulebots.turns.board import Cell, between, steps_between
from rulebots.turns.columns import TurnColumns

ADVANCE, RETREAT, SHOOT, THROW, THROW_WILD, PUSH = map(
    command, ("advance", "retreat", "shoot", "throw", "throw wild", "push")
)
"""Orders that are aimed at a cell, whose x is in the key (doubled, to be whole) and whose y is in the amount."""
_RANGED = 2.0  # the least reach that gets past the neighbours


class Parts:
    """A piece has a part for each stat that is more than 0, and "alive", "ranged", "poisoned" and "suffering"
    (from any effect that does damage) while they hold.
    """

    def __init__(self, me: "Piece") -> None:
        self._me = me

    def __contains__(self, name: object) -> bool:
        me, table = self._me, self._me._table
        match name:
            case "alive":
                return me.is_alive
            case "ranged":
                return me.reach >= _RANGED
            case "poisoned":
                return bool(table.condition) and me.has_effect("poison")
            case "suffering":
                return harm_to(me) > 0
        return isinstance(name, str) and name in table.stats and me.effective(name) > 0


def harm_to(me: "Piece") -> float:
    """What its effects take from it in a round."""
    effects = me._table.effects.items() if me._table.condition else ()
    return sum(effect.damage_per_second for name, effect in effects if effect.damage_per_second and me.has_effect(name))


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
        return self._table.board.is_scenery(self._slot)

    @property
    def can_push(self) -> bool:
        return self.is_alive and self._table.shove[self._slot] > 0 and not self._table.has_pushed[self._slot]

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
        slot = self._table.board.occupant(self._cell_of(target)) if max(abs(x), abs(y)) <= self._table.half else NOBODY
        return self._at(slot) if slot != NOBODY and self._table.present[slot] else None

    def is_trapped(self, target: Target) -> bool:
        """Whether a cell has a trap."""
        return self._table.board.trap(self._cell_of(target)) != NOBODY

    def slide_path(self, way: tuple[int, int], cells: float) -> list[Cell]:
        """The cells that it would cross if pushed so far along `way`, as things stand. A barrel rolls on."""
        path, most = (
            [self.position],
            0 if "anchored" in self.parts else math.inf if "explosive" in self.parts else cells,
        )
        while len(path) <= most and self._table.board.is_free(path[-1], path[-1] + way):
            path.append(path[-1] + way)
        return [*path[1:]]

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
        board, cell = self._table.board, self._cell_of(target)
        crossed = map(board.occupant, between(self.position, cell))
        return self._is_open_to(*cell) and not any(slot != NOBODY and board.is_scenery(slot) for slot in crossed)

    # The index is patched as pieces move, so its order is no longer a matter of the state alone.
    def enemies_within(self, r: float) -> Any:
        return _in_order(super().enemies_within(r))

    def allies_within(self, r: float) -> Any:
        return _in_order(super().allies_within(r))

    def bodies_within(self, r: float) -> Any:
        return _in_order(super().bodies_within(r))

    def _rounds_since(self, tick: int) -> float:
        return float(max(self._table.tick - tick, 0))  # what happens during a round is dated at its end

    def _cell_of(self, target: Target) -> Vec:
        return Vec(*self._table.board.cell(*point(target)))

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
            self._table.striking[self._slot] = 1
        return ready

    def _reaches(self, slot: int) -> bool:
        return self._reaches_cell((self._table.x[slot], self._table.y[slot]))

    def _reaches_cell(self, cell: Cell) -> bool:
        if steps_between(here := self.position, cell) <= 1:
            return self.reach > 0 and not self._table.board.is_pinched(here, cell)
        return self.distance_to(cell) < self.reach and self._is_open_to(*cell)


def _in_order(found: Any) -> list[Piece]:
    return sorted((other for other in found if other._table.present[other._slot]), key=lambda other: other._slot)
