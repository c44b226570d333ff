"""The window, under Xvfb so that figures from different machines are all of software rendering."""

import json
import shutil
import subprocess
import sys
import time
from functools import partial
from statistics import median

import pytest

from benchmarks.rounds import once
from rulebots import Rule, Vec, load_scene


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
@pytest.mark.parametrize("module", ["drawing", "building", "sprites"])
def test_the_window(benchmark, pytestconfig, module):
    """Frames are timed in the process that has the display, in milliseconds."""
    command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", sys.executable, "-m", f"benchmarks.{module}"]
    run = partial(subprocess.run, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=600)
    done = once(benchmark, run, command)
    assert done.returncode == 0, done.stdout + done.stderr
    benchmark.extra_info.update(json.loads(done.stdout[done.stdout.index("{") : done.stdout.rindex("}") + 1]))


class Think(Rule):
    passive = True

    def can_execute(self, me):
        return me.has_enemy

    def execute(self, me):
        pass


class ThinkAloud(Think):
    def execute(self, me):
        me.draw.line(me, me.enemy, "red")
        me.draw.circle(me, me.reach)
        me.draw.text(me.position + Vec(0, 1), f"{me.health:.1f} of {me.max_health:.0f}")


def test_rules_that_draw(benchmark):
    """The scene `crowd`, where each of 1,000 draws three things on every tick."""

    def seconds(rule, is_seen):
        world = load_scene("crowd")
        for actor in world.actors:
            actor.rules = [rule, *actor.rules]
        world.prepare()
        if is_seen:
            world.frame()
        began = time.perf_counter()
        world.step(300)
        return time.perf_counter() - began

    ways = (Think(), False), (ThinkAloud(), False), (ThinkAloud(), True)
    rounds = once(benchmark, lambda: [[seconds(*way) for way in ways] for _ in range(11)])
    benchmark.extra_info["unseen_ratio"] = median(unseen / silent for silent, unseen, _ in rounds)
    benchmark.extra_info["seen_ratio"] = median(seen / silent for silent, _, seen in rounds)
