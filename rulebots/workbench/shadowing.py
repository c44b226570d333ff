"""Why fighters chose as they did in a real tick, for those of them whose rule it changed.

`why` rehearses a coming tick for one fighter. This has the same verdicts from the tick itself, which costs far less for
many, and holds where they choose one after another. A rehearsal only picks those who are worth tracing.
"""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.compiled_rule import CHOOSE, CHOOSE_WARILY, CompiledRule
from rulebots.engine.runner import Runner
from rulebots.engine.schedule import Batch
from rulebots.workbench.explanation import Verdict
from rulebots.workbench.outside import ReachesOutside, kept_in
from rulebots.workbench.tracing import Tracer
from rulebots.workbench.why import blank_verdict
from rulebots.world.world import World

Choices = dict[int, list[Verdict]]
"""By id."""


@contextmanager
def shadowing(world: World, parts: Collection[World], ids: Array | None) -> Iterator[Choices]:
    """Around one tick of these parts. What it gives fills up for those with these ids, or with None for everyone."""
    choices: Choices = {}
    python, witness = world.python, world.python.witness
    python.witness = None  # its checksums depend on how the rows are split
    try:
        with ExitStack() as stack:
            for runner, rows in _changing(world, parts, ids).items():
                if rows.any():
                    stack.enter_context(_swept_by(runner, _Shadow(runner, rows, choices).sweep))
            yield choices
    finally:
        python.witness = witness


def _changing(world: World, parts: Collection[World], ids: Array | None) -> dict[Runner, Array]:
    """Which of the wanted rows are about to change rule. Where that cannot be rehearsed, any may."""
    wanted = {part.runner: part.table.array("present") != 0 for part in parts}
    if ids is not None:
        wanted = {runner: rows & np.isin(runner.table.array("id"), ids) for runner, rows in wanted.items()}
    python, parts = world.python, [part for part in parts if wanted[part.runner].any()]
    rules = [each.rule for part in parts for each in part.runner.compiled_rules if each.entry is None]
    own = [rule for rule in rules if python.runs_users_code(rule)]
    if not (parts and world.decides_at_once) or (own and python.reach.obstacle(*own)):
        return wanted
    # An error is left for the tick itself to raise.
    with python.rehearsal() if own else nullcontext(), kept_in(bool(own)), suppress(ReachesOutside, Exception):
        for part in parts:
            runner, column, count = part.runner, part.table.array, part.table.count
            with part.rehearsal(), _swept_by(runner, runner._plain_sweep):  # a profile is not to count this
                runner.choose()
                wanted[runner] &= (column("next_choice") != column("choice"))[:count]
    return wanted


@contextmanager
def _swept_by(runner: Runner, sweep: object) -> Iterator[None]:
    before, vars(runner)["sweep"] = runner.sweep, sweep
    try:
        yield
    finally:
        runner.sweep = before


class _Shadow:
    """Takes some rows out of each sweep, to run them in Python under a tracer."""

    def __init__(self, runner: Runner, rows: Array, choices: Choices) -> None:
        self._runner, self._inner, self._choices = runner, runner.sweep, choices
        self._rows = np.append(rows, False)  # which stands for those who come later
        self._asked: dict[int, tuple[Tracer, list[Verdict]]] = {}

    def sweep(self, batch: Batch, rule: CompiledRule, stage: int, number: int, start: int, end: int, out: int) -> int:
        queue = self._runner.table.array("queue")[start:end]
        for at in (start + np.flatnonzero(self._rows.take(queue, mode="clip"))).tolist():
            if start < at:
                out = self._inner(batch, rule, stage, number, start, at, out)
            out, start = self._trace(batch, rule, stage, number, at, out), at + 1
        return self._inner(batch, rule, stage, number, start, end, out) if start < end else out

    def _trace(self, batch: Batch, rule: CompiledRule, stage: int, place: int, at: int, out: int) -> int:
        table, is_choice = self._runner.table, stage in (CHOOSE, CHOOSE_WARILY)
        slot = table.queue[at]
        tracer, verdicts = self._asked.get(slot, (None, []))
        if not tracer or (is_choice and any(it.outcome != "not asked" for it in verdicts[place:])):  # it chooses anew
            rules = self._runner.batches[table.rules[slot]].rules
            verdicts = [blank_verdict(each) for each in rules]
            tracer, _ = self._asked[slot] = Tracer(table.handle(slot), rules, verdicts), verdicts
        if not rule.unchanged():
            rule.refresh()
        entry, rule.entry, applied = rule.entry, None, table.applied
        try:
            last = tracer.run(place, partial(self._inner, batch, rule, stage, place, at, at + 1, out))
        finally:
            rule.entry = entry
        if is_choice:
            verdicts[place].outcome = "yes" if last == out else "passive" if table.applied > applied else "no"
            # In a turn of several choices, one that finds no rule changes nothing.
            if last == out or table.id[slot] not in self._choices:
                self._choices[table.id[slot]] = verdicts
        return last
