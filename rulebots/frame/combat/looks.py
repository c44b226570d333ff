"""Combat's own looks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from rulebots.frame.combat.effects import effects
from rulebots.frame.combat.fallen import Fallen
from rulebots.frame.combat.healing import Healed, crosses
from rulebots.frame.combat.places import flags
from rulebots.frame.combat.selection import ring, sight
from rulebots.frame.combat.shots import shots
from rulebots.frame.fighters import DOTS_BELOW, Fighters
from rulebots.frame.frame import Layer
from rulebots.frame.looks import Looks
from rulebots.frame.shapes import Floor, Ground, Shape
from rulebots.frame.viewer import Viewer


class CombatLooks(Looks):
    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name)
        self._fallen = Fallen()
        self._fallen_in: Any = None  # the table that was in focus on the last tick
        self._healed: defaultdict[object, Healed] = defaultdict(Healed)

    def arena(self, floor: Floor) -> Layer:
        world = self.world

        def draw() -> list[Ground]:
            cells = world.terrain.ground
            return [Ground(floor, world.width, world.height, None if cells is None else cells.copy())]

        key = floor, "terrain" in world.table.awake and world.table.terrain_version
        return self.keep("arena", key, draw)

    def ground(self) -> Iterator[Layer]:
        if self.world.table.places:
            places, pixel = dict(self.world.places), self.viewer.pixel
            yield self.keep("places", (places, pixel), lambda: flags(places, pixel))

    def below(self) -> Iterator[Shape]:
        if "senses" in self.world.table.awake and (me := self.viewer.selected) is not None and me.is_alive:
            yield from sight(self.world, me, self.viewer.pixel)

    def above(self) -> Iterator[Shape]:
        table = self.world.table
        if self.viewer.camera.scale >= DOTS_BELOW:
            if "condition" in table.awake:
                yield from effects(self.world)
            if self._fallen_in is table and table.ticks_a_second > 1:  # rounds are no measure of time
                yield from crosses(table, *self._healed[table].look(table))
        if "projectiles" in table.awake:
            yield from shots(table, self.world.art.team_colours)
        if (me := self.viewer.selected) is not None:
            yield from ring(me, self.viewer.pixel)

    def fallen(self) -> Fighters | None:
        return self._fallen.at(self.world.table.tick) if self._fallen_in is self.world.table else None

    def ticked(self) -> None:
        if self._fallen_in is not self.world.table:
            self._fallen, self._fallen_in = Fallen(), self.world.table
        self._fallen.observe(self.world.table)

    def jumped(self) -> None:
        self._fallen_in = None
        self.ticked()
