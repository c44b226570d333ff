"""The 600 ticks of the reference battle. Each group is one battle, played by rulebots and by its peers."""

from functools import partial
from importlib import import_module

import pytest

from benchmarks.limit import InC
from benchmarks.own_rules import Charge, Overfed
from benchmarks.peers import Plain, Vectorised, starts
from benchmarks.rounds import play
from rulebots import World
from rulebots.rules import AttackEnemy, Die, FindEnemy, FollowEnemy, default_rules

SURVIVORS = {
    (1000, "uniform"): [85, 92],
    (10_000, "uniform"): [968, 815],
    (10_000, "fronts"): [4515, 4524],
    (100_000, "uniform"): [9395, 9347],
}


def world_of(side, rows, rules=None, compile=True, threads=1):
    """`rules` may be a function, which makes a list for each fighter from its number."""
    world = World(seed=1, size=side, compile=compile, threads=threads)
    for number, (team, x, y) in enumerate(rows):
        world.factory.create(team=team, position=(x, y), rules=rules(number) if callable(rules) else rules)
    return world


def new_list(setting):
    return [Overfed(setting), Die(), FindEnemy(), FollowEnemy(), AttackEnemy()]


def with_library(name):
    pytest.importorskip(name, reason="needs the bench extra")
    return import_module(f"benchmarks.with_{name}")


CONTESTANTS = {
    "stock": world_of,
    "stock_in_one_call": world_of,
    "two_threads": partial(world_of, threads=2),
    "own_rule": partial(world_of, rules=[Die(), FindEnemy(), Charge(), AttackEnemy()]),
    "16_more_rules": partial(world_of, rules=[*(Overfed(by) for by in range(16)), *default_rules()]),
    "uncompiled": partial(world_of, compile=False),
    "shared_list": partial(world_of, rules=new_list(1)),
    "equal_lists": partial(world_of, rules=lambda number: new_list(1)),
    "differing_lists": partial(world_of, rules=new_list),
    "C": lambda side, rows: InC(rows),
    "Vectorised": lambda side, rows: Vectorised(rows),
    "Plain": lambda side, rows: Plain(rows),
    "Mesa": lambda side, rows: with_library("mesa").Battle(side, rows),
    "py_trees": lambda side, rows: with_library("py_trees").Battle(rows),
}
IN_ONE_CALL = ["C", "stock_in_one_call"]
SLOW = ["uncompiled", "Plain", "Mesa", "py_trees"]


def race(benchmark, who, count, layout="uniform", rounds=5, title="reference battle"):
    benchmark.group = f"{title}: {count:,} {layout}, 600 ticks"
    CONTESTANTS[who](*starts(100, layout, 1)).step()  # what is loaded once a process is no part of a tick
    set_up = partial(CONTESTANTS[who], *starts(count, layout, 1))
    play(benchmark, set_up, rounds, survivors=SURVIVORS[count, layout], in_one_call=who in IN_ONE_CALL)


@pytest.mark.parametrize("who", [*IN_ONE_CALL, "stock", "own_rule", "16_more_rules", "Vectorised", *SLOW])
def test_a_thousand(benchmark, who):
    race(benchmark, who, 1000, rounds=1 if who in SLOW else 5)


@pytest.mark.parametrize("who", [*IN_ONE_CALL, "stock", "own_rule", "Vectorised"])
def test_ten_thousand(benchmark, who):
    race(benchmark, who, 10_000, rounds=3)


@pytest.mark.parametrize("who", ["C", "stock", "Vectorised"])
def test_fronts(benchmark, who):
    race(benchmark, who, 10_000, "fronts", rounds=3)


@pytest.mark.long
@pytest.mark.parametrize("who", [*IN_ONE_CALL, "stock", "two_threads", "Vectorised"])
def test_a_hundred_thousand(benchmark, who):
    race(benchmark, who, 100_000, rounds=1 if who == "Vectorised" else 3)


@pytest.mark.parametrize("who", ["shared_list", "equal_lists", "differing_lists"])
def test_a_list_for_each_fighter(benchmark, who):
    race(benchmark, who, 1000, rounds=3, title="a list for each fighter")
