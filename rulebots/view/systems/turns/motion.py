"""Animation. The logic has already happened; this catches the picture up, and says when it has."""

from collections.abc import Iterator

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.turns import Trigger
from rulebots.turns.physics import Happening
from rulebots.view.figures import LINGER, Field, Figures, pack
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
_LONG_AGO = 1e4  # ticks, as the shaders count them
_KEPT = LINGER / TICKS_PER_SECOND


class Motion:
    def __init__(self, world: World) -> None:
        self._world = world
        self.now = 0.0
        self._recent: list[tuple[float, Happening]] = []
        self._bodies: dict[int, tuple[float, Figures]] = {}
        """By id, with the time of death. They fade here once the world has removed them."""

    def show(self, happening: Happening) -> Trigger:
        end, who = self.now + SECONDS[happening.what], happening.who
        self._recent.append((self.now, happening))
        if happening.what == "hurt" and not who.is_alive and not who.is_scenery:
            self._bodies[who.id] = self.now, pack(self._world, np.array([who._slot]))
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

    def figures(self, rows: Array) -> Figures:
        """These rows, after the bodies that have gone. A tick is a round, so the shaders get ages from here."""
        figures, ids = pack(self._world, rows), self._world.table.array("id")[rows]
        figures[:, Field.X : Field.Y + 1] = self.places()[rows]
        figures[:, Field.HURT : Field.CHANGED + 1] = _LONG_AGO
        for began, (what, who, *_) in self._recent:
            if what in ("hurt", "lunge", "arrow", "bomb"):
                figures[ids == who.id, Field.HURT if what == "hurt" else Field.STRUCK] = self._ticks_since(began)
        gone = []
        for id, (died, body) in self._bodies.items():
            age = self._ticks_since(died)
            if id in ids:
                figures[(ids == id) & (figures[:, Field.HEALTH] == 0), Field.CHANGED] = age
            else:
                body[:, Field.HURT : Field.CHANGED + 1], body[:, Field.OPACITY] = (
                    (age, _LONG_AGO, age),
                    1 - age / LINGER,
                )
                gone.append(body)
        return np.ascontiguousarray(np.concatenate([*gone, figures]))

    def _ticks_since(self, time: float) -> float:
        return (self.now - time) * TICKS_PER_SECOND
