"""Asking a fighter's rules what they make of the world as it is, and leaving no trace of having asked."""

from typing import Any

from rulebots.core.errors import InputError, RuleError
from rulebots.core.rule import IRule, is_passive, name_of
from rulebots.engine.compiled_rule import CHOOSE
from rulebots.engine.extra_table import ExtraTable
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import Handle
from rulebots.engine.runner import Runner
from rulebots.engine.views import RowActor
from rulebots.rules.combinators import When
from rulebots.workbench.choices import explain_choices
from rulebots.workbench.explanation import Explanation, Verdict
from rulebots.workbench.lookahead import look_ahead
from rulebots.workbench.outside import ReachesOutside, kept_in
from rulebots.workbench.parts import parts_of
from rulebots.workbench.tracing import Tracer
from rulebots.world.world import World


def why(world: World, who: int | Handle) -> Explanation:
    """Explain what a fighter, or the one with this id, is about to choose and to do. The battle is not changed.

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
    answers = [blank_verdict(rule) for rule in rules]
    if table.deciding or world.table.deciding:
        raise RuleError("a rule cannot look into the world that it is running in")
    users_code = any(world.python.runs_users_code(each.rule) for each in runner.compiled_rules)
    with world.python.rehearsal() as go_back, kept_in(users_code):
        ahead = [] if ask_all else look_ahead(world, runner, slot)
        with world.rehearsal():
            tracer = Tracer(table.handle(slot), rules, answers)
            for place, (rule, verdict) in enumerate(zip(rules, answers, strict=True)):
                if obstacle := world.python.reach.obstacle(rule):
                    verdict.outcome, verdict.remark = "unknown", f"It holds a {obstacle}, which asking might use up."
                    continue
                if place < len(ahead):
                    go_back(ahead[place])
                _ask(runner, slot, place, verdict, tracer, may_execute=is_passive(rule) or not ask_all)
                if verdict.outcome in ("yes", "error") and not ask_all:
                    break
            table.acting = slot
            for rule, verdict in zip(rules, answers, strict=True):
                if verdict.outcome == "not asked":
                    explain_choices(rule, verdict, table.handle(slot))
    return answers


def blank_verdict(rule: IRule[Any]) -> Verdict:
    attributes = getattr(rule, "__dict__", {}).items()
    plain = {name: value for name, value in attributes if isinstance(value, int | float | str)}
    settings: dict[str, object] = {k: v for k, v in plain.items() if k[0] != "_" and k not in ("name", "passive")}
    name = name_of(rule) if hasattr(rule, "can_execute") else getattr(rule, "__name__", "<function>").strip("<>")
    parts = [blank_verdict(part) for part in parts_of(rule)]
    if isinstance(rule, When):
        parts[0].name = f"if {parts[0].name}"
    return Verdict(name, settings=settings, parts=parts)


def _ask(runner: Runner, slot: int, place: int, verdict: Verdict, tracer: Tracer, may_execute: bool) -> None:
    table = runner.table
    batch = runner.batches[table.rules[slot]]
    step, number = batch.steps[place]

    def turn() -> bool:
        """Returns whether the rule was chosen."""
        if may_execute:
            table.queue[0], table.regroup = slot, 1
            return runner._interpret(batch, step, CHOOSE, number, 0, 1, 1) == 1
        table.acting = slot
        if runner.python.begin(step.rule):
            runner.seed(slot, number)
        return bool(step.rule.can_execute(table.handle(slot)))

    applied, cause = table.applied, None
    try:
        is_chosen = tracer.run(place, turn)
        verdict.outcome = "yes" if is_chosen else "passive" if table.applied > applied else "no"
    except ReachesOutside as stop:
        verdict.remark, cause = f"It goes on to {stop}, which asking must not do.", "unknown"
    except Exception as error:
        verdict.remark, cause = f"{type(error).__name__}: {str(error).rstrip('.')}.", "error"
    table.applied = applied  # a profile is not to count this
    table.opened.clear()
    if cause and verdict.outcome != "yes":
        verdict.outcome = "unknown" if cause == "unknown" else "error"
    elif cause and step.passive:
        verdict.outcome = "passive" if cause == "unknown" else "error"
