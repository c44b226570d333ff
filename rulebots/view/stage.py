"""Everything that is drawn, for the window and for recordings alike."""

from collections.abc import Iterable

from arcade import ArcadeContext

from rulebots.view.arena import ArenaLayer
from rulebots.view.controls import Controls
from rulebots.view.fighters import FighterLayer
from rulebots.view.hud import Hud
from rulebots.view.layer import Layer
from rulebots.view.marks import Panel
from rulebots.view.selection import SelectionLayer
from rulebots.view.strokes import Pen


class Stage:
    def __init__(self, ctx: ArcadeContext, panels: Iterable[Panel]) -> None:
        pen = Pen(ctx)
        self.layers: list[Layer] = [ArenaLayer(ctx), FighterLayer(ctx), SelectionLayer(pen)]
        self.hud = Hud(ctx, panels)

    def draw(self, controls: Controls, refresh: bool) -> None:
        """Without `refresh`, the panels are shown as they were."""
        for layer in self.layers:
            layer.draw(controls)
        if refresh:
            self.hud.refresh(controls)
        self.hud.draw()
