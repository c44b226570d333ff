"""Asking a fighter's rules what they make of the world as it is, and leaving no trace of having asked."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any

from rulebots.combat.character import Character
from rulebots.core.errors import InputError
from rulebots.core.rule import IRule, is_passive, name_of
from rulebots.engine.fields import NOBODY
from rulebots.workbench.explanation import Explanation, Verdict
from rulebots.workbench.keepsake import Keepsake, shared_generators_kept
from rulebots.workbench.tracing import Trace
from rulebots.world.world import World


def why(world: World, who: int | Character) -> Explanation:
    """Explain the choice that a fighter, or the one with this id, is about to make. The battle is not changed."""
    table, id = world.table, who.id if isinstance(who, Character) else who
    if (slot := table.slot_of(id)) == NOBODY:
        ids = table.array("id")[table.array("present") != 0].tolist()
        nearest = (
            f" The nearest id is {min(ids, key=lambda other: abs(other - id))}." if ids and type(id) is int else ""
        )
        raise InputError(f"there is no fighter {id!r} at tick {world.tick:,}.{nearest}")
    me, last = world.characters[id], world.actors[id].current
    stats = {"health": me.health} | {name: cells[slot] for name, cells in table.stats.items()}
    memory: dict[str, object] = {name: cells[slot] for name, cells in table.memory.items() if cells[slot]}
    memory |= {name: other for name in table.recalled if (other := me.recall(name)) is not None}
    last_name = None if last is None else name_of(last)
    return Explanation(me.id, me.kind, world.tick, verdicts(world, slot), last_name, stats, memory)


def verdicts(world: World, slot: int, *, ask_all: bool = False) -> list[Verdict]:
    """One for each rule in a row's list. With `ask_all`, those below the chosen one are asked too."""
    table = world.table
    rules = world.runner.batches[table.rules[slot]].rules
    answers = [_blank(rule) for rule in rules]
    with world.rehearsal(), shared_generators_kept(), redirect_stdout(io.StringIO()), ExitStack() as undo:
        table.acting = slot
        for rule, verdict in zip(rules, answers, strict=True):
            keepsake = Keepsake(rule)
            if keepsake.obstacle:
                verdict.outcome = "unknown"
                verdict.remark = f"It holds a {keepsake.obstacle}, which asking might use up."
                continue
            undo.callback(keepsake.put_back)
            _ask(rule, verdict, world, slot)
            if verdict.outcome in ("yes", "error") and not ask_all:
                break
    return answers


def _blank(rule: IRule[Any]) -> Verdict:
    attributes = getattr(rule, "__dict__", {}).items()
    plain = {name: value for name, value in attributes if isinstance(value, int | float | str)}
    settings: dict[str, object] = {k: v for k, v in plain.items() if k[0] != "_" and k not in ("name", "passive")}
    return Verdict(name_of(rule), settings=settings, parts=[_blank(part) for part in getattr(rule, "parts", ())])


def _ask(rule: IRule[Any], verdict: Verdict, world: World, slot: int) -> None:
    table = world.table
    trace = Trace(me := table.handle(slot))
    trace.reads = verdict.reads
    try:
        with _listening_to_parts(rule, verdict, trace):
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
def _listening_to_parts(rule: IRule[Any], verdict: Verdict, trace: Trace) -> Iterator[None]:
    with ExitStack() as stack:
        for part, answer in zip(getattr(rule, "parts", ()), verdict.parts, strict=True):
            # Without a __dict__, what a part reads is put down to the rule around it.
            if hasattr(part, "__dict__") and "can_execute" not in vars(part):
                stack.enter_context(_listening_to(part, answer, trace))
                stack.enter_context(_listening_to_parts(part, answer, trace))
        yield


@contextmanager
def _listening_to(part: IRule[Any], verdict: Verdict, trace: Trace) -> Iterator[None]:
    can_execute = part.can_execute

    def noted(me: Any) -> bool:
        outer, trace.reads = trace.reads, verdict.reads
        verdict.outcome = "error"
        try:
            applies = can_execute(me)
        finally:
            trace.reads = outer
        verdict.outcome = "yes" if applies else "no"
        return applies

    vars(part)["can_execute"] = noted
    try:
        yield
    finally:
        del vars(part)["can_execute"]
