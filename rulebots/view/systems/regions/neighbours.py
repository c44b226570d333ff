"""Who and what is in the other regions in view."""

from collections.abc import Sequence
from functools import lru_cache

from arcade import ArcadeContext

from rulebots.view.condition import ConditionLayer
from rulebots.view.controls import Controls
from rulebots.view.fighters import FighterLayer
from rulebots.view.layer import Layer
from rulebots.view.projectiles import ProjectileLayer
from rulebots.view.strokes import Pen
from rulebots.view.systems import SystemView
from rulebots.view.systems.regions.lookout import Lookout

_KEPT = 64  # regions' layers


class Neighbours:
    def __init__(self, ctx: ArcadeContext, lookout: Lookout, views: Sequence[SystemView]) -> None:
        self._lookout, self._views, self._pen = lookout, views, Pen(ctx)
        self._fighters = FighterLayer(ctx)
        self._above: list[Layer] = [ConditionLayer(self._pen), ProjectileLayer(self._pen)]
        self._own = lru_cache(_KEPT)(lambda region: [view.layer(ctx) for view in views])

    def draw(self, controls: Controls) -> None:
        for tile in self._lookout.tiles():
            if tile.right or tile.up:
                with self._lookout.visiting(tile):
                    self._draw_focus(controls, self._own(tile.region))

    def _draw_focus(self, controls: Controls, own: list[Layer | None]) -> None:
        for layer in filter(None, own):
            layer.draw(controls)
        self._pen.draw(controls.camera, [batch for view in self._views for batch in view.below()])
        self._fighters.draw(controls)
        self._pen.draw(controls.camera, [batch for view in self._views for batch in view.above()])
        for layer in self._above:
            layer.draw(controls)
