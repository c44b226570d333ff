"""A fighter, as a rule sees it."""

from rulebots.combat.health import HEALTH
from rulebots.combat.movement import MOVEMENT
from rulebots.combat.senses import SENSES
from rulebots.combat.stats import STATS
from rulebots.combat.weapons import WEAPONS, Fighting, WeaponColumns
from rulebots.engine.system import System


class Character(Fighting):
    """Made by `world.factory`. Reads see the world as the tick began; commands take effect when it ends."""

    __slots__ = ()


COMBAT = (STATS, HEALTH, MOVEMENT, SENSES, WEAPONS, System(WeaponColumns, Character))
"""The systems that every world has."""
