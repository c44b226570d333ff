"""Choosing by utility score."""

import math
from collections.abc import Callable
from typing import Any

from rulebots.core.rule import name_of
from rulebots.rules.combinators import Around, Choosing, Combinator, Part, mind_of


class Best(Choosing):
    """Of the options that apply, the one whose `score(me)` is highest, and the first of equals.

    The one that is running counts for `inertia` more, as a share of its score, so that near ties do not dither.
    """

    def __init__(self, *options: Part, inertia: float = 0.1) -> None:
        if not 0 <= inertia < math.inf:
            raise ValueError(f"inertia must be 0 or more, such as 0.1 for a tenth, not {inertia}")
        self.inertia = float(inertia)
        super().__init__(*options)
        for option in options:
            if (name := _unscored(option)) is not None:
                raise TypeError(f"{name} has no score(me) method, which Best needs. Add one, or wrap it in Scored")

    def can_execute(self, me: Any) -> bool:
        now, chosen, highest = mind_of(me).rule_state[self._now], 0, -math.inf
        for index, option in enumerate(self.parts):
            if option.can_execute(me):
                score = option.score(me)
                if score is None or math.isnan(score):
                    raise ValueError(f"the score of {name_of(option)} must be a number, not {score}")
                if self._has(now, index):
                    score = score * (1 + self.inertia) if score > 0 else score / (1 + self.inertia)
                if chosen == 0 or score > highest or (score == highest and self.inertia and self._has(now, index)):
                    chosen, highest = 2**index, float(score)
        mind_of(me).rule_state[self._next] = chosen
        return chosen > 0


class Scored(Around):
    """`part` as an option of `Best`. Its `score` is a number, or a function of the fighter."""

    takes_passive_parts = False

    def __init__(self, part: Part, score: float | Callable[[Any], float]) -> None:
        if isinstance(score, type) or not (callable(score) or isinstance(score, int | float)):
            raise TypeError(f"the score must be a number or a function of the fighter, not {score!r}")
        self.worth: Any = score
        super().__init__(part)

    def can_execute(self, me: Any) -> bool:
        return bool(self.parts[0].can_execute(me))

    def score(self, me: Any) -> float:
        score: float = self.worth if isinstance(self.worth, (int, float)) else self.worth(me)
        return score


def _unscored(rule: object) -> str | None:
    """The name of a rule that would be asked for a score, and has none."""
    if isinstance(rule, Combinator) and type(rule).score is Combinator.score:
        return next(filter(None, map(_unscored, rule.parts)), None)
    return None if callable(getattr(rule, "score", None)) else name_of(rule)
