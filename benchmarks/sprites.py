"""1,000 animated sprites against their plain shapes. Run `python -m benchmarks.sprites` under a display."""

import json
import statistics
import time
from contextlib import closing
from typing import TYPE_CHECKING

from rulebots import load_scene
from rulebots.files.scene_art import Named, SceneArt
from rulebots.files.scene_file import read_scene
from rulebots.files.shipped import find_scene
from rulebots.frame.art import Art
from rulebots.frame.sheet import SPRITES_FROM
from rulebots.view import open_window

if TYPE_CHECKING:
    from rulebots.view.window import BattleWindow

FRAMES = 100
ZOOMS = {"fitted": 1, "close": 2}  # at which the shapes are sketches, and portraits


def _frame(window: "BattleWindow") -> float:
    """Drawing alone: neither a tick nor laying out the panels waters the difference down."""
    began = time.perf_counter()
    window.stage.draw(window.controls, refresh=False)
    window.flip()
    window.ctx.finish()
    return (time.perf_counter() - began) * 1000


def measure() -> dict[str, float]:
    ford, world, figures = find_scene("ford"), load_scene("crowd"), {}
    knights = SceneArt(
        Named.model_validate({"sprites": {"fighter": read_scene(ford).kinds["knight"].sprite}}), ford.parent
    )
    world.prepare()
    world.step(120)  # the fronts have met
    start = world.snapshot()
    with closing(open_window(world)) as window:
        for view, zoom in ZOOMS.items():
            world.restore(start)
            window.controls.camera.zoom = zoom
            assert window.controls.camera.scale >= SPRITES_FROM
            times: dict[Art, list[float]] = {Art(): [], knights: []}
            for _ in range(FRAMES):
                world.step()
                for world.art, taken in times.items():
                    taken.append(_frame(window))
            assert all(world.frame().sheets)
            shapes, sprites = map(statistics.median, times.values())
            figures |= {f"{view}_shapes": shapes, f"{view}_sprites": sprites, f"{view}_rate": shapes / sprites}
    return {name: round(figure, 2) for name, figure in figures.items()}


if __name__ == "__main__":
    print(json.dumps(measure()))
