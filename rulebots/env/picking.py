"""The rules by which an agent's fighter obeys its picks, and tells what it may pick next. They compile as any do."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from rulebots.compiler.twins import fail
from rulebots.core.rule import Rule, hook, is_passive, name_of
from rulebots.engine.snapshot import Rules
from rulebots.env.seats import OWN, Seated


class Picked(Rule[Seated]):
    """A rule that runs only on its `action`, or, if it is one of the fighter's own, when there is no agent."""

    def __init__(self, rule: Any, action: int, is_own: bool) -> None:
        self.rule, self.action, self.is_own, self.name = rule, action, is_own, name_of(rule)
        vars(self).update({name: own for name in ("on_enter", "on_exit") if (own := hook(rule, name))})

    @property
    def asks(self) -> Rules:
        return (self.rule,)

    def can_execute(self, me: Seated) -> bool:
        pick = me.env_pick
        return (self.is_own if pick == OWN else pick == self.action) and bool(self.rule.can_execute(me))

    def execute(self, me: Seated) -> None:
        self.rule.execute(me)


def pickable(own: Rules, actions: Rules) -> Rules:
    """The list that an agent's fighter runs."""
    listed = [(rule, action, actions is own) for action, rule in enumerate(actions)]
    unlisted = [] if actions is own else [(rule, OWN, True) for rule in own]
    return tuple(rule if is_passive(rule) else Picked(rule, action, mine) for rule, action, mine in unlisted + listed)


class Look(Rule[Seated]):
    """Writes a fighter's mask and observation. It runs between ticks, and all else that it does is forgotten."""

    name = "observe"

    def __init__(self, lists: Sequence[Rules], width: int, observe: Callable[[Any], Any], length: int) -> None:
        self.lists: tuple[tuple[Any, ...], ...] = tuple(lists)
        self.width, self.observe, self.length = width, observe, length

    def can_execute(self, me: Seated) -> bool:
        for menu, rules in enumerate(self.lists):
            if menu == me.env_menu:
                for rule in rules:
                    if isinstance(rule, Picked):
                        if rule.action != OWN:
                            me.env_mask(rule.action, self.width, bool(rule.rule.can_execute(me)))
                    elif rule.can_execute(me):
                        me.run_passive(rule)
        numbers = self.observe(me)
        if len(numbers) != self.length:
            fail("it gave {} numbers, after {} at first. Always give as many", len(numbers), self.length)
        for place, number in enumerate(numbers):
            if not math.isfinite(number):
                fail("it gave {}, which a learner cannot use. Cap it, as in min(number, 100)", number)
            me.env_observation(place, self.length, float(number))
        return False

    def execute(self, me: Seated) -> None:
        """It never applies."""
