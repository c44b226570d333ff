"""Pieces on the floor, gear on the fighters, and what the selected one carries and lacks."""

import colorsys
import zlib
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np

from rulebots.combat.character import Character
from rulebots.crafting.columns import DROPPED, ITEM, REGROW, WORN, X, Y
from rulebots.crafting.crafter import Crafter
from rulebots.crafting.inventory import Pieces
from rulebots.crafting.workshop import Workshop
from rulebots.frame import Circle, Legend, Line, Looks, Panel, Viewer
from rulebots.frame.fighters import DOTS_BELOW
from rulebots.frame.palette import ACCENT, NIGHT, NOTICE, Colour

_MATERIALS: dict[str, Colour] = {
    "stone": (140, 146, 152),
    "leather": (196, 112, 72),
    "bone": (240, 232, 205),
    "metal": (150, 215, 235),
    "fiber": (130, 200, 90),
    "wood": (190, 152, 84),
}
# In a fighter's own frame, forwards and to the left: a stroke's two ends, its radius, and its rim if it is hollow.
_SHAPES = {
    "body": [((-0.17, -0.15), (-0.17, 0.15), 0.11, 0.0)],
    "head": [((0.02, 0.0), (0.02, 0.0), 0.15, 0.06)],
    "arm": [((0.27, 0.1), (0.17, 0.33), 0.16, 0.0)],
    "hand": [((0.15, -0.28), (0.62, -0.36), 0.04, 0.0), ((0.58, -0.353), (0.68, -0.37), 0.11, 0.0)],
}
_MOST_NAMES = 9


def _colour(material: str) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(zlib.crc32(material.encode()) % 360 / 360, 0.5, 230)
    return _MATERIALS.get(material, (round(red), round(green), round(blue)))


class CraftingLooks(Looks):
    system: Workshop

    def __init__(self, viewer: Viewer, name: str) -> None:
        super().__init__(viewer, name)
        self._items = list(self.system.book.items.values())
        self._colours = np.array([_colour(item.material or item.name) for item in self._items]).reshape(-1, 3)
        self._is_long = np.array([not item.stacks for item in self._items], bool)

    def below(self) -> Sequence[Line]:
        piles, pixel = self.system.floor.lying(), self.viewer.pixel
        items, at = piles[:, ITEM].astype(int), piles[:, [X, Y]]
        angle = 37 * at.sum(axis=1)  # any will do that stays the same
        half = np.column_stack([np.cos(angle), np.sin(angle)]) * np.where(self._is_long[items], 0.2, 0.03)[:, None]
        radius = np.maximum(np.where(self._is_long[items], 0.05, 0.11), pixel)
        loot = at[piles[:, REGROW] == DROPPED]
        return [
            Circle(loot, 0.26, NOTICE, 0.16),
            Line(at - half, at + half, radius, self._colours[items], 0.8),
            *self._errand(pixel),
        ]

    def above(self) -> Sequence[Line]:
        return [] if self.viewer.camera.scale < DOTS_BELOW else [*self._gear(), *self._progress()]

    def panels(self) -> Iterator[Panel]:
        """What the colours on the floor mean."""
        lying = [self._items[int(number)] for number in np.unique(self.system.floor.rows[:, ITEM])]
        names = list(dict.fromkeys(item.material or item.name for item in lying))[:_MOST_NAMES]
        if names:
            yield Panel(rows=[Legend({name: _colour(name) for name in names}, columns=3)])

    def inspect(self, me: Character) -> dict[str, object]:
        inventory, plan = self.system.inventory(me), self.system.plan(me)
        lines: dict[str, object] = {"target": plan.target or "none"}
        if plan.unreachable:
            lines["unreachable"] = plan.unreachable
        if plan.ready:
            lines["can craft"] = plan.ready[0].recipe.makes
        lines |= _counted("lacks", plan.gather)
        if inventory.slots:
            lines["slots in use"] = f"{inventory.used} of {inventory.slots}"
        worn = {name: 1 for name in inventory if cast(Crafter, me).wears(name)}
        packed = {name: count - worn.get(name, 0) for name, count in inventory.items()}
        return lines | {f"wears {name}": self.system.settings.gear[name].on for name in worn} | _counted("has", packed)

    def carried(self, me: Character) -> dict[str, int]:
        return dict(self.system.inventory(me).items())

    def _errand(self, pixel: float) -> Iterator[Line]:
        if (me := cast(Crafter | None, self.viewer.selected)) and (place := me.nearest_resource()):
            yield Circle(place, 0.3, ACCENT, rim=1.5 * pixel)

    def _gear(self) -> Iterator[Line]:
        column = self.world.table.array
        for spot, shapes in _SHAPES.items():
            for name in (name for name, gear in self.system.settings.gear.items() if gear.on == spot):
                rows = np.flatnonzero((column(f"stance.{name}") & WORN) * column("present"))
                at = self.viewer.places_of(rows) @ (1, 1j)
                facing = np.exp(1j * np.arctan2(column("face_y")[rows], column("face_x")[rows]))
                if spot == "hand":  # it swings with each blow
                    since = self.world.table.tick - column("struck_at")[rows]
                    facing *= np.exp(1j * np.sin(np.pi * np.clip(since / 12, 0, 1)))
                colour = _colour(self.system.book.items[name].material or name)
                for outline, paint in ((0.025, NIGHT), (0.0, colour)):
                    for *ends, radius, rim in shapes:
                        start, end = ((at + facing * complex(*end)).view(float).reshape(-1, 2) for end in ends)
                        yield Line(start, end, radius + outline, paint, rim=rim)

    def _progress(self) -> Iterator[Line]:
        column = self.world.table.array
        rows = np.flatnonzero(column("progress") * column("present"))
        left = np.add(self.viewer.places_of(rows), (-0.3, 0.66))
        yield Line(left, np.add(left, (0.6, 0)), 0.06, NIGHT)
        yield Line(left, left + np.outer(column("progress")[rows] / self.system.craft_ticks, (0.6, 0)), 0.04, NOTICE)


def _counted(verb: str, pieces: Pieces) -> dict[str, object]:
    return {f"{verb} {name}": count for name, count in pieces.items() if count}
