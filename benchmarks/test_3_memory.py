"""Memory as tracemalloc sees it, which is Python's objects and the arrays of NumPy and Numba."""

import gc
import tracemalloc

import pytest

from rulebots import World

FLAT = 64 * 1024
"""Growth in bytes that still counts as none. Four bytes kept for each of the 18,000 who come and go would exceed it."""


@pytest.fixture(autouse=True)
def traced():
    crowd(100, 10).step(600)  # compiled code is loaded once, and belongs to no world
    tracemalloc.start()
    yield
    tracemalloc.stop()


def crowd(count, size):
    world = World(seed=1, size=size, collisions=True)
    for team in (0, 1):
        world.factory.create_many(team, count // 2)
    return world


def in_use():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def test_a_fighter(table):
    world = crowd(100_000, 300)
    world.step(120)
    each = tracemalloc.get_traced_memory()[1] / 100_000
    assert sum(world.survivors()) > 50_000
    table.add(
        "memory at 100,000, peak", f"{each / 10:.0f} MB", "", f"{each:.0f} B a fighter", "under 1 KB", each < 1000
    )


def test_spawning_and_dying(table):
    world = crowd(100, 20)

    def play_until(tick):
        while world.tick < tick:
            weaker = min((0, 1), key=world.survivors().__getitem__)
            world.factory.create_many(weaker, 10)
            world.step(50)
        return in_use()

    settled = play_until(10_000)
    growth = play_until(100_000) - settled
    assert len(world.characters) < 1000  # of the 20,100 that were spawned
    result = f"{growth / 1000:+.0f} KB since tick 10,000"
    table.add("memory over 100,000 ticks", f"{(settled + growth) / 1000:,.0f} KB", "", result, "flat", growth < FLAT)
