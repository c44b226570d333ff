"""A kind is a name for a rule list and stats that many fighters share."""

import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass

from rulebots.combat.character import CombatColumns
from rulebots.core.errors import InputError, closest
from rulebots.engine.snapshot import Rules
from rulebots.rules.kinds import STOCK_KINDS

DEFAULT_KIND = "fighter"
BASES = (DEFAULT_KIND, *STOCK_KINDS)
"""The kinds that any world has, and that another may be `like`."""
BUILT_IN_STATS = tuple(name for name, field in CombatColumns.fields.items() if field.stat)
_RESERVED = (*BUILT_IN_STATS, "health", "position", "rules")


@dataclass(frozen=True)
class Kind:
    rules: Rules
    stats: Mapping[str, float]
    like: str | None = None


def whole(name: str, value: object, lowest: int, highest: float = math.inf) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral) or not lowest <= int(value) <= highest:
        span = f"{lowest:,} or more" if highest == math.inf else f"from {lowest:,} to {highest:,}"
        raise InputError(f"{name} must be a whole number {span}, not {value!r}")
    return int(value)


def finite(name: str, value: object) -> float:
    if not isinstance(value, numbers.Real) or not abs(value) < 1e300:  # type: ignore[operator]
        raise InputError(f"{name} must be a finite number, not {value!r}")
    return float(value) + 0.0


def checked_stats(stats: Mapping[str, object]) -> dict[str, float]:
    checked = {name: finite(name, value) for name, value in stats.items()}
    for name, value in checked.items():
        if name not in _RESERVED and (meant := closest(name, _RESERVED, cutoff=0.85)):
            raise InputError(f'"{name}" is too like "{meant}" to be a stat of your own. Did you mean "{meant}"?')
        if name in _RESERVED and (value < 0 or (value == 0 and name == "max_health")):
            raise InputError(f"{name} must be {'more than 0' if name == 'max_health' else '0 or more'}, not {value:g}")
    return checked
