"""1,000 battles of 20 against 20 in the lab, against the bare `step()` calls that they hold."""

import itertools
import shutil
import tracemalloc
from pathlib import Path

import pytest

from benchmarks.rounds import bytes_in_use, once
from rulebots import load_scene
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab import compare

pytestmark = pytest.mark.long

ROUNDS, BATTLES = 4, 250
SCENE = """
kinds.own.rules = ["Die", "FindEnemy", "own_rules.py:Charge", "AttackEnemy"]
teams = [
    { spawn = [{ kind = "own", count = 20, area = [-12, -8, -6, 8] }] },
    { spawn = [{ count = 20, area = [6, -8, 12, 8] }] },
]
"""


@pytest.fixture
def scene(tmp_path):
    shutil.copy(Path(__file__).with_name("own_rules.py"), tmp_path)
    (tmp_path / "twenty.toml").write_text(SCENE)
    return tmp_path / "twenty.toml"


@pytest.mark.benchmark(group=f"lab: {BATTLES} battles")
@pytest.mark.parametrize("workers", [1, 2])
def test_the_lab(benchmark, scene, workers):
    seeds = itertools.count(0, BATTLES)
    with LocalExecutor(workers) as executor:
        compare(scene, battles=40, executor=executor)  # starts the workers, and prepares their worlds
        benchmark.pedantic(lambda: compare(scene, battles=BATTLES, seed=next(seeds), executor=executor), rounds=ROUNDS)


@pytest.mark.benchmark(group=f"lab: {BATTLES} battles")
def test_their_bare_steps(benchmark, scene):
    seeds = itertools.count(0, BATTLES)

    def set_up():
        battles = compare(scene, battles=BATTLES, seed=next(seeds), executor=executor).battles
        worlds = [load_scene(scene, seed=battle.seed) for battle in battles]
        for world in worlds:
            world.prepare()
        return (worlds, battles), {}

    def run(worlds, battles):
        for world, battle in zip(worlds, battles, strict=True):
            for _ in range(battle.ticks):
                world.step()

    def check(worlds, battles):
        assert [world.digest() for world in worlds] == [battle.digest for battle in battles]

    with LocalExecutor(1) as executor:
        benchmark.pedantic(run, setup=set_up, teardown=check, rounds=ROUNDS)


def workers_memory(_):
    if not tracemalloc.is_tracing():
        tracemalloc.start()
    return bytes_in_use()


def test_lab_memory(benchmark, scene):
    def watch_from_the_first_battle(done, planned):
        if done == 0:
            tracemalloc.start()

    def worker_after(battles, **options):
        compare(scene, battles=battles, max_ticks=30, executor=executor, **options)
        ((_, held),) = executor.run(workers_memory, [None])
        return held

    with LocalExecutor(1) as executor:
        worker_after(10)
        settled = worker_after(100)
        later = once(benchmark, lambda: worker_after(1000, progress=watch_from_the_first_battle))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    benchmark.extra_info.update(
        worker_kb=later / 1000, worker_growth_kb=(later - settled) / 1000, caller_bytes_a_battle=peak / 1000
    )
