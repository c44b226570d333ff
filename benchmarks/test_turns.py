"""The action queue and whole rounds, each against itself at a smaller size."""

import math
import time
from statistics import median

from rulebots import World
from rulebots.turns import Action, ActionList, ActionProcessor, Trigger


def _per_action(count):
    """Microseconds to queue one and to run or drop it. Half go stale, and the rest each expand into one more."""
    queue, died, last = ActionProcessor(), Trigger(), ActionList([Action(int)])
    actions = [Action(lambda: last, stale=died if n % 2 else None) for n in range(count)]
    start = time.process_time()
    for action in actions:
        queue.add(action)
    died.fire()
    assert queue.drain() == count
    return 1e6 * (time.process_time() - start) / count


def _per_round(count):
    """Milliseconds, over the first three rounds of a mixed battle with a unit to every nine cells."""
    world = World(seed=1, size=round(3 * math.sqrt(count)), systems={"turns": {}})
    for team in (0, 1):
        world.factory.create_many(team, count // 2, kind="soldier")
    start = time.process_time()
    world.step(3)
    return 1000 * (time.process_time() - start) / 3


def test_the_queue(table):
    runs = [(median(_per_action(1000) for _ in range(50)), _per_action(1_000_000)) for _ in range(3)]
    few, many = map(median, zip(*runs, strict=True))
    name, other = "an action, 1,000,000 queued", f"1,000 queued, {few:.2f} µs"
    table.add(name, f"{many:.2f} µs", other, f"{many / few:.1f}x the time", "flat: at most 1.5x", many <= 1.5 * few)


def test_rounds(table):
    _per_round(100)  # loads the machine code
    counts = (100, 1000, 10_000)
    runs = [[_per_round(count) for count in counts] for _ in range(3)]
    took = dict(zip(counts, map(median, zip(*runs, strict=True)), strict=True))
    for count in counts[1:]:
        table.slower(f"a round, {count:,} units", took[count], f"{count // 10:,} units", took[count // 10], at_most=15)
