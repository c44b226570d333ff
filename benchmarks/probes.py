"""Measurements that need a new process: `python probes.py NAME ARGUMENT...` prints one as JSON.

`ticks`, `tactics`, `turns` and `editing` run under the released version too.
"""

import json
import math
import shutil
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np

from rulebots import World, load_scene
from rulebots.files.shipped import shipped_scenes
from rulebots.rules import default_rules

FRAME = 1 / 60
LARGE = {"horde": 30, "continent": 30}
EDITS = ["me.x < 99", "me.y > -99", "me.health != me.x"]


def frames():
    """Counts at the pace of a game's loop."""
    for frame in range(60 * 60):
        began = time.perf_counter()
        yield frame
        time.sleep(max(0.0, began + FRAME - time.perf_counter()))
    raise TimeoutError


def ticks(*scenes):
    """Each scene's mean tick in ms, in the better of two battles, since the release compiles during the first."""

    def mean_tick(scene):
        world, count = load_scene(scene), LARGE.get(scene, 300)
        world.prepare()
        began = time.perf_counter()
        for _ in range(count):
            world.step()
        return 1000 * (time.perf_counter() - began) / count

    return {scene: min(mean_tick(scene), mean_tick(scene)) for scene in scenes or shipped_scenes()}


def tactics():
    """The mean tick of 10,000 mixed fighters among walls, in ms of processor time."""
    from benchmarks.test_tactics import mixed_battle

    mixed_battle(100).step(100)  # the release compiles here
    (world := mixed_battle(10_000)).prepare()
    began = time.process_time()
    world.step(600)
    return {"tick_ms": (time.process_time() - began) * 1000 / 600}


def soldiers(count, walls=0.0, **options):
    """In turns, with a unit to every nine cells."""
    world = World(seed=1, size=round(3 * math.sqrt(count)), systems={"turns": {}}, **options)
    if walls:
        world.terrain.lay(np.random.default_rng(1).random((int(world.size),) * 2) >= walls)
    for team in (0, 1):
        world.factory.create_many(team, count // 2, kind="soldier")
    return world


def turns():
    """The mean of the first three rounds of 1,000 soldiers, in ms of processor time."""
    soldiers(100).step(3)  # the release compiles here
    (world := soldiers(1000)).prepare()
    began = time.process_time()
    world.step(3)
    return {"round_ms": (time.process_time() - began) * 1000 / 3}


def editing():
    """Seconds from saving a rule to the end of a tick in which it is machine code."""
    from rulebots.workbench import Workbench

    scene, rule, waits = shipped_scenes()["cowards"], Path("flee.py"), []
    rule.write_text(text := scene.with_name(rule.name).read_text())
    world = load_scene(shutil.copy(scene, "."))
    world.prepare()
    backlog = getattr(world, "backlog", lambda: None)  # the release compiles within the tick
    with Workbench(world, live=True) as bench:
        bench.step(60)
        for edit in EDITS:
            time.sleep(0.3)  # for the watcher to be listening
            rule.write_text(text.replace("return me.has_enemy", f"return {edit} and me.has_enemy"))
            began, is_loaded = time.perf_counter(), False
            for _ in frames():
                is_ready = is_loaded and backlog() is None
                is_loaded = bench.poll() or is_loaded
                bench.step()
                if is_ready:
                    break
            waits.append(time.perf_counter() - began)
    assert all(row.compiled for row in world.profile().rows())
    return {"first_edit_s": waits[0], "median_edit_s": median(waits)}


def hosted():
    """The steps of a game's own loop, with 100 fighters. An archer joins after four seconds."""
    world, steps = World(seed=1, size=30), []
    for team in (0, 1):
        world.factory.create_many(team, 50, max_health=50)
    for frame in frames():
        began = time.perf_counter(), time.thread_time()
        if frame == 240:
            world.factory.create(0, kind="archer")
        world.step()
        steps.append((1000 * (time.perf_counter() - began[0]), 1000 * (time.thread_time() - began[1])))
        if frame >= 240 and not world.table.compiling:
            break
    wall, processor = zip(*steps, strict=True)
    return {
        "first_step_ms": wall[0],
        "longest_later_ms": max(wall[1:]),
        "longest_later_processor_ms": max(processor[1:]),
        "steps_over_a_frame": sum(ms > 1000 * FRAME for ms in wall),
        "steps_until_compiled": len(steps),
    }


def compiling(*names):
    """Seconds that these natural rules take to compile, once the stock battle has."""
    from tests.compiler import natural_rules

    world = World()
    world.factory.create(0)
    world.prepare()
    world.factory.create(1, rules=[*(getattr(natural_rules, name)() for name in names), *default_rules()])
    began = time.perf_counter()
    world.prepare()
    seconds = time.perf_counter() - began
    assert all(row.compiled for row in world.profile().rows())
    return {"compile_s": seconds}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
