"""A game day of a large town, against a tick of the reference battle.

The town is `city`, repeated, and timed from its founding until it has estates. That includes all its merging and
expanding. It is named by the buildings that are left at the end, and starts with over twice as many.
"""

import time
import tomllib
from functools import partial
from statistics import fmean, median

from benchmarks.peers import Vectorised, starts
from benchmarks.race import race
from benchmarks.table import ms
from rulebots import World
from rulebots.files.shipped import find_scene
from rulebots.town.columns import DAY

CITY = tomllib.loads(find_scene("city").read_text(encoding="utf-8"))["town"]["plan"].split()
DAYS, FRAME = 180, 1000 / 60


def town_of(across, up):
    rows = [(row + ".") * across for row in CITY] * up
    world = World(seed=1, size=max(len(rows), len(rows[0])), systems={"town": {"plan": "\n".join(rows)}})
    world.prepare()
    return world


def buildings(world):
    return int(world.annexes["house"].table.array("present").sum())


def days_of(world):
    """The time of each tick, in ms."""
    times = []
    for _ in range(DAYS * DAY):
        start = time.perf_counter()
        world.step()
        times.append(1000 * (time.perf_counter() - start))
    return times


def test_a_day(table):
    town_of(1, 1).step(DAYS * DAY)  # loads the machine code
    reference = {"Vectorised": partial(Vectorised, starts(10_000, "uniform", 1)[1])}
    peer, small = [], []
    for _ in range(3):
        peer.append(race(reference, 1, [968, 815])["Vectorised"].mean)
        small.append(days_of(town := town_of(8, 3)))
    large = days_of(metropolis := town_of(16, 14))
    day, worst = median(DAY * fmean(ticks) for ticks in small), median(map(max, small))
    name = f"a town's day, {buildings(town):,} buildings"
    table.slower(name, day, "a Vectorised tick at 10,000", median(peer), at_most=5)
    table.add(f"{name}, worst tick", ms(worst), target=f"within a frame, {ms(FRAME)}", met=worst <= FRAME)
    name, other = f"a town's day, {buildings(metropolis):,} buildings", f"{buildings(town):,} buildings"
    table.slower(name, DAY * fmean(large), other, day, at_most=12)
    table.add(f"{name}, worst tick", ms(max(large)))
