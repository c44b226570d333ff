"""A frame of 2,000 fighters, beside the tick that it shows."""

import pytest

from rulebots import World


def battle():
    world = World(seed=1, size=60)
    for team in (0, 1):
        world.factory.create_many(team, 1000)
    world.prepare()
    return world


@pytest.mark.benchmark(group="2,000 fighters: a tick and its frame")
@pytest.mark.parametrize("work", ["tick", "frame", "frame with its fighters read"])
def test_a_frame(benchmark, work):
    world = battle()
    works = {"tick": world.step, "frame": world.frame, "frame with its fighters read": lambda: world.frame().fighters}
    benchmark.pedantic(works[work], setup=None if work == "tick" else world.step, rounds=60)
    assert world.frame().tick == world.tick > 0
