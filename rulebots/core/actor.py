"""The first rule that applies is the one that runs."""

import math
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from rulebots.core.errors import InputError
from rulebots.core.mind import Mind
from rulebots.core.rule import IRule, checked, hook, is_passive

T = TypeVar("T")


class Actor(Generic[T]):
    """Drives `me`, which may be anything, with an ordered list of rules."""

    def __init__(self, me: T, rules: Iterable[IRule[T]]) -> None:
        self.me = me
        self._rules = checked(rules)
        self._current: IRule[T] | None = None
        self._mind = Mind(me)

    @property
    def rules(self) -> list[IRule[T]]:
        """The rules in order. Assigning or editing the list stops the current rule."""
        return _RuleList(self)

    @rules.setter
    def rules(self, rules: Iterable[IRule[T]]) -> None:
        self._change_rules(checked(rules))

    @property
    def current(self) -> IRule[T] | None:
        """The rule chosen last, if there was one."""
        return self._current

    def act(self, seconds: float = Mind.dt) -> IRule[T] | None:
        """Run the first rule that applies and return it. Passive rules above it run too.

        `seconds` is the time since it last acted, for rules such as `Cooldown`.
        """
        if not 0 <= seconds < math.inf:
            raise InputError(f"seconds must be a number, 0 or more, not {seconds!r}")
        self._wake(seconds)
        for rule in self._rules:
            if not rule.can_execute(self.me):
                continue
            if is_passive(rule):
                rule.execute(self.me)
                continue
            if rule is not self._current:
                self.stop()
                self._current = rule
                if on_enter := hook(rule, "on_enter"):
                    on_enter(self.me)
            rule.execute(self.me)
            return rule
        self.stop()
        return None

    def stop(self) -> None:
        """Leave the current rule, calling its `on_exit`."""
        rule, self._current = self._current, None
        if rule is not None and (on_exit := hook(rule, "on_exit")):
            self._wake(0)
            on_exit(self.me)

    def _wake(self, seconds: float) -> None:
        self._mind.serve(self.me)
        self._mind.age += seconds / Mind.dt

    def _change_rules(self, rules: tuple[IRule[T], ...]) -> None:
        self.stop()
        self._rules = rules


class _RuleList(list[IRule[T]]):
    """A copy of an actor's rules that hands every edit back, so that no edit is silently lost."""

    def __init__(self, actor: Actor[T]) -> None:
        super().__init__(actor._rules)
        self._actor = actor


def _handing_back(edit: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: _RuleList[Any], *arguments: Any, **keywords: Any) -> Any:
        result = edit(self, *arguments, **keywords)
        self._actor.rules = self
        return result

    return method


for _edit in ("append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort", "__setitem__", "__delitem__"):
    setattr(_RuleList, _edit, _handing_back(getattr(list, _edit)))
