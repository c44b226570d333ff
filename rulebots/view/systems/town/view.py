"""How a town joins the window."""

from collections.abc import Sequence

from arcade import ArcadeContext

from rulebots.engine.columns import Array
from rulebots.town import Town
from rulebots.view.controls import Controls
from rulebots.view.layer import Decal, Layer
from rulebots.view.systems import SystemView
from rulebots.view.systems.town.ground import Meadow, Paintbox, TownLayer
from rulebots.view.systems.town.tiles import tiles_of
from rulebots.view.systems.town.traffic import fires, walkers


class View(SystemView):
    def __init__(self, controls: Controls) -> None:
        super().__init__(controls)
        self._paintbox: Paintbox | None = None

    @property
    def town(self) -> Town:
        town: Town = self.controls.battle.world.systems["town"]
        return town

    def floor(self, ctx: ArcadeContext, decals: Sequence[Decal]) -> Decal | None:
        return None if "regions" in self.controls.battle.world.systems else Meadow(ctx, decals, lambda: False)

    def layer(self, ctx: ArcadeContext) -> Layer:
        self._paintbox = self._paintbox or Paintbox(ctx)
        return TownLayer(self._paintbox, lambda: tiles_of(self.town.table))

    def below(self) -> Sequence[Array]:
        return [*walkers(self.town.table, self.controls.camera)]

    def above(self) -> Sequence[Array]:
        return [*fires(self.town.table, self.controls.camera)]
