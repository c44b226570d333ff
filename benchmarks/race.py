"""Timing the reference battle. Contestants take turns, so that a busy spell on the machine slows them all."""

import gc
import time
from statistics import fmean, median
from typing import NamedTuple

from rulebots import World

TICKS = 600


class Timing(NamedTuple):
    """A tick's time in ms, as the median over the rounds."""

    mean: float
    worst: float


def world_of(side, rows, rules=None, compile=True):
    world = World(seed=1, size=side, compile=compile)
    for team, x, y in rows:
        world.factory.create(team=team, position=(x, y), rules=rules)
    world.prepare()
    return world


def race(contestants, rounds, survivors=None):
    """Each contestant is a function that sets up a battle. Every battle must end with any survivors given."""
    played = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, set_up in contestants.items():
            battle = set_up()
            played[name].append(_time_ticks(battle))
            assert survivors is None or battle.survivors() == survivors, name
    return {name: Timing(median(map(fmean, runs)), median(map(max, runs))) for name, runs in played.items()}


def _time_ticks(battle):
    gc.collect()  # the garbage of setting up is not the first tick's
    times = []
    for _ in range(TICKS):
        start = time.perf_counter()
        battle.step()
        times.append(1000 * (time.perf_counter() - start))
    return times
