from rulebots import World
from rulebots.rules import AttackEnemy, Cooldown, FindEnemy, FirstOf, FollowEnemy
from rulebots.rules.kinds import STOCK_KINDS


def every_system():
    """Walls, allies, places, a wave, combinators and each stock kind."""
    world = World(seed=4, size=8, collisions=True, compile=False)
    world.terrain.lay(["....", ".#..", "....", "...."])
    world.teams.ally(0, 2)
    world.places["home"] = (1, 1)
    for number, kind in enumerate(STOCK_KINDS):
        world.factory.create(number % 3, kind=kind)
    world.factory.create(1, rules=[FirstOf(FindEnemy(), Cooldown(AttackEnemy(), 0.2), FollowEnemy())], armour=0.5)
    world.factory.add_wave(1, 2, at=0.5, every=0.75, times=3)
    return world
