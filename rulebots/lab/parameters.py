"""The range over which a search varies a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import Self

from rulebots.core.errors import InputError
from rulebots.lab.subject import HeadCount, Target
from rulebots.world.kinds import finite


@dataclass(frozen=True)
class Parameter:
    """A stat such as `speed`, a rule's setting such as `Flee.below`, or a head count."""

    name: str
    low: float
    high: float
    step: float | None
    target: Target

    @classmethod
    def of(cls, name: str, span: Sequence[float], target: Target) -> Self:
        if len(span) not in (2, 3):
            raise InputError(f"the range of {name} must be a low and a high number, and may add a step")
        low, high, *step = (finite(f"the range of {name}", number) for number in span)
        if not low < high:
            raise InputError(f"the range of {name} must run from low to high, not from {low:g} to {high:g}")
        if step and not (high - low) / 1e9 < step[0] <= high - low:
            raise InputError(f"the step of {name} must be more than 0 and fit in its range, not {step[0]:g}")
        return cls(name, low, high, step[0] if step else 1 if isinstance(target, HeadCount) else None, target)

    def at(self, fraction: float) -> float:
        """The value at a fraction of the range, with no more digits than anyone would type."""
        width = self.high - self.low
        if self.step is None:
            return min(max(round(self.low + fraction * width, 2 - floor(log10(width))), self.low), self.high)
        last = floor(width / self.step + 1e-9)
        value = float(f"{self.low + min(floor(fraction * (last + 1)), last) * self.step:.12g}")
        return int(value) if self.low % 1 == self.step % 1 == 0 else value
