"""A fighter, as a rule sees it."""

from rulebots.combat.alliances import ALLIANCES
from rulebots.combat.condition import CONDITION
from rulebots.combat.health import HEALTH
from rulebots.combat.movement import MOVEMENT
from rulebots.combat.projectiles import PROJECTILES
from rulebots.combat.senses import SENSES
from rulebots.combat.sight import SIGHT
from rulebots.combat.spawning import SPAWNING, Spawning
from rulebots.combat.stats import STATS
from rulebots.combat.terrain import TERRAIN
from rulebots.combat.weapons import WEAPONS, WeaponColumns
from rulebots.engine.system import System


class Character(Spawning):
    """Made by `world.factory`. Reads see the world as the tick began; commands take effect when it ends."""

    __slots__ = ()


_ALWAYS = (STATS, HEALTH, MOVEMENT, SENSES, WEAPONS, System(WeaponColumns, Character))
_ASLEEP_UNTIL_USED = (TERRAIN, SIGHT, ALLIANCES, PROJECTILES, CONDITION, SPAWNING)
COMBAT = _ALWAYS + _ASLEEP_UNTIL_USED
