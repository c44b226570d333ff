"""Animation. The logic has already happened; this catches the picture up, and says when it has."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.frame import Fighters
from rulebots.frame.combat.fallen import LINGER
from rulebots.frame.fighters import NO_FIGHTERS
from rulebots.turns import Trigger
from rulebots.turns.director import Happening
from rulebots.world.world import World

SECONDS = {
    "step": 0.16,
    "slide": 0.09,
    "lunge": 0.2,
    "arrow": 0.25,
    "bomb": 0.5,
    "blast": 0.3,
    "hurt": 0.2,
    "heal": 0.3,
}
_LUNGE = 0.35  # of the way to its target
_LONG_AGO = -1e4  # as a tick
_KEPT = LINGER / TICKS_PER_SECOND


class Motion:
    def __init__(self, world: World) -> None:
        self._world = world
        self.now = 0.0
        self._recent: list[tuple[float, Happening]] = []
        self._bodies: dict[int, tuple[float, Fighters]] = {}
        """By id, with the time of death. They fade here once the world has removed them."""

    def show(self, happening: Happening) -> Trigger:
        end, who = self.now + SECONDS[happening.what], happening.who
        self._recent.append((self.now, happening))
        if happening.what == "hurt" and not who.is_alive and not who.is_scenery:
            self._bodies[who.id] = self.now, Fighters.of(self._world.table, np.array([who._slot]))
        return Trigger(lambda: self.now >= end)

    def advance(self, seconds: float) -> None:
        self.now += seconds
        self._recent = [(began, happening) for began, happening in self._recent if self.now - began < 1]
        self._bodies = {id: body for id, body in self._bodies.items() if self.now - body[0] < _KEPT}

    def forget(self) -> None:
        self._recent, self._bodies = [], {}

    def under_way(self) -> Iterator[tuple[Happening, float]]:
        """With how far along each is, from 0 to 1."""
        shares = ((happening, (self.now - began) / SECONDS[happening.what]) for began, happening in self._recent)
        return ((happening, share) for happening, share in shares if share < 1)

    def places(self) -> Array:
        """Where each row of the table is to be drawn."""
        table = self._world.table
        places = np.stack([table.array("x"), table.array("y")], axis=1)
        for (what, who, start, end, _), share in self.under_way():
            if what in ("step", "slide", "lunge") and who._table is table:
                along = _LUNGE * (1 - abs(2 * share - 1)) if what == "lunge" else share
                places[who._slot] = np.add(start, np.subtract(end, start) * along)
        return places

    def posed(self, fighters: Fighters) -> Fighters:
        """A tick is a round, so the times of blows and deaths come from here."""
        x, y = self.places()[self._world.table.array("present") != 0].T
        hurt_at, struck_at, born, died_at = np.full((4, len(x)), _LONG_AGO)
        for began, (what, who, *_) in self._recent:
            if what in ("hurt", "lunge", "arrow", "bomb"):
                (hurt_at if what == "hurt" else struck_at)[fighters.id == who.id] = self._as_tick(began)
        for id, (died, _) in self._bodies.items():
            died_at[fighters.id == id] = self._as_tick(died)
        fighters = fighters._replace(walking=(x != fighters.x) | (y != fighters.y))
        return fighters._replace(x=x, y=y, hurt_at=hurt_at, struck_at=struck_at, born=born, died_at=died_at)

    def fallen(self) -> Fighters:
        gone = {id: body for id, body in self._bodies.items() if self._world.characters.get(id) is None}
        died = np.array([time for time, _ in gone.values()])
        bodies, died_at = Fighters.joined([NO_FIGHTERS, *(body for _, body in gone.values())]), self._as_tick(died)
        struck_at, opacity = np.full(len(died), _LONG_AGO), 1 - (self.now - died) / _KEPT
        return bodies._replace(hurt_at=died_at, struck_at=struck_at, died_at=died_at, opacity=opacity)

    def _as_tick(self, time: Any) -> Any:
        """Of a time in seconds, or an array of them, as if this were a battle in real time."""
        return self._world.tick - (self.now - time) * TICKS_PER_SECOND
