"""Every fighter in one draw call."""

from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program
from pyglet.gl import GL_PROGRAM_POINT_SIZE

from rulebots.frame import Frame
from rulebots.frame.camera import Camera
from rulebots.frame.fighters import DOTS_BELOW
from rulebots.frame.palette import NEUTRAL, RULE_COLOURS
from rulebots.view.drawing.figures import visible
from rulebots.view.drawing.programs import aimed, load_program, unit_square, upload

SKETCHES_BELOW = 13.0  # pixels a unit, below which the detail would be lost, and not worth its time


class FighterPen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._programs: dict[tuple[str, bool, bool], Program] = {}
        self._buffer = ctx.buffer(reserve=60, usage="stream")
        layout = (self._buffer, "4f 4f 4f 3f", ["in_place", "in_looks", "in_state", "in_extra"])
        rows = BufferDescription(*layout, instanced=True)
        self._quads = ctx.geometry([unit_square(ctx), rows], mode=ctx.TRIANGLE_STRIP)
        self._points = ctx.geometry([BufferDescription(*layout)], mode=ctx.POINTS)

    def draw(self, frame: Frame, camera: Camera, by_rule: bool = False) -> None:
        if not len(figures := visible(frame, camera, by_rule)):
            return
        upload(self._buffer, figures)
        scale = camera.scale
        program = self._program("dot" if scale < DOTS_BELOW else "fighter", scale < SKETCHES_BELOW, any(frame.shapes))
        program["colours"] = [part / 255 for colour in (NEUTRAL, *frame.team_colours, *RULE_COLOURS) for part in colour]
        with aimed(program, camera, GL_PROGRAM_POINT_SIZE):
            if scale < DOTS_BELOW:
                self._points.render(program, vertices=len(figures))
            else:
                self._quads.render(program, vertices=4, instances=len(figures))

    def _program(self, name: str, sketch: bool, stock: bool) -> Program:
        """Without a GPU every branch costs, so a world with no stock kinds gets a shader without their shapes."""
        if (key := (name, sketch, stock)) not in self._programs:
            paints = "kits.glsl" if name == "fighter" else None
            self._programs[key] = load_program(self._ctx, name, "figure.glsl", paints, SKETCH=sketch, STOCK=stock)
        return self._programs[key]
