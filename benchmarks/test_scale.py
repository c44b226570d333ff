"""The largest battles: on two threads, and with a million fighters."""

import math
from functools import partial

import pytest

from benchmarks.rounds import play
from rulebots import World, load_scene

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def digests():
    return set()


@pytest.mark.benchmark(group="horde, 120 ticks")
@pytest.mark.parametrize("threads", [1, 2])
def test_threads(benchmark, digests, threads):
    digests.add(play(benchmark, partial(load_scene, "horde", threads=threads), rounds=3, ticks=120).digest())
    assert len(digests) == 1


def mixed(count):
    """As crowded as the reference battle."""
    world = World(seed=1, size=math.sqrt(0.9 * count), threads=1)
    for team in (0, 1):
        world.factory.create_many(team, count // 2)
    return world


@pytest.mark.benchmark(group="a million fighters, 120 ticks")
@pytest.mark.parametrize(("count", "rounds"), [(100_000, 3), (1_000_000, 1)])
def test_a_million(benchmark, count, rounds):
    world = play(benchmark, partial(mixed, count), rounds, ticks=120)
    assert count / 2 < sum(world.survivors()) < count
    benchmark.extra_info["ns_a_fighter"] = benchmark.extra_info["tick_ms"] * 1e6 / count
