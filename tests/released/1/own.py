from rulebots import Rule


class Rally(Rule):
    passive = True

    def __init__(self, every: int = 10) -> None:
        self.every = every

    def can_execute(self, me):
        return me.is_alive and me.has_enemy and me.tick % self.every == 0

    def execute(self, me):
        me.memory["rallies"] += 1
        me.remember("foe", me.enemy)
        me.add_stat(me, "mana", 1)
        me.give_effect(me, "haste", 2)


def is_hurt(me):
    return me.health < me.max_health


def held_out(world):
    return 0 if world.tick >= 6000 else None
