"""Short ways to stage a land."""

from rulebots import World

BARE = {"springs": 0, "bushes": 0, "capacity": 0, "epidemics": False}


def land(seed=0, compile=False, **settings):
    """With nothing in it but what is asked for."""
    return World(seed=seed, size=20, compile=compile, systems={"life": BARE | settings})


def creature(world, *rules, team=0, at=(0, 0), hunger=0, thirst=0, food=0, water=0, **stats):
    """One whose needs stay as given, and that does not age, unless its stats say so."""
    me = world.factory.create(team, at, rules, **{"appetite": 0, "lifespan": 0, **stats})
    me.hunger, me.thirst, me.food, me.water = hunger, thirst, food, water
    return me
