"""The two ways in which benchmarks hand their work to the plug-in."""

import gc
import time
import tracemalloc
from statistics import fmean, median

from rulebots import World


def play(benchmark, set_up, rounds=5, ticks=600, survivors=None):
    """A round is the opening `ticks` of a new battle, which must end with any survivors given. Returns the last.

    Setting up and compiling are not timed.
    """
    played = []

    def start():
        battle = set_up()
        if isinstance(battle, World):
            battle.prepare()
        gc.collect()  # the garbage of setting up is not the first tick's
        return (battle,), {}

    def run(battle):
        times = []
        for _ in range(ticks):
            began = time.perf_counter()
            battle.step()
            times.append(1000 * (time.perf_counter() - began))
        played.append(times)
        return battle

    def check(battle):
        assert survivors is None or battle.survivors() == survivors

    check(last := benchmark.pedantic(run, setup=start, teardown=check, rounds=rounds))
    benchmark.extra_info.update(tick_ms=median(map(fmean, played)), worst_tick_ms=median(map(max, played)))
    return last


def once(benchmark, work, *arguments):
    """For work that is run for a figure other than its own time, such as bytes or wins."""
    benchmark.group = "run once, for other figures"
    return benchmark.pedantic(work, arguments)


def bytes_in_use():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]
