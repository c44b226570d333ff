"""Short ways to stage a situation."""

import re

import numpy as np

from rulebots import Rule, World
from rulebots.rules import default_rules


def always(do, name=None):
    return Rule.of(lambda me: True, do, name)


def once(do):
    return Rule.of(lambda me: me.tick == 0, do)


def prepared(world):
    """With all its machine code. A battle does not wait for that, so a short test would check only Python."""
    world.prepare()
    return world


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
    compiled.prepare()
    for _ in range(ticks // 10):
        compiled.step(10)
        interpreted.step(10)
        assert compiled.digest() == interpreted.digest()
    return compiled, profile.rows()[0]


def arena(picture, **options):
    """A world whose ground is drawn in text, a unit to a tile, and where each letter in the picture stands."""
    rows = picture.split()
    world = World(size=len(rows), **{"compile": False, **options})
    world.terrain.lay(["".join("." if tile.isalpha() else tile for tile in row) for row in rows])
    half = len(rows) / 2
    tiles = [(tile, (x + 0.5 - half, half - y - 0.5)) for y, row in enumerate(rows) for x, tile in enumerate(row)]
    return world, {tile: spot for tile, spot in tiles if tile.isalpha()}


def random_ground(rng, side, share, longest=None):
    """Square ground with scattered short walls, for comparisons with brute force."""
    ground = np.ones((side, side))
    while (ground == 0).mean() < share:
        x, y, length = rng.randrange(side), rng.randrange(side), rng.randint(1, longest or max(side // 5, 2))
        ground[(slice(y, y + length), x) if rng.random() < 0.5 else (y, slice(x, x + length))] = 0
    return ground


def in_wall(ground, x, y):
    """For numbers or arrays, on ground of a unit to a tile."""
    side = len(ground)
    row, column = (np.clip(np.floor(np.asarray(v) + side / 2).astype(int), 0, side - 1) for v in (y, x))
    return ground[row, column] == 0


def answers(explained):
    """An explanation's text, without the lines that ran."""
    return [line for line in str(explained).splitlines() if not re.match(r" *(\d|->|execute, in)", line)]
