"""The 600 ticks of the reference battle. Each group is one battle, played by rulebots and by its Python peers."""

from functools import partial

import pytest

from benchmarks.own_rules import Charge, Overfed
from benchmarks.peers import Plain, Vectorised, starts
from benchmarks.rounds import play
from rulebots import World
from rulebots.rules import AttackEnemy, Die, FindEnemy, default_rules


def world_of(side, rows, rules=None, compile=True):
    world = World(seed=1, size=side, compile=compile)
    for team, x, y in rows:
        world.factory.create(team=team, position=(x, y), rules=rules)
    return world


CONTESTANTS = {
    "stock": world_of,
    "own_rule": partial(world_of, rules=[Die(), FindEnemy(), Charge(), AttackEnemy()]),
    "16_more_rules": partial(world_of, rules=[*(Overfed(by) for by in range(16)), *default_rules()]),
    "uncompiled": partial(world_of, compile=False),
    "Vectorised": lambda side, rows: Vectorised(rows),
    "Plain": lambda side, rows: Plain(rows),
}


def race(benchmark, who, count, layout, survivors, rounds=5):
    benchmark.group = f"reference battle: {count:,} {layout}, 600 ticks"
    CONTESTANTS[who](*starts(100, layout, 1)).step()  # what is loaded once a process is no part of a tick
    play(benchmark, partial(CONTESTANTS[who], *starts(count, layout, 1)), rounds, survivors=survivors)


@pytest.mark.parametrize("who", CONTESTANTS)
def test_a_thousand(benchmark, who):
    race(benchmark, who, 1000, "uniform", [85, 92])


@pytest.mark.parametrize("who", ["stock", "own_rule", "Vectorised"])
def test_ten_thousand(benchmark, who):
    race(benchmark, who, 10_000, "uniform", [968, 815])


@pytest.mark.parametrize("who", ["stock", "Vectorised"])
def test_fronts(benchmark, who):
    race(benchmark, who, 10_000, "fronts", [4515, 4524])


@pytest.mark.long
@pytest.mark.parametrize("who", ["stock", "Vectorised"])
def test_horde(benchmark, who):
    race(benchmark, who, 100_000, "uniform", [9395, 9347], rounds=3)
