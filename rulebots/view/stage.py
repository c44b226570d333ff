"""Everything that is drawn, for the window and for recordings alike."""

from collections.abc import Iterable

from arcade import ArcadeContext

from rulebots.core.errors import InputError
from rulebots.view.controls import Controls
from rulebots.view.drawing.frames import FramePen
from rulebots.view.drawing.hud import Hud
from rulebots.view.panels.layout import Card


class Stage:
    def __init__(self, ctx: ArcadeContext, panels: Iterable[Card]) -> None:
        self.panels = list(panels)
        self._pen, self._hud = FramePen(ctx), Hud(ctx)

    def draw(self, controls: Controls, refresh: bool) -> None:
        """Without `refresh`, the panels are shown as they were."""
        try:
            self._pen.draw(controls.painter.frame(), controls.camera, controls.by_rule)
        except InputError as error:  # a picture does not load
            controls.fail(error)
        if refresh:
            panels = [list(panel(controls)) for panel in self.panels]
            controls.shown = [widget for widgets in panels for widget in widgets]
            self._hud.refresh(panels, controls.camera)
        self._hud.draw()
