"""The clock and the memory that rules made of rules need, for a `me` that is not one of a world's fighters."""

import weakref
from collections import defaultdict
from typing import Any

from rulebots.core.errors import RuleError
from rulebots.core.rule import IRule

_by_id: "weakref.WeakValueDictionary[int, Mind]" = weakref.WeakValueDictionary()  # `me` may be a dict, or have slots


class Mind:
    """An `Actor` owns one. Its members are named as a fighter's are."""

    dt = 1 / 60

    def __init__(self, me: Any) -> None:
        self.age = 0.0
        self.rule_state: defaultdict[str, float] = defaultdict(float)
        self.serve(me)

    def serve(self, me: Any) -> None:
        """Become the one that rules find for `me`, which may have other actors too."""
        self._me, _by_id[id(me)] = me, self

    @staticmethod
    def of(me: object) -> "Mind":
        mind = _by_id.get(id(me))
        if mind is None or mind._me is not me:
            raise RuleError(f"this rule keeps state for {me!r:.60}, so run it through Actor(me, rules).act()")
        return mind

    @property
    def is_alive(self) -> bool:
        return bool(getattr(self._me, "is_alive", True))

    def run_passive(self, rule: IRule[Any]) -> None:
        rule.execute(self._me)
