"""A hero who is in the world, and what its player holds down."""

import math
from dataclasses import dataclass, field
from typing import Protocol

from rulebots.combat.character import Character
from rulebots.engine.handle import DT
from rulebots.frame.dizziness import WIDEST, sway
from rulebots.rules.hero import Input
from rulebots.server.intentions import Steering
from rulebots.server.ledger import Entry

_WIDEST_MISS = 0.3  # radians


class Seat(Protocol):
    """Whoever plays it."""

    def unseat(self, message: dict[str, object]) -> None: ...


@dataclass(eq=False)
class Player:
    entry: Entry
    location: int
    ids: list[int]
    """The hero's, and then those of its allies."""
    me: Character
    """It can still be read once the body is gone."""
    seat: Seat | None = None
    alone_since: int = 0
    """The tick at which it lost its seat."""
    is_mourned: bool = False
    """Whether its death is in the ledger."""
    unsteadiness: float = 0.0
    wish: Steering = field(default_factory=Steering)
    taps: set[str] = field(default_factory=set)
    """Buttons that have been down since the last tick, so that no tap falls between two."""
    is_fresh: bool = False
    """Whether the wish is yet to be acted on."""
    acted_on: int = 0
    since: int = 0
    """The number of the last wish that has been, and the tick from which."""
    held: Input = field(default_factory=Input)

    def steer(self, wish: Steering) -> None:
        self.wish, self.is_fresh = wish, True
        self.taps.update(wish.hold)

    def miss(self, tick: int) -> float:
        """The angle by which its aim is off."""
        return sway(self.unsteadiness, tick * DT).x / WIDEST * _WIDEST_MISS if self.unsteadiness else 0.0

    def input(self, tick: int) -> Input:
        """For the coming tick."""
        if self.is_fresh:
            self.acted_on, self.since, self.is_fresh = self.wish.n, tick, False
        down, (x, y), angle = {*self.taps, *self.wish.hold}, self.wish.aim, self.miss(tick)
        self.taps.clear()
        cos, sin = math.cos(angle), math.sin(angle)
        aim = (x * cos - y * sin, x * sin + y * cos) if down & {"attack", "throw"} else (0, 0)
        return Input(*self.wish.move, *aim, *(name in down for name in Input._fields[4:]))
