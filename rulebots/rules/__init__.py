"""The stock rules. They use nothing that a rule of your own cannot.

It imports `combat` and what lies below that.
"""

from rulebots.rules.basics import AttackEnemy, Die, FindEnemy, FollowEnemy, default_rules
from rulebots.rules.best import Best, Scored
from rulebots.rules.combinators import Commit, Cooldown, FirstOf, Parallel, Steps, When
from rulebots.rules.direct import Strike, Walk, direct_rules
from rulebots.rules.footwork import GiveGround, SpreadOut
from rulebots.rules.machine import Machine
from rulebots.rules.observation import Observation, observe
from rulebots.rules.policy import Policy
from rulebots.rules.ranged import Kite, Shoot, ThrowGrenade
from rulebots.rules.roaming import Flock, Guard, Patrol, Search, Wander
from rulebots.rules.squads import Advance, Escort, FallBack, Flank, FocusFire, HoldLine, KeepFormation, March
from rulebots.rules.survival import Flee, HealAlly, TakeCover
from rulebots.rules.targeting import FocusWeakest, Retaliate, Retarget
from rulebots.rules.zones import Defend

__all__ = [
    "Advance",
    "AttackEnemy",
    "Best",
    "Commit",
    "Cooldown",
    "Defend",
    "Die",
    "Escort",
    "FallBack",
    "FindEnemy",
    "FirstOf",
    "Flank",
    "Flee",
    "Flock",
    "FocusFire",
    "FocusWeakest",
    "FollowEnemy",
    "GiveGround",
    "Guard",
    "HealAlly",
    "HoldLine",
    "KeepFormation",
    "Kite",
    "Machine",
    "March",
    "Observation",
    "Parallel",
    "Patrol",
    "Policy",
    "Retaliate",
    "Retarget",
    "Scored",
    "Search",
    "Shoot",
    "SpreadOut",
    "Steps",
    "Strike",
    "TakeCover",
    "ThrowGrenade",
    "Walk",
    "Wander",
    "When",
    "default_rules",
    "direct_rules",
    "observe",
]
