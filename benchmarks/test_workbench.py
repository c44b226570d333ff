"""The shipped crowd of 1,000: its ticks, what the workbench adds to them, and how long the slowest seek takes."""

import itertools
from contextlib import ExitStack

import pytest

from benchmarks.rounds import play
from rulebots import load_scene
from rulebots.workbench.bench import Workbench


def crowd(compile=True):
    world = load_scene("crowd", compile=compile)
    world.prepare()
    return world


@pytest.mark.benchmark(group="crowd: 600 ticks")
def test_the_crowd(benchmark):
    """Over the first ten seconds, when nearly all are alive."""
    play(benchmark, crowd)


@pytest.mark.benchmark(group="crowd: 600 ticks")
def test_the_crowd_recorded_for_rewind(benchmark):
    with ExitStack() as benches:
        bench = play(benchmark, lambda: benches.enter_context(Workbench(crowd(), live=True)))
    (plain := crowd()).step(600)
    assert bench.world.digest() == plain.digest()


@pytest.mark.benchmark(group="crowd: why, the strip and the chart")
def test_inspecting(benchmark):
    def next_tick():
        bench.step()
        bench.selected = int(bench.world.table.array("id")[bench.world.table.array("health") > 0][0])

    def inspect():
        return bench.poll(), str(bench.why()), bench.history.choices(bench.selected, 240), bench.history.chart()

    with Workbench(crowd(), live=True) as bench:
        benchmark.pedantic(inspect, setup=next_tick, rounds=600)


@pytest.mark.long
@pytest.mark.benchmark(group="crowd: a seek, of which Max is the slowest")
@pytest.mark.parametrize(("compile", "ticks"), [(True, 3600), (False, 600)], ids=["compiled", "uncompiled"])
def test_seeking(benchmark, compile, ticks):
    bench, targets = Workbench(crowd(compile)), itertools.count(ticks - 1, -7)
    bench.step(ticks)
    benchmark.pedantic(lambda: bench.seek(next(targets)), rounds=ticks // 7)
