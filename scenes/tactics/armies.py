from rulebots import Character, Rule


class StandAndShoot(Rule[Character]):
    """Halt the squad while it has somebody in range. Only those whom an enemy is upon give way."""

    waits = True

    def can_execute(self, me: Character) -> bool:
        return me.has_squad and me.squad.leader.nearest_enemy(within=me.reach - 1) is not None

    def execute(self, me: Character) -> None:
        me.squad.halt()
        if threat := me.nearest_enemy(within=3):
            me.move_away_from(threat)
        else:
            me.keep_formation()
