"""What the selected fighter can see, and where it last saw its enemy."""

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription

from rulebots.frame.palette import NOTICE, SIGHT
from rulebots.view.controls import Controls
from rulebots.view.field_of_view import field_of_view
from rulebots.view.layer import aimed, load_program
from rulebots.view.strokes import Pen, strokes


class SightLayer:
    def __init__(self, ctx: ArcadeContext, pen: Pen) -> None:
        self._pen = pen
        self._program = load_program(ctx, "fan")
        self._program["colour"] = [0.13 * part / 255 for part in (*SIGHT, 255)]
        self._corners = ctx.buffer(reserve=8, usage="stream")
        self._fan = ctx.geometry([BufferDescription(self._corners, "2f", ["in_vert"])], mode=ctx.TRIANGLE_FAN)

    def draw(self, controls: Controls) -> None:
        world, camera = controls.battle.world, controls.camera
        if "senses" not in world.table.awake or (me := controls.selected) is None or not me.is_alive:
            return
        pixel, batches = 1 / camera.scale, []
        if (outline := field_of_view(world, me)) is not None:
            corners = np.vstack([me.position, outline]).astype(np.float32)
            self._corners.orphan(corners.nbytes)
            self._corners.write(corners.data)
            with aimed(self._program, camera):
                self._fan.render(self._program, vertices=len(corners))
            batches.append(strokes(outline[:-1], outline[1:], pixel / 2, SIGHT, 0.4))
        if not me.has_enemy and (spot := me.last_seen) is not None:
            radius = max(0.4, 7 * pixel)
            batches.append(strokes(me.position, spot, 0.8 * pixel, NOTICE, 0.8, dash=6 * pixel))
            batches.append(strokes(spot, spot, radius, NOTICE, rim=1.5 * pixel))
            for arm in (np.array([1, 1]) * 0.4 * radius, np.array([1, -1]) * 0.4 * radius):
                batches.append(strokes(np.subtract(spot, arm), np.add(spot, arm), pixel, NOTICE))
        self._pen.draw(camera, batches)
