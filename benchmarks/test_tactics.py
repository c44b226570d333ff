"""Mixed kinds on a map with walls, sight and projectiles; and whether good tactics win."""

import math
import random
from functools import partial

import pytest

from benchmarks.peers import Vectorised, starts
from benchmarks.rounds import once, play
from rulebots import World
from rulebots.rules import Search, Wander
from rulebots.rules.kinds import STOCK_KINDS
from tests.rules.test_library import FOCUSED, KITING, STANDING, wins
from tests.tools import random_ground


def mixed_battle(count):
    side = round(128 * math.sqrt(count / 1000))
    world = World(seed=1, size=side, collisions=True)
    world.terrain.lay(random_ground(random.Random(1), side, 0.08, longest=12))
    for kind in STOCK_KINDS:
        rules = [*world.factory.kind(kind).rules, Search(), Wander()]
        world.factory.define(kind, rules, like=kind, sight=12, view_angle=220, line_of_sight=True)
        for team in (0, 1):
            world.factory.create_many(team, count // (2 * len(STOCK_KINDS)), kind=kind)
    return world


BATTLES = {
    "1000": partial(mixed_battle, 1000),
    "10000": partial(mixed_battle, 10_000),
    "Vectorised_1000": lambda: Vectorised(starts(1000, "uniform", 1)[1]),
}


@pytest.mark.long
@pytest.mark.benchmark(group="tactics: 600 ticks, and the reference battle's")
@pytest.mark.parametrize("battle", BATTLES)
def test_mixed_kinds_among_walls(benchmark, battle):
    mixed_battle(100).step(100)  # loads the machine code
    play(benchmark, BATTLES[battle], rounds=3)


@pytest.mark.long
def test_ten_thousand_beside_the_release(benchmark, released, current):
    then = released.probe(released.cache("siege"), "tactics")
    now = once(benchmark, current.probe, current.cache("siege"), "tactics")
    benchmark.extra_info.update(now, times_as_fast=then["tick_ms"] / now["tick_ms"])


KITERS, STANDERS, FOCUSERS = ((rules, "archer", 10) for rules in (KITING, STANDING, FOCUSED))
MATCHES = {
    "kiting-standing": partial(wins, KITERS, STANDERS),
    "focused-standing": partial(wins, FOCUSERS, STANDERS),
    "focused-standing-all_in_reach": partial(wins, FOCUSERS, STANDERS, reach=30),
    "kiting-20_soldiers": partial(wins, KITERS, (None, "soldier", 20)),
    "standing-20_soldiers": partial(wins, STANDERS, (None, "soldier", 20)),
}


@pytest.mark.long
@pytest.mark.parametrize("match", MATCHES)
def test_wins_of_ten_archers(benchmark, match):
    benchmark.extra_info["wins_in_100"] = once(benchmark, MATCHES[match], 100)
