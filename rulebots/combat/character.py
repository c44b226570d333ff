"""A fighter, as a rule sees it."""

from rulebots.combat.alliances import ALLIANCES, Allied
from rulebots.combat.condition import CONDITION, ConditionColumns, Conditioned
from rulebots.combat.drawing import Drawing, DrawingColumns
from rulebots.combat.health import HEALTH
from rulebots.combat.movement import MOVEMENT
from rulebots.combat.news import NEWS, NewsColumns
from rulebots.combat.progress import PROGRESS
from rulebots.combat.projectiles import PROJECTILES
from rulebots.combat.senses import SENSES
from rulebots.combat.sight import SIGHT
from rulebots.combat.spawning import SPAWNING, SpawnColumns, Spawning
from rulebots.combat.squads.columns import SquadColumns
from rulebots.combat.squads.squad import SQUADS, Serving
from rulebots.combat.stats import STATS
from rulebots.combat.targets import TargetColumns, Targeting
from rulebots.combat.team_state import TEAM_STATE, SharingState, TeamStateColumns
from rulebots.combat.terrain import TERRAIN
from rulebots.combat.weapons import WEAPONS
from rulebots.engine.mechanics import Mechanics


class CombatColumns(
    SquadColumns, DrawingColumns, NewsColumns, SpawnColumns, ConditionColumns, TargetColumns, TeamStateColumns
):
    """The table of fighters, which every world has."""


class Character(Serving, Drawing, Spawning, Conditioned, Allied, Targeting, SharingState):
    """Made by `world.factory`. Reads see the world as the tick began; commands take effect when it ends."""

    __slots__ = ()
    _table: CombatColumns


_ALWAYS = (STATS, HEALTH, MOVEMENT, SENSES, WEAPONS, Mechanics(CombatColumns, Character))
_ASLEEP_UNTIL_USED = (TERRAIN, PROGRESS, SIGHT, ALLIANCES, PROJECTILES, CONDITION, SPAWNING, TEAM_STATE, NEWS, SQUADS)
COMBAT = _ALWAYS + _ASLEEP_UNTIL_USED
