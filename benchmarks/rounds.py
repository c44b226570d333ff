"""The two ways in which benchmarks hand their work to the plug-in."""

import gc
import time
import tracemalloc
from statistics import median

from rulebots import World


def play(benchmark, set_up, rounds=5, ticks=600, survivors=None, in_one_call=False):
    """A round is the opening `ticks` of a new battle, which must end with any survivors given. Returns the last.

    Setting up and compiling are not timed. Each tick is a call of `step`, unless they are played `in_one_call`.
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
        for arguments in [(ticks,)] if in_one_call else [()] * ticks:
            began = time.perf_counter()
            battle.step(*arguments)
            times.append(1000 * (time.perf_counter() - began))
        played.append(times)
        return battle

    def check(battle):
        assert survivors is None or battle.survivors() == survivors

    check(last := benchmark.pedantic(run, setup=start, teardown=check, rounds=rounds))
    benchmark.extra_info["tick_ms"] = median(map(sum, played)) / ticks
    if not in_one_call:
        benchmark.extra_info["worst_tick_ms"] = median(map(max, played))
    return last


def once(benchmark, work, *arguments):
    """For work that is run for a figure other than its own time, such as bytes or wins."""
    benchmark.group = "run once, for other figures"
    return benchmark.pedantic(work, arguments)


def bytes_in_use():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]
