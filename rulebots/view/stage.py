"""Everything that is drawn, for the window and for recordings alike."""

from collections.abc import Callable, Iterable, Sequence

from arcade import ArcadeContext

from rulebots.engine.columns import Array
from rulebots.view.arena import ArenaLayer
from rulebots.view.condition import ConditionLayer
from rulebots.view.controls import Controls
from rulebots.view.fighters import FighterLayer
from rulebots.view.healing import HealingLayer
from rulebots.view.hud import Hud
from rulebots.view.layer import Layer
from rulebots.view.marks import Panel
from rulebots.view.places import PlacesDecal
from rulebots.view.projectiles import ProjectileLayer
from rulebots.view.selection import SelectionLayer
from rulebots.view.sight import SightLayer
from rulebots.view.strokes import Pen
from rulebots.view.systems import SystemView
from rulebots.view.terrain import TerrainDecal


class _SystemsLayer:
    def __init__(self, pen: Pen, strokes_of: Callable[[SystemView], Sequence[Array]]) -> None:
        self._pen, self._strokes_of = pen, strokes_of

    def draw(self, controls: Controls) -> None:
        self._pen.draw(controls.camera, [batch for system in controls.systems for batch in self._strokes_of(system)])


class _OwnLayers:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._made: dict[SystemView, Layer | None] = {}

    def draw(self, controls: Controls) -> None:
        self._made = {
            view: self._made[view] if view in self._made else view.layer(self._ctx) for view in controls.systems
        }
        for layer in filter(None, self._made.values()):
            layer.draw(controls)


class Stage:
    def __init__(self, ctx: ArcadeContext, panels: Iterable[Panel]) -> None:
        pen = Pen(ctx)
        self.layers: list[Layer] = [
            ArenaLayer(ctx, [TerrainDecal(ctx), PlacesDecal(pen)]),
            _OwnLayers(ctx),
            SightLayer(ctx, pen),
            _SystemsLayer(pen, lambda system: system.below()),
            FighterLayer(ctx),
            _SystemsLayer(pen, lambda system: system.above()),
            ConditionLayer(pen),
            HealingLayer(pen),
            ProjectileLayer(pen),
            SelectionLayer(pen),
        ]
        self.hud = Hud(ctx, panels)

    def draw(self, controls: Controls, refresh: bool) -> None:
        """Without `refresh`, the panels are shown as they were."""
        for layer in self.layers:
            layer.draw(controls)
        if refresh:
            self.hud.refresh(controls)
        self.hud.draw()
