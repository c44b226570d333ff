"""Springs, bushes, needs and epidemics."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from rulebots.combat.character import Character
from rulebots.engine.columns import Array
from rulebots.frame import Circle, Gauge, Layer, Line, Looks, Panel, team_name
from rulebots.frame.fighters import DOTS_BELOW
from rulebots.frame.palette import FAINT, NIGHT, NOTICE, VENOM, Colour, team_colour
from rulebots.life.columns import BERRIES, BUSH, SICK_FOR, SORT, SPRING, STOCK, TAINTED, X, Y
from rulebots.life.creature import Creature

_WATER: Colour = (90, 180, 255)
_FOOD: Colour = (240, 170, 80)
_PLAGUE: Colour = (205, 110, 255)
_BERRY: Colour = (235, 60, 95)
_BANK: Colour = (96, 84, 62)
_POOLS = {SPRING: ((34, 104, 170), (130, 205, 255)), TAINTED: ((78, 104, 30), VENOM)}
_LEAVES = ((0.0, 0.42, (30, 74, 40)), (0.06, 0.33, (48, 112, 54)), (0.13, 0.18, (74, 142, 68)))  # lift, radius, colour
_URGENT = 0.75


def _around(at: Array, count: int, radius: float, turned: float = 0.0) -> Array:
    """So many points about each. Every source is turned its own way, which stays the same."""
    angles = (37 * at.sum(axis=1) + turned)[:, None] + np.arange(count) * 2 * np.pi / count
    points: Array = (at[:, None] + radius * np.stack([np.cos(angles), np.sin(angles)], axis=2)).reshape(-1, 2)
    return points


class LifeLooks(Looks):
    def below(self) -> Sequence[Line | Layer]:
        sources, table = self.system.sources, self.world.table
        column, bushes = table.array, sources[sources[:, SORT] == BUSH]
        places, ripe = sources[:, [X, Y]].tobytes(), bushes[:, STOCK].astype(int).tobytes()
        spoils = self._places((column("health") == 0) & (column("rations") + column("sips") + column("meat") >= 1))
        sick = self._places((column("doom") > 0) & (column("doom") <= SICK_FOR))
        return [
            self.keep("sources", places, lambda: [*self._springs(sources), *self._bushes(bushes)]),
            self.keep("berries", (places, ripe), lambda: [self._berries(bushes)]),
            *self._ripples(sources, table.tick),
            Circle(spoils, 0.7, NOTICE, 0.22, blur=0.6),
            Circle(sick, 0.95 + 0.1 * np.sin(table.tick / 6), _PLAGUE, 0.7, blur=0.7),
        ]

    def above(self) -> Sequence[Line]:
        if self.viewer.camera.scale < DOTS_BELOW:
            return ()
        column, batches = self.world.table.array, []
        for need, side, colour in (("thirst", 0.52, _WATER), ("hunger", -0.52, _FOOD)):
            at = self._places((column(need) > _URGENT) & (column("health") > 0)) + np.array([side, 0.5])
            batches += [Circle(at, 0.13, NIGHT), Circle(at, 0.095, colour)]
        return batches

    def panels(self) -> Iterator[Panel]:
        column = self.world.table.array
        teams, counts = np.unique(column("team")[column("doom") > 0], return_counts=True)
        for team, count in zip(teams[:3].tolist(), counts.tolist(), strict=False):
            title, remark = f"Epidemic: {team_name(self.world, team)}", f"{count:,} infected"
            yield Panel(
                title, remark=remark, side="bottom", swatch=team_colour(team, self.world), remark_colour=_PLAGUE
            )

    def inspect(self, me: Character) -> dict[str, object]:
        me = cast(Creature, me)
        lines: dict[str, object] = {"hunger": f"{me.hunger:.0%}", "thirst": f"{me.thirst:.0%}", **self.carried(me)}
        stage = "sick" if me.is_sick else "adult" if me.is_adult else "young"
        return lines | {"lived": f"{me.lived:.0f} s", "is": stage if me.is_alive else "dead"}

    def gauges(self, me: Character) -> Sequence[Gauge]:
        me, lifespan = cast(Creature, me), me.stats["lifespan"]
        gauges = [Gauge("Hunger", me.hunger, _FOOD), Gauge("Thirst", me.thirst, _WATER, dizzies=True)]
        gauges += [Gauge("Age", me.lived / lifespan, FAINT)] if lifespan > 0 else []
        return [*gauges, Gauge("Sick", 1.0, _PLAGUE, dizzies=True)] if me.is_sick else gauges

    def carried(self, me: Character) -> dict[str, int]:
        me = cast(Creature, me)
        return {"food": me.food, "water": me.water}

    def _places(self, chosen: Array) -> Array:
        return self.viewer.places_of(np.flatnonzero(chosen & (self.world.table.array("present") != 0)))

    def _springs(self, sources: Array) -> Iterator[Line]:
        for sort, (deep, bright) in _POOLS.items():
            at = sources[sources[:, SORT] == sort][:, [X, Y]]
            lobes, stones = _around(at, 3, 0.24), _around(at, 5, 0.98, 0.4)
            yield Circle(lobes, 0.86, _BANK, 0.9, blur=0.15)
            yield Circle(lobes, 0.66, deep)
            yield Circle(at, 0.7, bright, 0.35, blur=1)
            yield Circle(stones, 0.13, NIGHT, 0.5)
            yield Circle(stones + 0.02, 0.11, (150, 146, 136))

    def _ripples(self, sources: Array, tick: int) -> Iterator[Line]:
        for sort, (_, bright) in _POOLS.items():
            if len(at := sources[sources[:, SORT] == sort][:, [X, Y]]):
                for ripple in (tick / 140 % 1, (tick / 140 + 0.5) % 1):
                    yield Circle(at, 0.08 + 0.62 * ripple, bright, 0.7 * (1 - ripple), rim=0.04)

    def _bushes(self, bushes: Array) -> Iterator[Line]:
        at = bushes[:, [X, Y]]
        yield Circle(at - 0.08, 0.85, NIGHT, 0.45, blur=0.5)
        for lift, radius, colour in _LEAVES:
            lobes = _around(at, 3, 0.26) + lift * np.array([0.5, 1])
            yield Circle(lobes, radius, colour)

    def _berries(self, bushes: Array) -> Line:
        is_ripe = (np.arange(1, BERRIES + 1) <= bushes[:, [STOCK]]).ravel()
        return Circle(_around(bushes[:, [X, Y]], BERRIES, 0.36, 0.5)[is_ripe], 0.085, _BERRY)
