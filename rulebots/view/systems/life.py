"""Springs, bushes, needs and epidemics."""

from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from rulebots.combat.character import Character
from rulebots.engine.columns import Array
from rulebots.frame.palette import FAINT, NIGHT, NOTICE, VENOM, Colour, team_colour
from rulebots.life.columns import BERRIES, BUSH, SICK_FOR, SORT, SPRING, STOCK, TAINTED, X, Y
from rulebots.life.creature import Creature
from rulebots.life.system import Life
from rulebots.view.fighters import DOTS_BELOW
from rulebots.view.marks import Box, Mark, Text
from rulebots.view.scoreboard import team_name
from rulebots.view.strokes import strokes
from rulebots.view.systems import Gauge, SystemView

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


class View(SystemView):
    @property
    def _life(self) -> Life:
        life: Life = self.controls.battle.world.systems["life"]
        return life

    def below(self) -> Sequence[Array]:
        sources, table = self._life.sources, self.controls.battle.world.table
        column = table.array
        batches = [*self._springs(sources, table.tick), *self._bushes(sources[sources[:, SORT] == BUSH])]
        spoils = self._places((column("health") == 0) & (column("rations") + column("sips") + column("meat") >= 1))
        sick = self._places((column("doom") > 0) & (column("doom") <= SICK_FOR))
        return [
            *batches,
            strokes(spoils, spoils, 0.7, NOTICE, 0.22, blur=0.6),
            strokes(sick, sick, 0.95 + 0.1 * np.sin(table.tick / 6), _PLAGUE, 0.7, blur=0.7),
        ]

    def above(self) -> Sequence[Array]:
        if self.controls.camera.scale < DOTS_BELOW:
            return ()
        column, batches = self.controls.battle.world.table.array, []
        for need, side, colour in (("thirst", 0.52, _WATER), ("hunger", -0.52, _FOOD)):
            at = self._places((column(need) > _URGENT) & (column("health") > 0)) + np.array([side, 0.5])
            batches += [strokes(at, at, 0.13, NIGHT), strokes(at, at, 0.095, colour)]
        return batches

    def panel(self) -> Iterator[Mark]:
        world, camera = self.controls.battle.world, self.controls.camera
        teams, counts = np.unique(world.table.array("team")[world.table.array("doom") > 0], return_counts=True)
        for row, (team, count) in enumerate(zip(teams[:3].tolist(), counts.tolist(), strict=False)):
            left, top = camera.width // 2 - 150, camera.height - 78 - 34 * row
            yield Box(left, top, 300, 30, radius=14)
            yield Box(left + 14, top + 10, 10, 10, team_colour(team), 5, 1)
            yield Text(f"Epidemic: {team_name(world, team)}", left + 32, top + 15, _PLAGUE, 10, bold=True, room=170)
            yield Text(f"{count:,} infected", left + 286, top + 15, FAINT, 10, "right")

    def lines(self, me: Character) -> dict[str, object]:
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
        column = self.controls.battle.world.table.array
        rows = np.flatnonzero(chosen & (column("present") != 0))
        return np.column_stack([column("x")[rows], column("y")[rows]])

    def _springs(self, sources: Array, tick: int) -> Iterator[Array]:
        for sort, (deep, bright) in _POOLS.items():
            at = sources[sources[:, SORT] == sort][:, [X, Y]]
            lobes, stones = _around(at, 3, 0.24), _around(at, 5, 0.98, 0.4)
            yield strokes(lobes, lobes, 0.86, _BANK, 0.9, blur=0.15)
            yield strokes(lobes, lobes, 0.66, deep)
            yield strokes(at, at, 0.7, bright, 0.35, blur=1)
            for ripple in (tick / 140 % 1, (tick / 140 + 0.5) % 1):
                yield strokes(at, at, 0.08 + 0.62 * ripple, bright, 0.7 * (1 - ripple), rim=0.04)
            yield strokes(stones, stones, 0.13, NIGHT, 0.5)
            yield strokes(stones + 0.02, stones + 0.02, 0.11, (150, 146, 136))

    def _bushes(self, bushes: Array) -> Iterator[Array]:
        at = bushes[:, [X, Y]]
        yield strokes(at - 0.08, at - 0.08, 0.85, NIGHT, 0.45, blur=0.5)
        for lift, radius, colour in _LEAVES:
            lobes = _around(at, 3, 0.26) + lift * np.array([0.5, 1])
            yield strokes(lobes, lobes, radius, colour)
        ripe = _around(at, BERRIES, 0.36, 0.5)[(np.arange(1, BERRIES + 1) <= bushes[:, [STOCK]]).ravel()]
        yield strokes(ripe, ripe, 0.085, _BERRY)
