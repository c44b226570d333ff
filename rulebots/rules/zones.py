"""Rules about the zones that a scene names."""

from typing import Annotated

from rulebots.combat.character import Character
from rulebots.core.rule import Rule

Zone = Annotated[str, "the name of a zone"]


class Defend(Rule[Character]):
    """Keep to a zone: leave intruders to the rules below, and walk back rather than chase anyone out of it."""

    waits = True

    def __init__(self, zone: Zone) -> None:
        self.zone = zone

    def can_execute(self, me: Character) -> bool:
        if not me.is_alive or me.close_to_enemy:
            return False
        return not (me.has_enemy and me.enemy.is_in(self.zone))

    def execute(self, me: Character) -> None:
        me.set_enemy(me.nearest_enemy())
        if not me.is_in(self.zone):
            me.move_towards(me.place(self.zone))
