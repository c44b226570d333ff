"""What a game's loop calls."""

import math
from collections.abc import Sequence

from rulebots.combat.character import Character
from rulebots.core.errors import InputError, RuleError
from rulebots.engine.table import TICKS_PER_SECOND
from rulebots.frame.fighters import FighterCopy
from rulebots.frame.rule_numbers import RuleNumbers
from rulebots.host.happenings import Death, Hit, Shot, deaths_in, hits_in, shots_in
from rulebots.host.roster import COLUMNS, Roster
from rulebots.world.kinds import finite
from rulebots.world.world import World

LONGEST_STEP = 1.0
"""Seconds. The rest of a longer one is dropped, so that a game that was paused does not freeze to catch up."""


class Host:
    """Drives a world from a game's own loop."""

    def __init__(self, world: World) -> None:
        if not world.decides_at_once or world.has_parts:
            raise InputError("a Host needs one arena in real time; play turns and open worlds with world.step()")
        self.world, self._table, self._numbers = world, world.table, RuleNumbers(world)
        self._corners, self._owed = world.arena.corners, 0.0
        self._news: list[bytes] = []
        self._moved: dict[int, tuple[Character, float, float]] = {}
        """By id, those whom the game has moved since the last tick, and from where."""
        self._since_tick = 0.0
        self._table.start_reporting()

    def step(self, seconds: float) -> int:
        """Let so much time pass, and return how many ticks that was. What is left of a tick is kept for later."""
        if type(seconds) is not float or not 0 <= seconds <= LONGEST_STEP:
            seconds = _checked_time(seconds)
        table, owed = self._table, self._owed + seconds * TICKS_PER_SECOND
        ticks = int(owed + 0.5)  # the nearest, so that frames of about a tick each get exactly one
        self._owed, self._since_tick = owed - ticks, self._since_tick + seconds
        news = self._news = []
        if not ticks:
            return 0
        if "reporting" not in table.awake:  # the world was restored
            table.start_reporting()
        moved, took = self._moved.values(), self._since_tick or math.inf
        self._moved, self._since_tick = {}, 0.0
        for _ in range(ticks):
            for me, x, y in moved:  # so that archers lead the player
                own, slot = me._table, me._slot
                own.velocity_x[slot], own.velocity_y[slot] = (own.x[slot] - x) / took, (own.y[slot] - y) / took
            self.world.step()
            if cells := table.news_cells:
                news.append(table.array("news")[:cells].tobytes())
        return ticks

    @property
    def hits(self) -> list[Hit]:
        """Every blow that landed in the last step."""
        return hits_in(self._news)

    @property
    def deaths(self) -> list[Death]:
        """Everyone who died in the last step."""
        return deaths_in(self._news)

    def shots(self) -> list[Shot]:
        return shots_in(self._table)

    def fighters(self) -> Roster:
        """Everyone, with the dead until the world removes them."""
        copy = FighterCopy(self._table, self._numbers.grid(), COLUMNS)
        return Roster(copy, tuple(self._table.kind_names), self._numbers.names)

    def move(self, who: Character | int, position: Sequence[float]) -> None:
        """Put one of the game's own characters, or the one with this id, where the game has it."""
        table = self._table
        me = who if isinstance(who, Character) else self.world.characters.get(who)
        if me is None or me._table is not table or not table.present[slot := me._slot]:
            raise InputError(f"there is no fighter {who!r} in this world; it may have been removed")
        if table.deciding:
            raise RuleError("a rule cannot place a character; use me.move_towards(target)")
        try:
            x, y = position
        except (TypeError, ValueError):
            raise InputError(f"a position is a pair (x, y), not {position!r}") from None
        left, bottom, right, top = self._corners
        if not (type(x) is type(y) is float and left <= x <= right and bottom <= y <= top):
            x = min(max(finite("the position's x", x), left), right)
            y = min(max(finite("the position's y", y), bottom), top)
        was_x, was_y = table.x[slot], table.y[slot]
        if x != was_x or y != was_y:
            table.x[slot] = table.next_x[slot] = x
            table.y[slot] = table.next_y[slot] = y
            table.face_x[slot], table.face_y[slot] = x - was_x, y - was_y
            table.version += 1
            self._moved.setdefault(table.id[slot], (me, was_x, was_y))


def _checked_time(seconds: float) -> float:
    if finite("seconds", seconds) < 0:
        raise InputError(f"seconds must be 0 or more, not {seconds!r}")
    return min(float(seconds), LONGEST_STEP)
