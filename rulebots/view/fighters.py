"""Every fighter in one draw call."""

from arcade import ArcadeContext
from arcade.gl import BufferDescription
from pyglet.gl import GL_PROGRAM_POINT_SIZE

from rulebots.view.controls import Controls
from rulebots.view.figures import visible
from rulebots.view.layer import aimed, load_program, unit_square
from rulebots.view.palette import NEUTRAL, RULE_COLOURS, TEAM_COLOURS

# Pixels per unit below which the detail would be lost, and not worth its time.
SKETCHES_BELOW = 13.0
DOTS_BELOW = 5.0


class FighterLayer:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._portrait = load_program(ctx, "fighter", shared="figure.glsl", SKETCH=False)
        self._sketch = load_program(ctx, "fighter", shared="figure.glsl", SKETCH=True)
        self._dot = load_program(ctx, "dot", shared="figure.glsl")
        for program in (self._portrait, self._sketch, self._dot):
            program["colours"] = [part / 255 for colour in (NEUTRAL, *TEAM_COLOURS, *RULE_COLOURS) for part in colour]
        self._buffer = ctx.buffer(reserve=64, usage="stream")
        layout = (self._buffer, "4f 4f 4f 4f", ["in_place", "in_looks", "in_state", "in_extra"])
        rows = BufferDescription(*layout, instanced=True)
        self._quads = ctx.geometry([unit_square(ctx), rows], mode=ctx.TRIANGLE_STRIP)
        self._points = ctx.geometry([BufferDescription(*layout)], mode=ctx.POINTS)

    def draw(self, controls: Controls) -> None:
        battle, camera = controls.battle, controls.camera
        figures = visible(battle.world, battle.fallen, camera, battle.bench.history if controls.by_rule else None)
        if not len(figures):
            return
        self._buffer.orphan(figures.nbytes)
        self._buffer.write(figures.data)
        scale = camera.scale
        program = self._dot if scale < DOTS_BELOW else self._sketch if scale < SKETCHES_BELOW else self._portrait
        with aimed(program, camera, GL_PROGRAM_POINT_SIZE):
            if program is self._dot:
                self._points.render(program, vertices=len(figures))
            else:
                self._quads.render(program, vertices=4, instances=len(figures))
