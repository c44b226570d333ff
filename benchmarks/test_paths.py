"""A thousand fighters on ever larger maps that are 15% walls."""

import functools
import random

import numpy as np
import pytest

from benchmarks.rounds import play
from rulebots import Rule, World


class CrossTheMap(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
        me.move_towards((me.memory["x"], me.memory["y"]))


@functools.cache
def walls(side):
    rng, ground = random.Random(1), np.ones((side, side))
    while (ground == 0).mean() < 0.15:
        for _ in range(side // 8):
            x, y, length = rng.randrange(side), rng.randrange(side), rng.randint(1, 12)
            ground[(slice(y, y + length), x) if rng.random() < 0.5 else (y, slice(x, x + length))] = 0
    return ground


def battle(side, layout):
    world, half = World(seed=1, size=side), side / 2
    world.terrain.lay(walls(side))
    if layout == "errands":  # each has a far goal of its own, so no two can share anything
        world.factory.create_many(0, 1000, rules=[CrossTheMap()])
        for me, other in zip(everyone := list(world.characters), reversed(everyone), strict=True):
            me.memory["x"], me.memory["y"] = other.position
    else:
        for team, edge in enumerate((-half, half)):
            world.factory.create_many(team, 500, (edge, -half, edge / 2, half) if layout == "fronts" else None)
    world.prepare()
    world.step()  # the first tick links the whole map, and everyone plans in it
    return world


@pytest.mark.long
@pytest.mark.parametrize("side", [512, 1024])
@pytest.mark.parametrize("layout", ["uniform", "fronts", "errands"])
def test_a_large_map(benchmark, layout, side):
    benchmark.group = f"a large map, {layout}: 1,200 ticks after the first"
    play(benchmark, functools.partial(battle, side, layout), rounds=3, ticks=1200)
    benchmark.extra_info["worst_to_mean"] = benchmark.extra_info["worst_tick_ms"] / benchmark.extra_info["tick_ms"]
