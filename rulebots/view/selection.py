"""A ring round the selected fighter, and a line to its enemy."""

from rulebots.frame.palette import ALARM, INK, NIGHT
from rulebots.view.controls import Controls
from rulebots.view.strokes import Pen, strokes


class SelectionLayer:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen

    def draw(self, controls: Controls) -> None:
        if (me := controls.selected) is None:
            return
        pixel, here = 1 / controls.camera.scale, me.position
        radius, batches = max(0.72, 9 * pixel), []
        if me.has_enemy:
            there, gap = me.enemy.position, me.distance_to(me.enemy)
            batches.append(strokes(there, there, 0.85 * radius, ALARM, rim=2 * pixel))
            if gap > 2 * radius:
                step = (there - here) * (radius / gap)
                batches.append(strokes(here + step, there - step * 0.85, pixel, ALARM, dash=10 * pixel))
        batches.append(strokes(here, here, radius + 1.5 * pixel, NIGHT, 0.6, rim=5.5 * pixel))
        batches.append(strokes(here, here, radius, INK, rim=2.5 * pixel))
        self._pen.draw(controls.camera, batches)
