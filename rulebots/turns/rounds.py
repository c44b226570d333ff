"""Whose turn it is, and what a round begins and ends with."""

import numpy as np

from rulebots.combat.condition import grow
from rulebots.combat.effects import is_stunned
from rulebots.combat.health import HEAL
from rulebots.combat.sight import lose_track
from rulebots.engine.chance import CLAIM, chance
from rulebots.engine.fields import NOBODY
from rulebots.engine.orders import end_tick
from rulebots.turns.action import ActionList
from rulebots.turns.columns import MAX_POINTS
from rulebots.turns.parts import Filter, Processor
from rulebots.turns.physics import Physics
from rulebots.turns.piece import Piece, harm_to
from rulebots.world.world import World


class Rounds:
    def __init__(self, world: World, physics: Physics) -> None:
        self._world, self._physics, self._table = world, physics, physics.table
        self._upkeep = [
            Processor(self._table.actions, Filter("alive", "suffering"), self.suffer),
            Processor(self._table.actions, Filter("alive", "regeneration"), self.regenerate),
        ]

    @property
    def current(self) -> Piece | None:
        return self.piece(self._table.turn_of - 1)

    def piece(self, id: int) -> Piece | None:
        slot = self._table.slot_of(id)
        return None if slot == NOBODY else self._table.handle(slot)

    def line(self) -> list[int]:
        """The ids of those still to act, last first. Between rounds, that is everyone."""
        table = self._table
        if not table.round_open:
            ids: list[int] = table.array("id")[self._order()[::-1]].tolist()
            return ids
        if table.line is None:
            places = table.array("place_in_round")
            slots = np.flatnonzero(places != NOBODY)
            table.line = table.array("id")[slots[np.argsort(-places[slots])]].tolist()
        return table.line

    def open(self) -> None:
        table, order = self._table, self._order()
        table.array("place_in_round")[order] = np.arange(len(order))
        table.round_open, table.line, table.blows = 1, None, []
        if table.condition:
            for processor in self._upkeep:
                processor.process_all(map(table.handle, order.tolist()))

    def begin_turn(self) -> Piece | None:
        """Hand the turn to the next in line, if anyone is left."""
        table, line = self._table, self.line()
        while line:
            if me := self.piece(line.pop()):
                table.place_in_round[me._slot], table.turn_of = NOBODY, me.id + 1
                table.choices, table.points_before = 0, NOBODY
                pace = me.effective("speed") / me.speed if me.speed else 1.0
                points = 0 if is_stunned(table, me._slot) else min(me.points * pace, 2 * MAX_POINTS)
                table.points[me._slot] = int(points + 0.5)
                return me
        return None

    def end_turn(self) -> None:
        table = self._table
        if me := self.current:
            table.points[me._slot] = int(min(table.action_points[me._slot], MAX_POINTS))
        table.turn_of = table.choices = table.points_before = 0

    def has_more_to_choose(self, me: Piece) -> bool:
        """A turn goes on while each choice spends a point or changes the enemy. A body gets one choice."""
        table = self._table
        if table.choices == 0:
            return me.points > 0 or not me.is_alive
        changed = me.points != table.points_before
        return changed and me.points > 0 and table.choices <= 2 * min(table.action_points[me._slot], MAX_POINTS) + 2

    def close(self) -> bool:
        """Returns whether to compact the table."""
        table = self._table
        table.array("next_choice")[:] = table.array("choice")
        table.array("place_in_round")[:] = NOBODY
        if table.senses:
            lose_track(table)
        if table.condition:
            grow(table)
        table.round_open = 0
        return end_tick(table)

    def suffer(self, me: Piece) -> ActionList:
        return self._physics.hurt(me, harm_to(me), me)

    def regenerate(self, me: Piece) -> ActionList:
        return self._physics.carry_out(me, HEAL, me, 0, me.effective("regeneration"))

    def _order(self) -> "np.ndarray[tuple[int], np.dtype[np.intp]]":
        """Slots by initiative. Equals keep one seeded order all battle, so that no team gains by being made first."""
        table = self._table
        slots = np.flatnonzero(table.array("present"))
        lots = chance(table.seed, table.array("id")[slots].astype(np.uint64), 0, CLAIM)
        return slots[np.lexsort((lots, -table.array("initiative")[slots]))]
