"""All that a turn-based battle remembers between two actions. The queue is never state: it is empty in a snapshot."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rulebots.combat.character import CombatColumns
from rulebots.engine.fields import NOBODY, column, stat, value
from rulebots.engine.handle import Handle
from rulebots.turns.board import Board
from rulebots.turns.queue import ActionProcessor

POINTS, MAX_POINTS = 3, 100


class TurnColumns(CombatColumns):
    ticks_a_second = 1
    """A tick is a round, and counts as a second for whatever is timed."""

    action_points = stat(POINTS)
    initiative = stat()
    shove = stat()
    """How many cells its push sends someone."""
    bombs = stat()
    explosive = stat()
    """The damage of its blast."""
    trap = stat()
    """The damage to whatever enters its cell."""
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

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        self.usual_points = POINTS
        self.board = Board(self)
        self.actions = ActionProcessor()
        self.finish_actions: Callable[[], object] = self.actions.drain
        self.objection: Callable[[int, Any, Any], str | None] = lambda what, me, cell: None
        """Why an order that a piece aims at a cell would come to nothing, as things stand."""
        self.blows: list[tuple[Any, float]] = []
        """This round's, for listeners."""
        self.line: list[int] | None = None
        """The ids of those still to act, last first. It is worked out from `place_in_round`."""

    @property
    def mid_tick(self) -> bool:
        return bool(self.round_open)

    @property
    def vacancies(self) -> int:
        return min(super().vacancies, self.board.vacancies())

    def add_rows(self, count: int, values: dict[str, Any]) -> int:
        points = values.setdefault("stats.action_points", self.usual_points)
        with self.board.seating(count, values["x"], values["y"]) as (x, y):
            placed = {"x": x, "y": y, "face_x": np.where(x > 0, -1, 1)}  # towards the middle
            return super().add_rows(count, values | placed | {"points": int(min(points, MAX_POINTS))})

    def compact(self) -> None:
        self.finish_actions()  # they may hold pieces that have left
        super().compact()

    def come_to_rest(self) -> None:
        self.finish_actions()

    def restored(self) -> None:
        super().restored()
        self.actions.clear()
        self.blows, self.line = [], None
