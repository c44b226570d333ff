"""Memory as tracemalloc sees it, which is Python's objects and the arrays of NumPy."""

import tracemalloc

import pytest

from benchmarks.rounds import bytes_in_use, once
from rulebots import World

pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def traced():
    crowd(100, 10).prepare()  # compiled code is loaded once, and belongs to no world
    tracemalloc.start()
    yield
    tracemalloc.stop()


def crowd(count, size, threads=1):
    world = World(seed=1, size=size, collisions=True, threads=threads)
    for team in (0, 1):
        world.factory.create_many(team, count // 2)
    return world


@pytest.mark.parametrize(("count", "size", "ticks"), [(100_000, 300, 120), (1_000_000, 950, 10)])
@pytest.mark.parametrize("threads", [1, 2])
def test_a_fighter(benchmark, count, size, ticks, threads):
    world = crowd(count, size, threads)
    once(benchmark, world.step, ticks)
    assert sum(world.survivors()) > count / 2
    benchmark.extra_info["peak_bytes_each"] = tracemalloc.get_traced_memory()[1] / count


def test_spawning_and_dying(benchmark):
    """Four bytes kept for each of the 18,000 who come and go would be a growth of 72 KB."""
    world = crowd(100, 20)

    def play_until(tick):
        while world.tick < tick:
            weaker = min((0, 1), key=world.survivors().__getitem__)
            world.factory.create_many(weaker, 10)
            world.step(50)
        return bytes_in_use()

    settled = play_until(10_000)
    benchmark.extra_info.update(
        settled_kb=settled / 1000, growth_kb=(once(benchmark, play_until, 100_000) - settled) / 1000
    )
    assert len(world.characters) < 1000  # of the 20,100 that were spawned
