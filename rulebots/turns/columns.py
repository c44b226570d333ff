"""All that a turn-based battle remembers between two actions. The queue is never state: it is empty in a snapshot."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.engine.fields import NOBODY, column, scratch, stat, value
from rulebots.engine.handle import Handle
from rulebots.engine.waiting import slots_of
from rulebots.turns.board import Board
from rulebots.turns.queue import ActionProcessor
from rulebots.turns.seating import open_cells, seat_from, update_seats

POINTS, MAX_POINTS = 3, 100
DEED_INTS, DEED_FLOATS = 5, 3
MOST_EFFORT = 4096
"""Cells that are looked at to find one step."""


def _none(rows: int) -> int:
    return 0


class TurnColumns(Board):
    ticks_a_second = 1
    """A tick is a round, and counts as a second for whatever is timed."""

    action_points = stat(POINTS)
    initiative = stat()
    shove = stat()
    """How many cells its push sends someone."""
    bombs = stat()
    explosive = stat()
    """The damage of its blast."""
    anchored = stat()

    points = column(int)
    has_pushed = column(int)
    place_in_round = column(int, NOBODY)
    """NOBODY once its turn has begun, and for those who arrived during the round."""
    round_open = value(int, saved=True)
    turn_of = value(int, saved=True)
    """One more than the id of the piece whose turn it is, or 0."""
    choices = value(int, saved=True)
    """How many times its rules have been asked this turn."""
    points_before = value(int, saved=True)
    """What it had at its last choice, or NOBODY if that choice was free."""

    # The same, by slot.
    lined_up = value(int)
    line = scratch(int)
    """Those still to act, last first."""
    line_length = value(int)
    turn_slot = value(int)

    # The choice that is being made.
    enemy_before = value(int)
    free_orders = value(int)
    """How many of the orders were given by passive rules, and so cost no point."""
    has_moved = scratch(int)
    frontier = scratch(int, lambda rows: 8 * MOST_EFFORT + 1)

    # The agenda: a stack of deeds, which is empty whenever the queue could be looked at.
    deeds = value(int)
    deed_room = value(int)
    deed_ints = scratch(int, _none)
    deed_floats = scratch(float, _none)

    # What the last deed did, for whoever shows it.
    shown = value(int)
    shown_who = value(int)
    shown_numbers = scratch(float, lambda rows: 5)

    # This round's blows, for listeners.
    blows = value(int)
    blow_room = value(int)
    blow_ids = scratch(int, _none)
    blow_amounts = scratch(float, _none)

    # Where machine code finds the rules of each list.
    script_of = scratch(int, _none)
    scripts = scratch(int, _none)
    team_titles = scratch(int, _none)
    """The code of each class of team state."""
    team_title_count = value(int)

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.usual_points = POINTS
        self.actions = ActionProcessor()
        self.finish_actions: Callable[[], object] = self.actions.drain
        self.objection: Callable[[int, Any, Any], str | None] = lambda what, me, cell: None
        """Why an order that a piece aims at a cell would come to nothing, as things stand."""
        self._open: tuple[int, int] | None = None  # a version of the terrain, and how many cells it leaves open

    @property
    def mid_tick(self) -> bool:
        return bool(self.round_open)

    @property
    def vacancies(self) -> int:
        return min(super().vacancies, self._free_cells())

    def add_rows(self, count: int, values: dict[str, Any]) -> int:
        if count > (room := self._free_cells()):
            raise InputError(f"the board has {room:,} free cells, too few for {count:,} more")
        points = int(min(values.setdefault("stats.action_points", self.usual_points), MAX_POINTS))
        x, y = (np.minimum(np.floor(values[axis] + self.half), self.board_side - 1) + 0.5 - self.half for axis in "xy")
        towards_middle = np.where(x > 0, -1, 1)
        first = super().add_rows(count, values | {"x": x, "y": y, "face_x": towards_middle, "points": points})
        seat_from(self, first)
        return first

    def compact(self) -> None:
        self.finish_actions()  # they may hold pieces that have left
        super().compact()
        self.lined_up = 0

    def come_to_rest(self) -> None:
        self.finish_actions()

    def restored(self) -> None:
        super().restored()
        self.fit_board()
        self.actions.clear()
        self.lined_up = self.deeds = self.blows = 0

    def get_ready(self) -> None:
        """Bring the caches up to date with whatever Python has done, and make room for one more deed."""
        update_seats(self)
        if not self.lined_up:
            self._line_up()
        if (deeds := self.deeds + self.orders + 2 * self.count + 8) > self.deed_room:
            self.deed_room = room = 2 * deeds
            self.resize({"deed_ints": DEED_INTS * room, "deed_floats": DEED_FLOATS * room})
        if self.blows == self.blow_room:
            self.blow_room = 2 * self.blows + self.count + 8
            self.resize(dict.fromkeys(("blow_ids", "blow_amounts"), self.blow_room))

    def heard_blows(self) -> Iterator[tuple[Any, float]]:
        slots = slots_of(self.array("id"), self.array("blow_ids")[: self.blows]).tolist()
        amounts = self.array("blow_amounts")[: self.blows].tolist()
        return ((self.handle(slot), amount) for slot, amount in zip(slots, amounts, strict=True) if slot != NOBODY)

    def _line_up(self) -> None:
        places = self.array("place_in_round")
        slots = np.flatnonzero(places != NOBODY)
        self.array("line")[: len(slots)] = slots[np.argsort(-places[slots])]
        self.lined_up, self.line_length, self.turn_slot = 1, len(slots), self.slot_of(self.turn_of - 1)

    def _free_cells(self) -> int:
        update_seats(self)
        version = self.terrain and self.terrain_version
        if self._open is None or self._open[0] != version:
            self._open = version, open_cells(self)
        return max(self._open[1] - self.solids, 0)
