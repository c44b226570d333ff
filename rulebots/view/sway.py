"""How the view reels when the hero is unwell."""

import math

from rulebots.combat.character import Character
from rulebots.core.vec import Vec
from rulebots.view.controls import Controls

_WIDEST = 36.0  # pixels
_POISON = 0.7


def poisoned_for(controls: Controls, me: Character) -> int:
    """In ticks. It does not ask `has_effect`, which would wake a system and so change the world."""
    table = controls.battle.world.table
    return max(table.poison_until[table.slot_of(me.id)] - table.tick, 0) if table.condition else 0


def unsteadiness(controls: Controls, me: Character) -> float:
    """From 0 to 1. Wounds, and whatever a system's gauges say is dizzying, count once they are past half."""
    gauges = [gauge for system in controls.systems for gauge in system.gauges(me)]
    ills = [1 - me.health / me.max_health, *(gauge.share for gauge in gauges if gauge.dizzies)]
    return min(sum(max(2 * ill - 1, 0) for ill in ills) + _POISON * (poisoned_for(controls, me) > 0), 1.0)


def sway(amount: float, seconds: float) -> Vec:
    """In pixels. No period divides another, so the path does not seem to repeat."""
    across = 0.7 * math.sin(1.9 * seconds) + 0.3 * math.sin(4.3 * seconds)
    up = 0.5 * math.sin(2.7 * seconds + 1) + 0.2 * math.sin(0.8 * seconds)
    return Vec(across, up) * (amount * _WIDEST)
