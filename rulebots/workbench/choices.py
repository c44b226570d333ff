"""What combinators keep goes by names that tell a reader nothing. This puts it into words, in their verdicts."""

import math
from typing import Any

from rulebots.rules.best import Best
from rulebots.rules.combinators import Combinator
from rulebots.rules.machine import Machine, State
from rulebots.workbench.explanation import Verdict
from rulebots.workbench.parts import parts_of


def explain_choices(rule: object, verdict: Verdict, me: Any) -> None:
    """Call it when a rule has been asked, before it is executed. A machine that was not asked still shows its state."""
    for part, answer in zip(parts_of(rule), verdict.parts, strict=True):
        explain_choices(part, answer, me)
    if isinstance(rule, Combinator):
        _explain(rule, verdict, me)


def _explain(rule: Combinator, verdict: Verdict, me: Any) -> None:
    now, _, timer = (_take(verdict, name) for name in (rule._now, rule._next, rule._timer))
    if timer is not None:  # an age, which is shown as a tick of the world's clock
        verdict.reads.pop("age", None)
        verdict.reads["tick"] = me.tick
        if 0 < timer < math.inf:
            verdict.reads["until tick"] = math.ceil(timer) + me.tick - me.age
    if isinstance(rule, Best) and now is not None:
        _explain_best(rule, verdict, me)
    elif isinstance(rule, Machine):
        _explain_machine(rule, verdict, me)
    elif isinstance(rule, State):
        verdict.reads.clear()
        for index, part in enumerate(verdict.parts):
            if part.outcome == "yes" and rule._has(rule._passive, index):
                part.outcome = "passive"


def note_score(rule: object, verdict: Verdict, score: object, reads: dict[str, object]) -> None:
    """Put an option's score first in its verdict, and with it what the score was made from."""
    made_from = {path: value for path, value in reads.items() if not _is_kept_by(rule, path)}
    verdict.reads = {"score": score} | verdict.reads | made_from


def _explain_best(rule: Best, verdict: Verdict, me: Any) -> None:
    for index, option in enumerate(verdict.parts):
        if rule._is_next(me, index):
            verdict.reads["best"] = option.name
        elif option.outcome == "yes":
            option.outcome = "outscored"
        if rule._has(me.rule_state[rule._now], index) and rule.inertia:
            verdict.reads["inertia favours"] = option.name


def _explain_machine(rule: Machine, verdict: Verdict, me: Any) -> None:
    """Keep the transitions that leave the fighter's state, and the rules of the state that it ends in."""
    if (number := _take(verdict, rule._state)) is None:  # it was not asked
        number = me.rule_state[rule._state]
    since, was, now = _take(verdict, rule._since), int(number) - 1 if number else rule._start, rule._index(me)
    arrows, states = verdict.parts[: len(rule.transitions)], verdict.parts[len(rule.transitions) :]
    verdict.reads, verdict.settings = {"state": states[was].name}, {}
    if since is not None:
        verdict.reads["seconds in it"] = round((me.age - since) * me.dt, 2)
    if now != was:
        verdict.reads["goes to"] = states[now].name
    leaving = [arrow for arrow, transition in zip(arrows, rule.transitions, strict=True) if transition.leaves(was)]
    is_open = since is not None
    for arrow in leaving:
        arrow.settings.clear()  # its name has them
        if is_open and arrow.outcome == "not asked":  # it is too soon
            arrow.outcome = "no"
        is_open = is_open and arrow.outcome == "no"
    verdict.parts = [*leaving, states[now]]


def _take(verdict: Verdict, name: str) -> Any:
    return verdict.reads.pop(f'rule_state["{name}"]', None)


def _is_kept_by(rule: object, path: str) -> bool:
    return isinstance(rule, Combinator) and path == f'rule_state["{rule._next}"]'
