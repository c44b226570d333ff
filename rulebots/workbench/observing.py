"""Watching rules as they run. Afterwards it is too late: passive rules leave no mark, and rows may have gone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulebots.engine.columns import Array
from rulebots.engine.compiled_rule import CHOOSE, CHOOSE_WARILY, CompiledRule
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import Batch


class RuleTurn(NamedTuple):
    """One rule's turn with those of one list who had not chosen yet."""

    batch: Batch
    rule: CompiledRule
    place: int
    asked: Array
    """Their slots."""
    chosen: Array
    """The slots of those who chose it. Nobody chooses a passive rule."""
    applied: int
    """For how many it applied."""
    first_order: int


@contextmanager
def observing(runner: Runner, watcher: Callable[[RuleTurn], object]) -> Iterator[None]:
    """Call `watcher` after each rule's turn, while its commands are still waiting."""
    inner, table = runner.sweep, runner.table

    def sweep(batch: Batch, rule: CompiledRule, stage: int, place: int, start: int, end: int, out: int) -> int:
        if stage not in (CHOOSE, CHOOSE_WARILY):
            return inner(batch, rule, stage, place, start, end, out)
        asked, applied, orders = table.array("queue")[start:end].copy(), table.applied, table.orders
        last = inner(batch, rule, stage, place, start, end, out)
        chosen = asked[table.array("next_choice")[asked] == place] if last - out < end - start else asked[:0]
        watcher(RuleTurn(batch, rule, place, asked, chosen, len(chosen) + table.applied - applied, orders))
        return last

    runner.sweep = sweep
    try:
        yield
    finally:
        runner.sweep = inner
