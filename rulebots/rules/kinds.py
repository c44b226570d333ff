"""The stock kinds: each gives new rule objects, and the stats that differ from a plain fighter's."""

from collections.abc import Callable

from rulebots.combat.character import Character
from rulebots.core.rule import IRule
from rulebots.rules.basics import AttackEnemy, Die, FindEnemy, FollowEnemy
from rulebots.rules.footwork import GiveGround, SpreadOut
from rulebots.rules.ranged import Kite, Shoot, ThrowGrenade
from rulebots.rules.roaming import Search
from rulebots.rules.survival import HealAlly
from rulebots.rules.targeting import FocusWeakest, Retaliate, Retarget


def _choosing() -> list[IRule[Character]]:
    return [Retaliate(), Retarget(), FocusWeakest(), FindEnemy()]


def _melee() -> list[IRule[Character]]:
    return [*_choosing(), GiveGround(), FollowEnemy(), AttackEnemy(), Search()]


STOCK_KINDS: dict[str, Callable[[], tuple[list[IRule[Character]], dict[str, float]]]] = {
    "soldier": lambda: (
        [Die(), *_melee()],
        {"max_health": 6},
    ),
    "archer": lambda: (
        [Die(), *_choosing(), Shoot(), Kite(), FollowEnemy(), Search()],
        {"max_health": 3, "reach": 8, "cooldown": 1.2},
    ),
    "medic": lambda: (
        [Die(), HealAlly(), *_melee()],
        {"max_health": 4, "speed": 2.8, "reach": 1.2},
    ),
    "grenadier": lambda: (
        [Die(), *_choosing(), ThrowGrenade(), SpreadOut(), Kite(3), FollowEnemy(), Search()],
        {"max_health": 4, "speed": 2.2, "damage": 1.5, "reach": 7, "cooldown": 3, "shot_speed": 9, "blast_radius": 1.8},
    ),
    "brute": lambda: (
        [Die(), *_melee()],
        {"max_health": 12, "speed": 1.8, "damage": 2.5, "cooldown": 1.6, "reach": 1.2, "armour": 0.5},
    ),
    "cavalry": lambda: (
        [Die(), *_melee()],
        {"max_health": 8, "speed": 5, "damage": 1.5, "reach": 1.4},
    ),
}
