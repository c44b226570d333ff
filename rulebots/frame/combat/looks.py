"""Combat's own looks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from rulebots.frame.combat.effects import effects
from rulebots.frame.combat.fallen import Fallen
from rulebots.frame.combat.healing import Healed, crosses
from rulebots.frame.combat.map_tiles import Patch, patches, view_of
from rulebots.frame.combat.places import flags
from rulebots.frame.combat.selection import ring, sight
from rulebots.frame.combat.shots import shots
from rulebots.frame.fighters import DOTS_BELOW, Fighters
from rulebots.frame.frame import Layer
from rulebots.frame.looks import Looks
from rulebots.frame.shapes import Floor, Ground, Picture, Shape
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

        return self.keep("arena", (floor, self._terrain_version), draw)

    def map_tiles(self) -> tuple[list[Layer], dict[str, Picture]]:
        """With the pictures that they name."""
        if (art := self.world.art.map()) is None:
            return [], {}
        view, layers = view_of(art, self.world, self.viewer.camera), []
        for roofs in filter(art.has, (False, True)):
            draw = partial(patches, art, self.world, view, roofs)
            layer = self.keep("roofs" if roofs else "map", (art, view, self._terrain_version), draw)
            layers.append(layer._replace(depth="above") if roofs else layer)
        return layers, {it.name: it.picture for layer in layers for it in layer.shapes if isinstance(it, Patch)}

    @property
    def _terrain_version(self) -> int:
        return self.world.table.terrain_version if "terrain" in self.world.table.awake else 0

    def ground(self) -> Iterator[Layer]:
        if self.world.table.places:
            places, pixel = dict(self.world.places), self.viewer.pixel
            yield self.keep("places", (places, pixel), lambda: flags(places, pixel))

    def below(self) -> Iterator[Shape]:
        if "senses" in self.world.table.awake and (me := self.viewer.selected) is not None and me.is_alive:
            yield from sight(self.viewer, me)

    def above(self) -> Iterator[Shape]:
        table = self.world.table
        if self.viewer.camera.scale >= DOTS_BELOW:
            if "condition" in table.awake:
                yield from effects(self.viewer)
            if self._fallen_in is table and table.ticks_a_second > 1:  # rounds are no measure of time
                rows, ages = self._healed[table].look(table)
                yield from crosses(self.viewer.places_of(rows), ages) if len(rows) else ()
        if "projectiles" in table.awake and self.viewer.draws_shots:
            yield from shots(table, self.world.art.team_colours, self.viewer.behind)
        if (me := self.viewer.selected) is not None:
            yield from ring(self.viewer, me)

    def fallen(self) -> Fighters | None:
        return self._fallen.at(self.world.table.tick) if self._fallen_in is self.world.table else None

    def ticked(self) -> None:
        if self._fallen_in is not self.world.table:
            self._fallen, self._fallen_in = Fallen(), self.world.table
        self._fallen.observe(self.world.table)

    def jumped(self) -> None:
        self._fallen_in = None
        self.ticked()
