"""The floor and its wall."""

from collections.abc import Sequence

from arcade import ArcadeContext

from rulebots.frame.camera import WITH_WALL
from rulebots.frame.palette import NIGHT
from rulebots.view.controls import Controls
from rulebots.view.layer import Decal, load_program
from rulebots.view.picture import Picture
from rulebots.view.systems import SystemView


class ArenaLayer:
    """The bottom layer. It is painted again only when the camera moves or a decal changes."""

    def __init__(self, ctx: ArcadeContext, decals: Sequence[Decal]) -> None:
        self._ctx, self._decals = ctx, decals
        self._program = load_program(ctx, "arena", paints="stone.glsl")
        self._program["night"] = [part / 255 for part in NIGHT]
        self._picture = Picture(ctx)
        self._painted: list[object] = []
        self._views: list[SystemView] = []
        self._floor: Decal | None = None

    def draw(self, controls: Controls) -> None:
        if self._views is not controls.systems:
            self._views = controls.systems
            self._floor = next(filter(None, (view.floor(self._ctx, self._decals) for view in self._views)), None)
        decals = [self._floor] if self._floor else self._decals
        state = [controls.camera.extent, *(decal.state(controls) for decal in decals)]
        if self._painted != state or not self._picture.fits:
            self._painted = state
            self._paint(controls)
        self._ctx.active_framebuffer.clear(color=NIGHT)
        self._picture.draw()

    def _paint(self, controls: Controls) -> None:
        if self._floor:
            with self._picture.painting([(-1, -1, 1, 1)]):
                self._floor.draw(controls)
            return
        camera = controls.camera
        x, y, half_width, half_height = camera.extent
        self._program["view"] = camera.extent
        self._program["edge"] = camera.arena / 2
        self._program["pixel"] = 2 * half_width / self._ctx.active_framebuffer.width
        end = camera.arena / 2 * WITH_WALL
        area = (-end - x) / half_width, (-end - y) / half_height, (end - x) / half_width, (end - y) / half_height
        with self._picture.painting([area]):
            self._picture.areas.render(self._program)
            for decal in self._decals:
                decal.draw(controls)
