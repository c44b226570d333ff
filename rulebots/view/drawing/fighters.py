"""Every fighter in a few draw calls: as a dot, as a figure, or in its kind's own sprite."""

from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription, Program
from pyglet.gl import GL_PROGRAM_POINT_SIZE

from rulebots.frame import Fighters, Frame
from rulebots.frame.camera import Camera
from rulebots.frame.fighters import DOTS_BELOW
from rulebots.frame.palette import NEUTRAL, RULE_COLOURS
from rulebots.frame.sheet import SPRITES_FROM, Sheet
from rulebots.view.drawing.atlas import Atlas
from rulebots.view.drawing.figures import Field, Figures, figures_of, in_view, visible
from rulebots.view.drawing.programs import aimed, load_program, unit_square, upload
from rulebots.view.drawing.sprites import shrinkable

SKETCHES_BELOW = 13.0  # pixels a unit, below which the detail would be lost, and not worth its time
_PAINTS = {"fighter": ("bar.glsl", "kits.glsl"), "bar": ("bar.glsl",), "costume": ("crisp.glsl",), "dot": ()}


class FighterPen:
    def __init__(self, ctx: ArcadeContext) -> None:
        self._ctx = ctx
        self._programs: dict[tuple[str, bool, bool], Program] = {}
        self._buffer, self._cells = ctx.buffer(reserve=60, usage="stream"), ctx.buffer(reserve=32, usage="stream")
        layout = (self._buffer, "4f 4f 4f 3f", ["in_place", "in_looks", "in_state", "in_extra"])
        rows = BufferDescription(*layout, instanced=True)
        cells = BufferDescription(self._cells, "4f 4f", ["in_cell", "in_bounds"], instanced=True)
        self._quads = ctx.geometry([unit_square(ctx), rows, cells], mode=ctx.TRIANGLE_STRIP)
        self._points = ctx.geometry([BufferDescription(*layout)], mode=ctx.POINTS)
        self._set: dict[Program, object] = {}
        self._atlas: Atlas | None = None

    def draw(self, frame: Frame, camera: Camera, by_rule: bool = False) -> None:
        if camera.scale >= SPRITES_FROM and any(frame.sheets):
            self._draw_mixed(frame, camera, by_rule)
        else:
            self._paint(
                "dot" if camera.scale < DOTS_BELOW else "fighter", visible(frame, camera, by_rule), frame, camera
            )

    def _draw_mixed(self, frame: Frame, camera: Camera, by_rule: bool) -> None:
        """The living stand on the dead, and an upright sprite before those further up."""
        sheets, atlas = frame.sheets, self._atlas_of(frame.sheets)
        everyone = Fighters.joined([frame.fallen, frame.fighters]) if len(frame.fallen.id) else frame.fighters
        shown = in_view(frame, everyone, camera, max(max(it.width, it.height) for it in sheets if it))
        is_upright = any(not it.turns for it in sheets if it)
        has_sprite, alive = np.take([it is not None for it in sheets], everyone.kind), everyone.health > 0
        cells, heights = np.zeros(len(shown), int), [it.top + 0.1 if it else 0 for it in sheets]
        for kind, sheet in enumerate(sheets):
            if sheet and len(rows := np.flatnonzero(everyone.kind == kind)):
                wearers = everyone.only(rows) if len(rows) < len(cells) else everyone
                cells[rows] = atlas.first[sheet] + sheet.cells_of(wearers, frame.tick - frame.behind)
        for layer in (shown & ~alive, shown & alive):
            if len(rows := np.flatnonzero(layer & ~has_sprite)):
                self._paint("fighter", figures_of(frame, everyone, rows, by_rule), frame, camera)
            if len(rows := np.flatnonzero(layer & has_sprite)):
                rows = rows[np.argsort(-everyone.y[rows], kind="stable")] if is_upright else rows
                figures = figures_of(frame, everyone, rows, by_rule)
                figures[:, Field.STATURE] = np.take(heights, everyone.kind[rows])
                upload(self._cells, atlas.cells[cells[rows]])
                self._paints.use(0)
                self._dyes.use(1)
                self._paint("costume", figures, frame, camera, dyes=1, size=self._paints.size)
                wounded = (figures[:, Field.HEALTH] > 0) & (figures[:, Field.HEALTH] < 1)
                self._paint("bar", figures[wounded], frame, camera)

    def _atlas_of(self, sheets: tuple[Sheet | None, ...]) -> Atlas:
        if self._atlas is None or any(sheet and sheet not in self._atlas.first for sheet in sheets):
            self._atlas = atlas = Atlas(sheets)
            self._paints, self._dyes = shrinkable(self._ctx, atlas.paints), shrinkable(self._ctx, atlas.dyes[..., None])
        return self._atlas

    def _paint(self, name: str, figures: Figures, frame: Frame, camera: Camera, **uniforms: Any) -> None:
        if not len(figures):
            return
        upload(self._buffer, figures)
        program = self._program(name, camera.scale < SKETCHES_BELOW, any(frame.shapes))
        if self._set.get(program) != (frame.team_colours, uniforms):
            self._set[program] = frame.team_colours, uniforms
            colours = np.ravel([NEUTRAL, *frame.team_colours, *RULE_COLOURS]) / 255
            for uniform, value in (uniforms | {"colours": colours.tolist()}).items():
                program.set_uniform_safe(uniform, value)
        with aimed(program, camera, GL_PROGRAM_POINT_SIZE):
            if name == "dot":
                self._points.render(program, vertices=len(figures))
            else:
                self._quads.render(program, vertices=4, instances=len(figures))

    def _program(self, name: str, sketch: bool, stock: bool) -> Program:
        """Without a GPU every branch costs, so a world with no stock kinds gets a shader without their shapes."""
        if (key := (name, sketch, stock)) not in self._programs:
            self._programs[key] = load_program(
                self._ctx, name, "figure.glsl", *_PAINTS[name], SKETCH=sketch, STOCK=stock
            )
        return self._programs[key]
