"""Short ways to stage a situation."""

from rulebots import Rule, World
from rulebots.rules import default_rules


def always(do, name=None):
    return Rule.of(lambda me: True, do, name)


def once(do):
    return Rule.of(lambda me: me.tick == 0, do)


def brawl(rules, *, compile, count=24, seed=3, **options):
    """Two teams of medics and soldiers, with `rules` in front of the stock ones."""
    world = World(seed=seed, size=8, compile=compile, **options)
    listed = [*rules, *default_rules()]
    for index in range(count):
        world.factory.create(index % 2, rules=listed, kind="medic" if index % 3 == 0 else "soldier", mana=index)
    return world


def played_both_ways(*rules, ticks=150):
    """Assert that compiling changes nothing. Returns the compiled world, and its profile of the first rule."""
    compiled, interpreted = brawl(rules, compile=True), brawl(rules, compile=False)
    profile = compiled.profile()
    for _ in range(ticks // 10):
        compiled.step(10)
        interpreted.step(10)
        assert compiled.digest() == interpreted.digest()
    return compiled, profile.rows()[0]
