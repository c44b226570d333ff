"""Whole `step()` calls over the 600 ticks of the reference battle, against two Python peers."""

from functools import partial

import pytest

from benchmarks.own_rules import Charge, Overfed
from benchmarks.peers import Plain, Vectorised, starts
from benchmarks.race import race, world_of
from rulebots.rules import AttackEnemy, Die, FindEnemy, default_rules

OWN = [Die(), FindEnemy(), Charge(), AttackEnemy()]


@pytest.fixture(scope="module", autouse=True)
def warm():
    """Loading machine code happens once a process, and is no part of a tick."""
    for compile in (True, False):
        world_of(*starts(100, "uniform", 1), compile=compile).step(600)


def test_a_thousand(table):
    side, rows = starts(1000, "uniform", 1)
    ours = partial(world_of, side, rows)
    contestants = {
        "stock": ours,
        "Vectorised": partial(Vectorised, rows),
        "own": partial(ours, OWN),
        "long": partial(ours, [*(Overfed(by) for by in range(16)), *default_rules()]),
        "Plain": partial(Plain, rows),
        "interpreted": partial(ours, compile=False),
    }
    tick = {name: timing.mean for name, timing in race(contestants, 5, [85, 92]).items()}
    for name, label in (("stock", "1,000 uniform"), ("own", "1,000 uniform, a user's rule")):
        table.faster(label, tick[name], "Vectorised", tick["Vectorised"], at_least=3)
        table.faster(label, tick[name], "Plain", tick["Plain"], at_least=25)
    table.slower("1,000, 16 more rules in front", tick["long"], "4 rules", tick["stock"], at_most=4)
    table.slower("1,000, compile=False", tick["interpreted"], "Plain", tick["Plain"], at_most=5)


def test_ten_thousand(table):
    side, rows = starts(10_000, "uniform", 1)
    ours = partial(world_of, side, rows)
    contestants = {"stock": ours, "Vectorised": partial(Vectorised, rows), "own": partial(ours, OWN)}
    timings = race(contestants, 5, [968, 815])
    for name, label in (("stock", "10,000 uniform"), ("own", "10,000 uniform, a user's rule")):
        table.faster(label, timings[name].mean, "Vectorised", timings["Vectorised"].mean, at_least=3)


@pytest.mark.parametrize(
    ("count", "layout", "rounds", "survivors"),
    [(10_000, "fronts", 5, [4515, 4524]), (100_000, "uniform", 3, [9395, 9347])],
    ids=["fronts", "horde"],
)
def test_hard_searches(table, count, layout, rounds, survivors):
    side, rows = starts(count, layout, 1)
    contestants = {"stock": partial(world_of, side, rows), "Vectorised": partial(Vectorised, rows)}
    ours, theirs = race(contestants, rounds, survivors).values()
    table.faster(f"{count:,} {layout}", ours.mean, "Vectorised", theirs.mean, at_least=2)
    table.faster(f"{count:,} {layout}, worst tick", ours.worst, "Vectorised", theirs.worst, at_least=1)
