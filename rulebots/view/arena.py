"""The floor and its wall."""

from arcade import ArcadeContext

from rulebots.view.camera import WITH_WALL, Camera
from rulebots.view.controls import Controls
from rulebots.view.layer import load_program
from rulebots.view.palette import NIGHT
from rulebots.view.picture import Picture


class ArenaLayer:
    """The bottom layer. It is painted again only when the camera moves."""

    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "arena")
        self._program["night"] = [part / 255 for part in NIGHT]
        self._picture = Picture(ctx)
        self._painted: tuple[float, ...] = ()

    def draw(self, controls: Controls) -> None:
        camera = controls.camera
        if self._painted != camera.extent or not self._picture.fits:
            self._paint(camera)
        self._ctx.active_framebuffer.clear(color=NIGHT)
        self._picture.draw()

    def _paint(self, camera: Camera) -> None:
        self._painted = x, y, half_width, half_height = camera.extent
        self._program["view"] = camera.extent
        self._program["edge"] = camera.arena / 2
        self._program["pixel"] = 2 * half_width / self._ctx.active_framebuffer.width
        end = camera.arena / 2 * WITH_WALL
        area = (-end - x) / half_width, (-end - y) / half_height, (end - x) / half_width, (end - y) / half_height
        with self._picture.painting([area]):
            self._picture.areas.render(self._program)
