"""The numbers of a kind that a search may vary."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Self

from rulebots.combat.stats import DEFAULTS
from rulebots.core.errors import InputError, suggest
from rulebots.files.problems import shown
from rulebots.lab.variant import Data
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.world.kinds import BUILT_IN_STATS, finite


@dataclass(frozen=True)
class Parameter:
    """A stat such as `speed`, or a rule's setting such as `Flee.below`."""

    name: str
    low: float
    high: float
    step: float | None
    rule: int | None
    """For a setting, its rule's place in the list."""

    @classmethod
    def of(cls, name: str, span: Sequence[float], kind: Data) -> Self:
        if len(span) not in (2, 3):
            raise InputError(f"the range of {name} must be a low and a high number, and may add a step")
        low, high, *step = (finite(f"the range of {name}", number) for number in span)
        if not low < high:
            raise InputError(f"the range of {name} must run from low to high, not from {low:g} to {high:g}")
        if step and not (high - low) / 1e9 < step[0] <= high - low:
            raise InputError(f"the step of {name} must be more than 0 and fit in its range, not {step[0]:g}")
        return cls(name, low, high, step[0] if step else None, _rule_of(name, kind))

    def at(self, fraction: float) -> float:
        """The value at a fraction of the range, with no more digits than anyone would type."""
        width = self.high - self.low
        if self.step is None:
            return min(max(round(self.low + fraction * width, 2 - floor(log10(width))), self.low), self.high)
        last = floor(width / self.step + 1e-9)
        value = float(f"{self.low + min(floor(fraction * (last + 1)), last) * self.step:.12g}")
        return int(value) if self.low % 1 == self.step % 1 == 0 else value

    def read(self, kind: Data) -> object:
        """What the scene says, or None if it leaves it to a default."""
        holder, key = self._place(kind)
        defaults = DEFAULTS | (STOCK_KINDS[kind["like"]]()[1] if kind.get("like") in STOCK_KINDS else {})
        return holder.get(key, defaults.get(key) if self.rule is None else None)

    def set(self, kind: Data, value: float) -> None:
        holder, key = self._place(kind)
        holder[key] = value

    def _place(self, kind: Data) -> tuple[Data, str]:
        if self.rule is not None:
            return kind["rules"][self.rule], self.name.rpartition(".")[2]
        return (kind if self.name in BUILT_IN_STATS else kind["stats"]), self.name


def labels(rules: list[Data]) -> list[str]:
    """Each rule's name, with its place in the list if it is there more than once."""
    names = [entry["rule"].rpartition(":")[2] for entry in rules]
    return [f"{name}[{index}]" if names.count(name) > 1 else name for index, name in enumerate(names)]


def _rule_of(name: str, kind: Data) -> int | None:
    stats, rules = [*BUILT_IN_STATS, *kind.get("stats", {})], labels(kind["rules"])
    if name in stats:
        return None
    rule, dot, setting = name.rpartition(".")
    if not dot or setting == "rule":
        raise InputError(f"no stat named {shown(name)}. {suggest(name, stats)} Write a setting as Rule.setting")
    if rule not in rules:
        raise InputError(f"the kind has no rule named {shown(rule)}. {suggest(rule, rules)}")
    return rules.index(rule)
