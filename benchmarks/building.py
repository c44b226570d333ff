"""A frame of a growing town. Run `python -m benchmarks.building` under a display; it prints milliseconds as JSON."""

import json
import statistics
import time
import tomllib
from typing import TYPE_CHECKING

from rulebots import World
from rulebots.files.shipped import find_scene
from rulebots.view import open_window

if TYPE_CHECKING:
    from rulebots.view.window import BattleWindow

FRAMES = 120  # two days, and so two keyframes
CITIES = {"5000": (5, 2), "50000": (10, 10)}


def cities(across: int, up: int) -> World:
    """Copies of the city scene, side by side."""
    plan = tomllib.loads(find_scene("city").read_text(encoding="utf-8"))["town"]["plan"]
    rows = [row * across for row in plan.split()] * up
    world = World(seed=1, size=max(len(rows), len(rows[0])) + 2, systems={"town": {"plan": "\n".join(rows)}})
    world.prepare()
    world.systems["town"].hindrances()
    return world


def frames(window: "BattleWindow", count: int = FRAMES, pan: int = 0) -> list[float]:
    times = []
    for frame in range(count):
        began = time.perf_counter()
        window.controls.camera.pan(pan * (-1) ** frame, 0)
        window.dispatch_events()
        window.on_update(1 / 60)
        window.draw(1 / 60)
        window.ctx.finish()
        times.append((time.perf_counter() - began) * 1000)
    return times


def measure() -> dict[str, float]:
    found = {}
    for name, copies in CITIES.items():
        window = open_window(world := cities(*copies))
        try:
            from rulebots.town.looks.overlays import OVERLAYS

            frames(window, 3)
            while window.controls.battle.compiling:
                frames(window, 1)
            found[f"buildings_{name}"] = float(world.systems["town"].table.array("present").sum())
            for way, overlay, pan in (("plain", None, 0), ("overlay", OVERLAYS["problems"], 0), ("panning", None, 3)):
                vars(window.controls.painter.looks[0])["overlay"] = overlay
                frames(window, 3)
                times = frames(window, pan=pan)
                found[f"{way}_{name}"], found[f"{way}_{name}_worst"] = statistics.mean(times), max(times)
        finally:
            window.close()
    return {name: round(value, 2) for name, value in found.items()}


if __name__ == "__main__":
    print(json.dumps(measure()))
