"""Mixed kinds on a map with walls, sight and projectiles; and whether good tactics win."""

import math
import random
from functools import partial

from benchmarks.peers import Vectorised, starts
from benchmarks.race import race
from rulebots import World
from rulebots.rules import Search, Wander
from rulebots.rules.kinds import STOCK_KINDS
from tests.rules.test_library import FOCUSED, KITING, STANDING, wins
from tests.tools import random_ground


def mixed_battle(count):
    side = round(128 * math.sqrt(count / 1000))
    world = World(seed=1, size=side, collisions=True)
    world.terrain.lay(random_ground(random.Random(1), side, 0.08, longest=12))
    for kind in STOCK_KINDS:
        rules = [*world.factory.kind(kind).rules, Search(), Wander()]
        world.factory.define(kind, rules, like=kind, sight=12, view_angle=220, line_of_sight=True)
        for team in (0, 1):
            world.factory.create_many(team, count // 10, kind=kind)
    world.prepare()
    return world


def test_mixed_kinds_among_walls(table):
    mixed_battle(1000).step(100)
    contestants = {
        "small": partial(mixed_battle, 1000),
        "Vectorised": partial(Vectorised, starts(1000, "uniform", 1)[1]),
        "large": partial(mixed_battle, 10_000),
    }
    small, peer, large = (timing.mean for timing in race(contestants, 3).values())
    table.slower("tactics, 1,000 on 128 x 128", small, "Vectorised at 1,000", peer, at_most=10)
    table.slower("tactics, 10,000 on 405 x 405", large, "tactics at 1,000", small, at_most=15)


def test_good_tactics_win(table):
    kiting, standing, focused = ((rules, "archer", 10) for rules in (KITING, STANDING, FOCUSED))
    soldiers = (None, "soldier", 20)
    for name, won, must in [
        ("kiting against standing archers", wins(kiting, standing, 100), True),
        ("focus fire against nearest first", wins(focused, standing, 100), True),
        ("the same, with 12 health each", wins(focused, standing, 100, max_health=12), True),
        ("10 kiting archers against 20 soldiers", wins(kiting, soldiers, 100), False),
        ("10 standing archers against 20 soldiers", wins(standing, soldiers, 100), False),
    ]:
        table.add(name, f"{won} wins in 100 seeds", target="most" * must, met=won > 50 if must else None)
