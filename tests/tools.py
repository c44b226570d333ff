"""Short ways to stage a situation."""

import math
import re
from typing import NamedTuple

import numpy as np
import pytest

from rulebots import Rule, World
from rulebots.rules import Die, default_rules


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


class Way(NamedTuple):
    """One of the eight ways to lay a map down. Call it to carry a point or a direction of the drawing along."""

    turns: int = 0
    mirrored: bool = False

    def __call__(self, x, y):
        x = -x if self.mirrored else x
        for _ in range(self.turns):
            x, y = -y, x
        return x + 0, y + 0

    def back(self, x, y):
        """Where a point of the world is in the drawing."""
        return (self if self.mirrored else Way(-self.turns % 4))(x, y)

    def __str__(self):
        return f"{'mirrored-' * self.mirrored}{90 * self.turns}"


AS_DRAWN = Way()
WAYS = [Way(turns, mirrored) for mirrored in (False, True) for turns in range(4)]
every_way = pytest.mark.parametrize("way", WAYS, ids=str)
some_ways = pytest.mark.parametrize("way", [AS_DRAWN, Way(1, mirrored=True)], ids=str)


class Spots(dict):
    """Where each letter of a map stands. `all` gives every place of one that is drawn several times."""

    def __init__(self, tiles):
        super().__init__(tiles)
        self._tiles = tiles

    def all(self, letter):
        return [spot for tile, spot in self._tiles if tile == letter]


def arena(picture, way=AS_DRAWN, **options):
    """A world whose ground is drawn in text, a unit to a tile, and its `Spots`.

    Walls fill it up to a square. Each way but the first also has a seed of its own.
    """
    rows = picture.split()
    side = max(len(rows), *map(len, rows))
    rows, half = [row.ljust(side, "#") for row in rows + [""] * (side - len(rows))], (side - 1) / 2
    tiles = [(tile, way(x - half, half - y)) for y, row in enumerate(rows) for x, tile in enumerate(row)]
    ground = {spot: "." if tile.isalpha() else tile for tile, spot in tiles}
    seed = {} if way == AS_DRAWN else {"seed": 1 + WAYS.index(way)}
    world = World(size=side, **{"compile": False, **seed, **options})
    world.terrain.lay(["".join(ground[x - half, half - y] for x in range(side)) for y in range(side)])
    return world, Spots([(tile, spot) for tile, spot in tiles if tile.isalpha()])


def dummy(world, team, position, **stats):
    """A fighter who does nothing but die."""
    return world.factory.create(team, position, [Die()], **stats)


def seconds_until(world, condition, limit):
    """Play until the condition holds. It is infinity if `limit` seconds pass first."""
    for tick in range(1, round(limit * 60) + 1):
        world.step()
        if condition():
            return tick / 60
    return math.inf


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
