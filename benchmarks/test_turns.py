"""The action queue and whole rounds, each against itself at a smaller size, and against the release."""

import pytest

from benchmarks.probes import soldiers
from benchmarks.rounds import once, play
from rulebots.turns import Action, ActionList, ActionProcessor, Trigger

pytestmark = pytest.mark.long


@pytest.mark.benchmark(group="turns: 1,000,000 actions, in queues of")
@pytest.mark.parametrize("length", [1000, 1_000_000])
def test_the_queue(benchmark, length):
    """Half go stale, and the rest each expand into one more."""

    def actions():
        last, triggers = ActionList([Action(int)]), [Trigger() for _ in range(1_000_000 // length)]
        return [
            (died, [Action(lambda: last, stale=died if n % 2 else None) for n in range(length)]) for died in triggers
        ]

    def run(batches):
        for died, batch in batches:
            queue = ActionProcessor()
            for action in batch:
                queue.add(action)
            died.fire()
            assert queue.drain() == length

    benchmark.pedantic(run, setup=lambda: ((actions(),), {}), rounds=3)


@pytest.mark.benchmark(group="turns: the first three rounds")
@pytest.mark.parametrize("units", [100, 1000, 10_000])
def test_rounds(benchmark, units):
    play(benchmark, lambda: soldiers(units), rounds=3, ticks=3)


@pytest.mark.benchmark(group="turns: the first three rounds")
@pytest.mark.parametrize("options", [{"walls": 0.15}, {"compile": False}], ids=["walls", "python"])
def test_other_rounds_of_1000(benchmark, options):
    play(benchmark, lambda: soldiers(1000, **options), rounds=3, ticks=3)


def test_against_the_release(benchmark, released, current):
    then = released.probe(released.cache("turns"), "turns")["round_ms"]
    now = once(benchmark, current.probe, current.cache("turns"), "turns")["round_ms"]
    benchmark.extra_info.update(released_ms=then, round_ms=now, times_as_fast=then / now)
