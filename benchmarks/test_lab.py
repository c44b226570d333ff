"""1,000 battles of 20 against 20 in the lab, against the bare `step()` calls that they hold."""

import shutil
import time
import tracemalloc
from pathlib import Path

import pytest

from benchmarks.test_3_memory import FLAT, in_use
from rulebots import load_scene
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab import compare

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


def bare_seconds(scene, battles):
    total = 0.0
    for battle in battles:
        world = load_scene(scene, seed=battle.seed)
        world.prepare()
        began = time.perf_counter()
        for _ in range(battle.ticks):
            world.step()
        total += time.perf_counter() - began
        assert world.digest() == battle.digest
    return total


def test_a_thousand_battles(table, scene):
    ms = dict.fromkeys(("bare", 1, 2), 0.0)
    with LocalExecutor(1) as one, LocalExecutor(2) as two:
        for executor in (one, two):
            compare(scene, battles=40, executor=executor)
        for first in range(0, ROUNDS * BATTLES, BATTLES):  # in turns, so that a busy spell slows them all
            for executor in (one, two):
                began = time.perf_counter()
                result = compare(scene, battles=BATTLES, seed=first, executor=executor)
                ms[executor.workers] += 1000 * (time.perf_counter() - began)
            ms["bare"] += 1000 * bare_seconds(scene, result.battles)
    table.slower("lab, 1,000 battles on one core", ms[1], "their step() calls", ms["bare"], at_most=1.5)
    table.faster("lab, 1,000 battles on two cores", ms[2], "one core", ms[1], at_least=1.6)


def workers_memory(_):
    if not tracemalloc.is_tracing():
        tracemalloc.start()
    return in_use()


def test_memory(table, scene):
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
        later = worker_after(1000, progress=watch_from_the_first_battle)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    growth = f"{(later - settled) / 1000:+.0f} KB in 1,000 battles"
    table.add("lab, a worker's memory", f"{later / 1000:,.0f} KB", "", growth, "flat", later - settled < FLAT)
    table.add("lab, the caller's memory, peak", f"{peak / 1000:,.0f} KB", "", f"{peak / 1000:,.0f} B a battle")
