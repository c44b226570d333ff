"""What regions cost beside one arena, how that grows with their number, and what a second worker gains."""

import tracemalloc

import pytest

from benchmarks.rounds import bytes_in_use, once, play
from rulebots import load_scene

pytestmark = pytest.mark.long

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


@pytest.mark.parametrize("regions", ["25", "1", "plain_arena"])
@pytest.mark.parametrize("doing", ["fighting", "roaming"])
def test_one_watched(benchmark, world_of, doing, regions):
    def set_up():
        world = world_of(5, 12, scene) if regions == "25" else world_of(1, 0, scene)
        return world.parts[0] if regions == "plain_arena" else world

    scene = FIGHTING if doing == "fighting" else ROAMING
    benchmark.group = f"regions of 1,000 {doing}, one watched: 600 ticks"
    play(benchmark, set_up)


@pytest.mark.benchmark(group="regions of 1,000, all watched: 20 ticks")
@pytest.mark.parametrize("side", [3, 10], ids=["9", "100"])
def test_all_watched(benchmark, world_of, side):
    benchmark.pedantic(world_of(side).step, (20,), rounds=10)  # nobody dies, so it need not start again


@pytest.mark.parametrize("side", [3, 10], ids=["9", "100"])
def test_regions_memory(benchmark, world_of, side):
    tracemalloc.start()
    try:
        once(benchmark, (world := world_of(side)).step, 20)
        benchmark.extra_info["mb_a_region"] = bytes_in_use() / 1e6 / len(world.parts)
    finally:
        tracemalloc.stop()


@pytest.fixture(scope="module")
def digests():
    return set()


@pytest.mark.benchmark(group=f"continent: {STRETCH} ticks, by workers")
@pytest.mark.parametrize("workers", [1, 2])
def test_the_continent(benchmark, digests, workers):
    world = load_scene("continent")
    world.prepare()
    with world.spread(workers) as step:
        step(1)  # starts the processes
        benchmark.pedantic(step, (STRETCH,))
    digests.add(world.digest())
    assert len(digests) == 1 and sum(world.survivors()) == 1_000_000
