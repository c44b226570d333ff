"""Every fighter in one draw call."""

from array import array

from arcade import ArcadeContext
from arcade.gl import BufferDescription
from pyglet.gl import GL_PROGRAM_POINT_SIZE

from rulebots.view.battle import Battle
from rulebots.view.camera import Camera
from rulebots.view.figures import visible
from rulebots.view.layer import load_program
from rulebots.view.palette import NEUTRAL, TEAM_COLOURS

# Pixels per unit below which the detail would be lost, and not worth its time.
SKETCHES_BELOW = 13.0
DOTS_BELOW = 5.0


class FighterLayer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._portrait = load_program(ctx, "fighter", shared="figure.glsl", SKETCH=False)
        self._sketch = load_program(ctx, "fighter", shared="figure.glsl", SKETCH=True)
        self._dot = load_program(ctx, "dot", shared="figure.glsl")
        for program in (self._portrait, self._sketch, self._dot):
            program["colours"] = [part / 255 for colour in (NEUTRAL, *TEAM_COLOURS) for part in colour]
        self._buffer = ctx.buffer(reserve=48, usage="stream")
        corners = ctx.buffer(data=array("f", [0, 0, 1, 0, 0, 1, 1, 1]))
        layout = (self._buffer, "4f 4f 4f", ["in_place", "in_looks", "in_state"])
        self._quads = ctx.geometry(
            [BufferDescription(corners, "2f", ["in_corner"]), BufferDescription(*layout, instanced=True)],
            mode=ctx.TRIANGLE_STRIP,
        )
        self._points = ctx.geometry([BufferDescription(*layout)], mode=ctx.POINTS)

    def draw(self, battle: Battle, camera: Camera) -> None:
        figures = visible(battle.world, battle.fallen, camera)
        if not len(figures):
            return
        self._buffer.orphan(figures.nbytes)
        self._buffer.write(figures.data)
        scale = camera.scale
        program = self._dot if scale < DOTS_BELOW else self._sketch if scale < SKETCHES_BELOW else self._portrait
        program["view"] = camera.extent
        program["pixel"] = 2 * camera.extent[2] / self._ctx.active_framebuffer.width  # the framebuffer's, for HiDPI
        self._ctx.blend_func = self._ctx.ONE, self._ctx.ONE_MINUS_SRC_ALPHA
        with self._ctx.enabled_only(self._ctx.BLEND, GL_PROGRAM_POINT_SIZE):
            if program is self._dot:
                self._points.render(program, vertices=len(figures))
            else:
                self._quads.render(program, vertices=4, instances=len(figures))
        self._ctx.blend_func = self._ctx.BLEND_DEFAULT
