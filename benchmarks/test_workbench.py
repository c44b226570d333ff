"""What the workbench adds to a frame of the shipped crowd of 1,000, and how long its slowest seek takes."""

import time

import pytest

from benchmarks.table import ms
from rulebots import load_scene
from rulebots.workbench.bench import Workbench


def timed(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - began)


def crowd(compile=True):
    world = load_scene("crowd", compile=compile)
    world.prepare()
    return world


def test_a_frame(table):
    """Over the first ten seconds, when nearly all are alive."""
    plain, world = crowd(), crowd()
    with Workbench(world, live=True) as bench:

        def inspect():
            bench.selected = next(iter(world.table.array("id")[world.table.array("health") > 0].tolist()))
            return bench.poll(), str(bench.why()), bench.history.choices(bench.selected, 240), bench.history.chart()

        times = [(timed(plain.step), timed(bench.step), timed(inspect)) for _ in range(600)]
    bare, recorded, inspected = (sum(column) / len(times) for column in zip(*times, strict=True))
    assert world.digest() == plain.digest()
    table.add("a tick at 1,000, recorded for rewind", ms(recorded), f"bare, {ms(bare)}", f"{ms(recorded - bare)} more")
    table.add("why, the strip and the chart", ms(inspected))


@pytest.mark.parametrize(("compile", "ticks"), [(True, 3600), (False, 600)], ids=["compiled", "in Python"])
def test_seeking(table, compile, ticks):
    bench = Workbench(crowd(compile))
    bench.step(ticks)
    worst = max(timed(bench.seek, tick) for tick in range(ticks - 1, 0, -7))
    name = f"slowest seek at 1,000, {'compiled' if compile else 'in Python'}"
    table.add(name, ms(worst), "", "", "100 ms", worst < 100)
