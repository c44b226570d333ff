"""Named places, each a flag with its name on the ground below."""

import numpy as np
from pyglet.graphics import Batch
from pyglet.text import Label

from rulebots.frame.palette import INK, NIGHT, NOTICE, SIGHT
from rulebots.view.controls import Controls
from rulebots.view.marks import one_line
from rulebots.view.strokes import Pen, strokes

_MOST_NAMES = 60  # more would slow down panning


class PlacesDecal:
    def __init__(self, pen: Pen) -> None:
        self._pen = pen

    def state(self, controls: Controls) -> object:
        return dict(controls.battle.world.places)

    def draw(self, controls: Controls) -> None:
        camera, places = controls.camera, controls.battle.world.places
        pixels = {name: camera.to_pixels(*point) for name, point in places.items()}
        names = [
            name for name, (x, y) in pixels.items() if -80 < x < camera.width + 80 and -40 < y < camera.height + 40
        ]
        if not names:
            return
        feet = np.array([places[name] for name in names])
        size = max(0.9, 13 / camera.scale)
        top = feet + np.array([0, 1.3 * size])
        batches = [
            strokes(feet, feet, 0.6 * size, NOTICE, 0.14),
            strokes(feet, feet, 0.6 * size, NOTICE, 0.6, rim=0.06 * size),
            strokes(feet, feet + np.array([0.7, -0.25]) * size, 0.05 * size, NIGHT, 0.4),
            *(
                strokes(top + np.array([0.08, -down]) * size, top + np.array([0.7, -0.28]) * size, 0.07 * size, NOTICE)
                for down in (0.08, 0.18, 0.28, 0.38, 0.48)
            ),
            strokes(feet, top, 0.045 * size, INK),
        ]
        self._pen.draw(camera, batches)
        batch, below = Batch(), 0.6 * size * camera.scale + 12
        labels = [
            Label(
                one_line(name[:40]),
                round(pixels[name][0]),
                round(pixels[name][1] - below),
                anchor_x="center",
                font_name="Liberation Sans",
                font_size=9,
                color=SIGHT,
                batch=batch,
            )
            for name in _legible({name: pixels[name] for name in names})
        ]
        batch.draw()
        for label in labels:
            label.delete()


def _legible(pixels: dict[str, tuple[float, float]]) -> list[str]:
    """The names that do not run into an earlier one."""
    kept: list[str] = []
    for name, (x, y) in pixels.items():
        if len(kept) < _MOST_NAMES and all(
            abs(pixels[other][0] - x) > 3 * len(name[:40] + other[:40]) or abs(pixels[other][1] - y) > 12
            for other in kept
        ):
            kept.append(name)
    return kept
