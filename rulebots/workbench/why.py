"""Asking a fighter's rules what they make of the world as it is, and leaving no trace of having asked."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

from rulebots.core.errors import InputError, RuleError
from rulebots.core.rule import IRule, is_passive, name_of
from rulebots.engine.extra_table import ExtraTable
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Handle
from rulebots.engine.runner import Runner
from rulebots.engine.table import Table
from rulebots.engine.views import RowActor
from rulebots.rules.combinators import Combinator, When
from rulebots.workbench.choices import explain_choice, explain_unasked, noting_score
from rulebots.workbench.explanation import Explanation, Verdict
from rulebots.workbench.lookahead import look_ahead
from rulebots.workbench.parts import parts_of
from rulebots.workbench.tracing import Trace
from rulebots.world.world import World


def why(world: World, who: int | Handle) -> Explanation:
    """Explain the choice that a fighter, or the one with this id, is about to make. The battle is not changed.

    `who` may also be an actor of a further table, such as a house.
    """
    extra = extra_table_of(world, who)
    runner, id = extra or world.runner, who.id if isinstance(who, Handle) else who
    table = runner.table
    if (slot := table.slot_of(id)) == NOBODY:
        ids = table.array("id")[table.array("present") != 0].tolist()
        nearest = (
            f" The nearest id is {min(ids, key=lambda other: abs(other - id))}." if ids and type(id) is int else ""
        )
        raise InputError(f"there is no {extra.kind if extra else 'fighter'} {id!r} at tick {world.tick:,}.{nearest}")
    me, stats = table.handle(slot), {}
    last = RowActor(me, runner).current
    if not extra:
        stats = {"health": me.health} | {name: cells[slot] for name, cells in world.table.stats.items()}
    memory: dict[str, object] = {name: cells[slot] for name, cells in me._table.memory.items() if cells[slot]}
    memory |= {name: other for name in me._table.recalled if (other := me.recall(name)) is not None}
    last_name = None if last is None else name_of(last)
    return Explanation(me.id, me.kind, world.tick, verdicts(world, slot, runner=runner), last_name, stats, memory)


def extra_table_of(world: World, who: int | Handle) -> ExtraTable | None:
    """The further table that it is in, up to date. A bare id is a fighter's."""
    for extra in world.extra_tables.values():
        if isinstance(who, extra.table.handle_class):
            extra.catch_up()
            return extra
    return None


def verdicts(world: World, slot: int, *, ask_all: bool = False, runner: Runner | None = None) -> list[Verdict]:
    """One for each rule in a row's list. With `ask_all`, those below the chosen one are asked too."""
    runner = runner or world.runner
    table = runner.table
    rules = runner.batches[table.rules[slot]].rules
    answers = [_blank(rule) for rule in rules]
    if table.deciding or world.table.deciding:
        raise RuleError("a rule cannot look into the world that it is running in")
    with world.python.rehearsal() as go_back, redirect_stdout(io.StringIO()):
        ahead = [] if ask_all else look_ahead(world, runner, slot)
        with world.rehearsal():
            table.acting = slot
            for place, (rule, verdict) in enumerate(zip(rules, answers, strict=True)):
                if obstacle := world.python.reach.obstacle(rule):
                    verdict.outcome, verdict.remark = "unknown", f"It holds a {obstacle}, which asking might use up."
                    continue
                if place < len(ahead):
                    go_back(ahead[place].state)
                if world.python.begin(rule):
                    runner.seed(slot, runner.batches[table.rules[slot]].steps[place][1])
                _ask(rule, verdict, table, slot)
                if place < len(ahead) and verdict.outcome in ("yes", "no") and not is_passive(rule):
                    verdict.outcome = "yes" if ahead[place].chosen else "no"  # there it had `me`, and no stand-in
                if verdict.outcome in ("yes", "error") and not ask_all:
                    break
            for rule, verdict in zip(rules, answers, strict=True):
                if verdict.outcome == "not asked":
                    explain_unasked(rule, verdict, table.handle(slot))
    return answers


def _blank(rule: IRule[Any]) -> Verdict:
    attributes = getattr(rule, "__dict__", {}).items()
    plain = {name: value for name, value in attributes if isinstance(value, int | float | str)}
    settings: dict[str, object] = {k: v for k, v in plain.items() if k[0] != "_" and k not in ("name", "passive")}
    name = name_of(rule) if hasattr(rule, "can_execute") else getattr(rule, "__name__", "<function>").strip("<>")
    parts = [_blank(part) for part in parts_of(rule)]
    if isinstance(rule, When):
        parts[0].name = f"if {parts[0].name}"
    return Verdict(name, settings=settings, parts=parts)


def _ask(rule: IRule[Any], verdict: Verdict, table: Table, slot: int) -> None:
    trace = Trace(me := table.handle(slot))
    trace.reads = verdict.reads
    try:
        with _listening_to_parts(rule, verdict, trace, me):
            verdict.outcome = "yes" if rule.can_execute(trace.me) else "no"
        trace.reads = {}  # the rule may have kept the stand-in
        if verdict.outcome == "yes" and is_passive(rule):
            verdict.outcome, table.commanding = "passive", slot
            rule.execute(me)  # the rules below see what it writes to memory
    except Exception as error:
        verdict.outcome, verdict.remark = "error", f"{type(error).__name__}: {str(error).rstrip('.')}."
    finally:
        table.commanding = NOBODY


@contextmanager
def _listening_to_parts(rule: IRule[Any], verdict: Verdict, trace: Trace, me: Handle) -> Iterator[None]:
    with ExitStack() as stack:
        for part, answer in zip(parts_of(rule), verdict.parts, strict=True):
            if not hasattr(part, "can_execute"):
                stack.enter_context(_listening_to(rule, "condition", answer, trace))
            # Without a __dict__, what a part reads is put down to the rule around it.
            elif hasattr(part, "__dict__") and "can_execute" not in vars(part):
                stack.enter_context(_listening_to(part, "can_execute", answer, trace))
                stack.enter_context(noting_score(part, answer, trace))
                stack.enter_context(_listening_to_parts(part, answer, trace, me))
        yield
    if isinstance(rule, Combinator):
        explain_choice(rule, verdict, me)


@contextmanager
def _listening_to(holder: object, name: str, verdict: Verdict, trace: Trace) -> Iterator[None]:
    ask, is_own = getattr(holder, name), name in vars(holder)

    def noted(me: Any) -> object:
        outer, trace.reads = trace.reads, verdict.reads
        verdict.outcome = "error"
        try:
            applies = ask(me)
            verdict.outcome = "yes" if applies else "no"
        finally:
            trace.reads = outer
        return applies

    vars(holder)[name] = noted
    try:
        yield
    finally:
        if is_own:
            vars(holder)[name] = ask
        else:
            del vars(holder)[name]
