"""What regions cost beside one arena, how that grows with their number, and what a second worker gains."""

import time
import tracemalloc

import pytest

from benchmarks.race import race
from benchmarks.table import ms
from benchmarks.test_3_memory import in_use
from rulebots import load_scene

IN_LINE = 1.25
"""The most that a region may cost among 100, as a multiple of its cost among 9."""
STRETCH = 120
"""Half of the continent's own, to save time. A shorter one only gives the sending more weight."""

TEAMS = 'teams = [{ name = "A", spawn = [{ count = 500 }] }, { name = "B", spawn = [{ count = 500 }] }]'
FIGHTING = f"size = 30\n{TEAMS}"
# The hard case for exchanges: nobody dies, and some cross every edge at every exchange.
ROAMING = f"""
size = 64
{TEAMS.replace('"B"', '"B", allies = ["A"]')}
kinds.fighter = {{ sight = 3, rules = ["Die", "FindEnemy", "FollowEnemy", "AttackEnemy", "Search", "Wander"] }}
"""


@pytest.fixture
def world_of(tmp_path):
    def world_of(side, watched=None, scene=ROAMING):
        (path := tmp_path / "plains.toml").write_text(f'{scene}\n[regions]\ngrid = {side}\nmap = "plains"')
        world = load_scene(path)
        world.watch(watched)
        world.prepare()
        return world

    for scene in (FIGHTING, ROAMING):
        world_of(2, scene=scene).step(40)  # compiled code is loaded once, and belongs to no world
    return world_of


@pytest.mark.parametrize(("doing", "scene"), [("fighting", FIGHTING), ("roaming", ROAMING)], ids=["fight", "roam"])
def test_one_watched_among_25(table, world_of, doing, scene):
    contestants = {
        "many": lambda: world_of(5, 12, scene),
        "one": lambda: world_of(1, 0, scene),
        "bare": lambda: world_of(1, 0, scene).parts[0],
    }
    (many, one, bare), name = race(contestants, rounds=5).values(), f"25 regions of 1,000 {doing}, one watched"
    table.slower(name, many.mean, "one region", one.mean, at_most=5)
    table.add(name, ms(many.mean), f"one with no exchanges, {ms(bare.mean)}", f"{many.mean / bare.mean:.1f}x the time")
    table.add(f"{name}, worst tick", ms(many.worst), f"one region, {ms(one.worst)}")


def test_time_from_9_regions_to_100(table, world_of):
    worlds, spent = {9: world_of(3), 100: world_of(10)}, {9: 0.0, 100: 0.0}
    for _ in range(10):
        for regions, world in worlds.items():
            spent[regions] += milliseconds(world.step, 20) / 200
    growth = (spent[100] / 100) / (spent[9] / 9)
    add_growth(table, "100 regions of 1,000, a tick", ms(spent[100]), ms(spent[9]), growth)


def test_memory_from_9_regions_to_100(table, world_of):
    def megabytes(side):
        tracemalloc.start()
        world = world_of(side)
        world.step(20)
        used = in_use()
        tracemalloc.stop()
        return used / 1e6

    few, many = megabytes(3), megabytes(10)
    add_growth(table, "100 regions of 1,000, memory", f"{many:.0f} MB", f"{few:.0f} MB", (many / 100) / (few / 9))


def test_two_workers_on_the_continent(table):
    world, spent, digests = load_scene("continent"), {}, set()
    start = world.snapshot()
    for workers in (1, 2):
        with world.spread(workers) as step:
            step(1)  # starts the processes
            spent[workers] = milliseconds(step, STRETCH) / STRETCH
        digests.add(world.digest())
        world.restore(start)
    assert len(digests) == 1 and sum(world.survivors()) == 1_000_000
    table.faster("continent, a tick on two workers", spent[2], "one worker", spent[1], at_least=1.5)


def milliseconds(step, ticks):
    began = time.perf_counter()
    step(ticks)
    return 1000 * (time.perf_counter() - began)


def add_growth(table, name, many, few, growth):
    table.add(name, many, f"9 regions, {few}", f"{growth:.2f}x a region", f"at most {IN_LINE}x", growth <= IN_LINE)
