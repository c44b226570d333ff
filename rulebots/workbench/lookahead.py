"""What rules will be keeping by the time that one fighter is asked. Those before it in the tick may change that."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from rulebots.engine.compiled_rule import CHOOSE, CHOOSE_WARILY, CompiledRule
from rulebots.engine.extra_table import ExtraTable
from rulebots.engine.python_state import PythonSnapshot
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import Batch
from rulebots.workbench.outside import ReachesOutside
from rulebots.world.world import World


class _Chosen(BaseException):
    """The rest of the tick is of no interest."""


def look_ahead(world: World, runner: Runner, slot: int) -> list[PythonSnapshot]:
    """One for each rule that this row will be asked, or none if nothing is kept. Call it in `PythonState.rehearsal`."""
    python, states = world.python, list[PythonSnapshot]()
    parts = world.parts if world.watched is None else (world,)
    parts = parts[: 1 + next(n for n, part in enumerate(parts) if runner in part.runners)]
    steps = {rule for part in parts for each in part.runners for batch in each.batches for rule, _ in batch.steps}
    rules = [step.rule for step in steps if step.entry is None and python.runs_users_code(step.rule)]
    if not rules or not world.decides_at_once or python.reach.obstacle(*rules):
        return states  # or else the turns before its own cannot be rehearsed
    with suppress(_Chosen, ReachesOutside, Exception):  # somebody else's error is not this fighter's story
        for part in parts:
            with part.rehearsal(), ExitStack() as stack:
                for each in part.runners:
                    if isinstance(each, ExtraTable):
                        each.catch_up()
                    stack.enter_context(_stopping_at(each, slot if each is runner else -1, states))
                    each.choose()
    return states


@contextmanager
def _stopping_at(runner: Runner, slot: int, states: list[PythonSnapshot]) -> Iterator[None]:
    table, watched, run = runner.table, runner.sweep, runner._sweep  # a profile is not to count this

    def sweep(batch: Batch, rule: CompiledRule, stage: int, place: int, start: int, end: int, out: int) -> int:
        asked = table.array("queue")[start:end] == slot
        if stage not in (CHOOSE, CHOOSE_WARILY) or not asked.any():
            return run(batch, rule, stage, place, start, end, out)
        at = start + int(asked.argmax())
        out = run(batch, rule, stage, place, start, at, out)
        states.append(runner.python.snapshot())
        if run(batch, rule, stage, place, at, at + 1, out) == out or len(states) == len(batch.steps):
            raise _Chosen
        return run(batch, rule, stage, place, at + 1, end, out + 1)

    runner.sweep = sweep
    try:
        yield
    finally:
        runner.sweep = watched
