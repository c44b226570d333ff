"""Gather, craft, equip, loot and trade. None of them names an item: the recipe table decides."""

import math

from rulebots.core.rule import Rule
from rulebots.crafting.crafter import Crafter

__all__ = ["Craft", "Equip", "Gather", "Loot", "Trade"]

_MARGIN = 1.5


def _is_at_ease(me: Crafter, safe: float) -> bool:
    """Starting work takes more room than going on with it, or a fighter would dither at the edge of `safe`."""
    is_working = me.rule_state["working_until"] >= me.age
    return me.nearest_enemy(within=safe if is_working or safe == 0 else safe + _MARGIN) is None


def _settle_in(me: Crafter) -> None:
    me.rule_state["working_until"] = me.age + 1


class Gather(Rule[Crafter]):
    """Fetch the nearest scattered piece that it wants, while no enemy is nearer than `safe`."""

    def __init__(self, within: float = math.inf, safe: float = 4.0) -> None:
        self.within, self.safe = float(within), float(safe)

    def can_execute(self, me: Crafter) -> bool:
        return me.nearest_resource(self.within) is not None and _is_at_ease(me, self.safe)

    def execute(self, me: Crafter) -> None:
        _settle_in(me)
        if not me.pick_up() and (place := me.nearest_resource()):
            me.move_towards(place)


class Loot(Rule[Crafter]):
    """Fetch what others have dropped, if it is better gear or a part of the plan."""

    def __init__(self, within: float = 6.0, safe: float = 2.0) -> None:
        self.within, self.safe = float(within), float(safe)

    def can_execute(self, me: Crafter) -> bool:
        return me.nearest_loot(self.within) is not None and _is_at_ease(me, self.safe)

    def execute(self, me: Crafter) -> None:
        _settle_in(me)
        if not me.pick_up() and (place := me.nearest_loot()):
            me.move_towards(place)


class Craft(Rule[Crafter]):
    """Work on the next step towards the target, while no enemy is nearer than `safe`."""

    def __init__(self, safe: float = 3.0) -> None:
        self.safe = float(safe)

    def can_execute(self, me: Crafter) -> bool:
        return me.can_craft and _is_at_ease(me, self.safe)

    def execute(self, me: Crafter) -> None:
        _settle_in(me)
        me.craft()


class Equip(Rule[Crafter]):
    """Put on the most valuable gear that it holds."""

    def can_execute(self, me: Crafter) -> bool:
        return me.can_equip

    def execute(self, me: Crafter) -> None:
        me.equip()


class Trade(Rule[Crafter]):
    """Go to a nearby ally and swap a piece, if that brings both nearer their targets."""

    def __init__(self, safe: float = 4.0) -> None:
        self.safe = float(safe)

    def can_execute(self, me: Crafter) -> bool:
        return me.trade_partner is not None and _is_at_ease(me, self.safe)

    def execute(self, me: Crafter) -> None:
        _settle_in(me)
        if not me.trade() and (partner := me.trade_partner):
            me.move_towards(partner)
