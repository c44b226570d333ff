"""How an open world joins the window."""

from collections.abc import Iterable, Sequence

from arcade import ArcadeContext

from rulebots.view.controls import Controls
from rulebots.view.keys import Binding
from rulebots.view.layer import Decal, Layer
from rulebots.view.marks import Mark
from rulebots.view.systems import SystemView
from rulebots.view.systems.regions.atlas import Atlas
from rulebots.view.systems.regions.land import Land
from rulebots.view.systems.regions.lookout import Lookout
from rulebots.view.systems.regions.neighbours import Neighbours


class View(SystemView):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self.lookout = controls.battle.lookout = Lookout(controls, controls.battle.world.systems["regions"])
        self.map_open = False
        self.bindings = [Binding("M", "World map", {"M": 0}, lambda *_: self._toggle_map())]
        self._atlas = Atlas(controls, self.lookout)

    def floor(self, ctx: ArcadeContext, decals: Sequence[Decal]) -> Decal:
        return Land(ctx, self.lookout, decals)

    def layer(self, ctx: ArcadeContext) -> Layer:
        systems = self.controls.systems
        return Neighbours(ctx, self.lookout, systems[: systems.index(self)])  # the regions' own come first

    def panel(self) -> Iterable[Mark]:
        return self._atlas.marks() if self.map_open else ()

    def click(self, x: float, y: float) -> bool:
        """One in another region does there what it would do here."""
        tile, controls = self.lookout.tile_at(x, y), self.controls
        if not (tile.right or tile.up):
            return False
        pixel = controls.camera.to_pixels(x, y)
        controls.battle.bench.selected = None
        self.lookout.enter(tile)
        controls.click(*pixel)
        self.lookout.look()
        return True

    def _toggle_map(self) -> None:
        self.map_open = not self.map_open
