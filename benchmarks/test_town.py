"""A game day of a large town, against a tick of the reference battle.

The town is `city`, repeated, and timed from its founding until it has estates. That includes all its merging and
expanding. Its buildings are counted at the end, and it starts with over twice as many.
"""

import tomllib
from functools import partial

import pytest

from benchmarks.peers import Vectorised, starts
from benchmarks.rounds import play
from rulebots import World
from rulebots.files.shipped import find_scene
from rulebots.town.columns import DAY

CITY = tomllib.loads(find_scene("city").read_text(encoding="utf-8"))["town"]["plan"].split()
DAYS = 180

pytestmark = [
    pytest.mark.long,
    pytest.mark.benchmark(group=f"town: {DAYS} days. Compare day_ms with the peer's tick_ms"),
]


def town_of(across, up):
    rows = [(row + ".") * across for row in CITY] * up
    return World(seed=1, size=max(len(rows), len(rows[0])), systems={"town": {"plan": "\n".join(rows)}})


@pytest.mark.parametrize(("across", "up", "rounds"), [(8, 3, 3), (16, 14, 1)], ids=["town", "metropolis"])
def test_days(benchmark, across, up, rounds):
    town_of(1, 1).step(DAYS * DAY)  # loads the machine code
    town = play(benchmark, partial(town_of, across, up), rounds, DAYS * DAY)
    benchmark.extra_info["day_ms"] = DAY * benchmark.extra_info["tick_ms"]
    benchmark.extra_info["buildings"] = int(town.systems["town"].table.array("present").sum())


def test_vectorised_at_ten_thousand(benchmark):
    play(benchmark, partial(Vectorised, starts(10_000, "uniform", 1)[1]), 3, survivors=[968, 815])
