"""How fast the window draws. Run `python -m benchmarks.drawing` under a display; it prints milliseconds as JSON."""

import json
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING
from unittest.mock import patch

from rulebots import World, load_scene
from rulebots.frame.camera import Camera
from rulebots.frame.fighters import DOTS_BELOW
from rulebots.frame.palette import TEAM_COLOURS
from rulebots.view import open_window
from rulebots.view.panels.layout import PANELS
from rulebots.view.panels.timeline import timeline

if TYPE_CHECKING:
    from rulebots.view.window import BattleWindow

ROUNDS = 9
FRAMES = 12  # a round of them includes one refresh of the panels

# The real command line, stopped as soon as a frame is on the screen.
_UNTIL_FIRST_FRAME = """
import os
from rulebots import cli, view

def play(world):
    window = view.open_window(world)
    flip = window.flip
    window.flip = lambda: (flip(), window.ctx.finish(), os._exit(0))
    window.run()

view.play = play
cli.main()
"""


class Sprites:
    """The usual way in arcade: a sprite and a health bar for each fighter, updated one by one."""

    def __init__(self, world: World, camera: Camera) -> None:
        import arcade  # after the window has set pyglet's options, so that both sides have the same

        self._world, self._camera = world, camera
        texture = arcade.make_circle_texture(32, arcade.color.WHITE)
        self._bodies: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._bars: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        for _ in world.table.array("id"):
            self._bodies.append(arcade.Sprite(texture, scale=0.7 * camera.scale / 32))
            self._bars.append(arcade.SpriteSolidColor(4, 1, color=arcade.color.GREEN))

    def draw(self) -> None:
        scale, tick = self._camera.scale, self._world.tick
        centre_x, centre_y = self._camera.width / 2, self._camera.height / 2
        names = ("x", "y", "face_x", "face_y", "team", "health", "max_health", "hurt_at")
        rows = zip(self._bodies, self._bars, *(self._world.table.array(name).tolist() for name in names), strict=False)
        for body, bar, x, y, face_x, face_y, team, health, max_health, hurt_at in rows:
            x, y = centre_x + x * scale, centre_y + y * scale
            body.position = x, y
            body.angle = -math.degrees(math.atan2(face_y, face_x))
            body.color = (255, 0, 0) if tick - hurt_at < 18 else TEAM_COLOURS[team]
            bar.position = x, y + 0.5 * scale
            bar.width = max(0.66 * scale * health / max_health, 0.01)
        self._bodies.draw()
        self._bars.draw()


def _milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def _drawing(window: "BattleWindow") -> dict[str, list[float]]:
    """Fighters alone, near enough that ours are figures with health bars and not dots."""
    from rulebots.view.drawing.fighters import FighterPen

    world = World(seed=1, size=95)
    for team in (0, 1):
        world.factory.create_many(team, 5_000)
    world.step(20)
    camera = Camera(world.size, window.width, window.height)
    assert camera.scale >= DOTS_BELOW
    pen, sprites = FighterPen(window.ctx), Sprites(world, camera)
    ways = {"ours_10000": lambda: pen.draw(world.frame(), camera), "sprites_10000": sprites.draw}

    def frame(draw: Callable[[], None]) -> None:
        window.clear()
        draw()
        window.flip()
        window.ctx.finish()

    times: dict[str, list[float]] = {name: [] for name in ways}
    for _ in range(2 * ROUNDS + 1):
        world.step()
        for name, draw in ways.items():
            times[name].append(_milliseconds(partial(frame, draw)))
    return {name: rounds[1:] for name, rounds in times.items()}  # the first compiles shaders


def _frames(window: "BattleWindow") -> None:
    for _ in range(FRAMES):
        window.dispatch_events()
        window.on_update(1 / 60)
        window.draw(1 / 60)
    window.ctx.finish()


def _frame(window: "BattleWindow", tools: bool) -> float:
    """With the inspector, the charts and rewind, or with none of them and the key guide closed."""
    controls, battle = window.controls, window.controls.battle
    battle.reset()
    controls.select(0 if tools else None)
    controls.guide_open, controls.charts_open = False, tools
    window.stage.panels = [panel for panel in PANELS if tools or panel is not timeline]
    with nullcontext() if tools else patch.object(battle.bench, "step", battle.world.step):
        _frames(window)  # in which the panels are first laid out
        return _milliseconds(lambda: [_frames(window) for _ in range(5)]) / (5 * FRAMES)  # and one keyframe is taken


def _first_frame() -> None:
    subprocess.run([sys.executable, "-c", _UNTIL_FIRST_FRAME], check=True, stdout=sys.stderr, timeout=120)


def measure() -> dict[str, float]:
    load_scene("skirmish").step()  # warms the cache for the first frame
    crowd = load_scene("crowd")
    crowd.prepare()  # or the window would hold the battle while it compiles
    crowd.step(120)  # the fronts have met
    window = open_window(crowd)
    try:
        times = _drawing(window)
        _frames(window)
        for _ in range(ROUNDS):
            for name, tools in (("frame_1000", False), ("frame_1000_tools", True)):
                times.setdefault(name, []).append(_frame(window, tools))
    finally:
        window.close()
    times["first_frame"] = [_milliseconds(_first_frame) for _ in range(4)][1:]
    return {name: round(statistics.median(rounds), 2) for name, rounds in times.items()}


if __name__ == "__main__":
    print(json.dumps(measure()))
