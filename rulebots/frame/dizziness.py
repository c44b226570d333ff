"""How the view reels when the hero is unwell."""

import math
from collections.abc import Iterable

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.frame import Gauge

WIDEST = 36.0  # pixels
_POISON = 0.7


def unsteadiness(me: Character, gauges: Iterable[Gauge], is_poisoned: bool) -> float:
    """From 0 to 1. Wounds, and whatever a system's gauges say is dizzying, count once they are past half."""
    ills = [1 - me.health / me.max_health, *(gauge.share for gauge in gauges if gauge.dizzies)]
    return min(sum(max(2 * ill - 1, 0) for ill in ills) + _POISON * is_poisoned, 1.0)


def sway(amount: float, seconds: float) -> Vec:
    """In pixels. No period divides another, so the path does not seem to repeat."""
    across = 0.7 * math.sin(1.9 * seconds) + 0.3 * math.sin(4.3 * seconds)
    up = 0.5 * math.sin(2.7 * seconds + 1) + 0.2 * math.sin(0.8 * seconds)
    return Vec(across, up) * (amount * WIDEST)
