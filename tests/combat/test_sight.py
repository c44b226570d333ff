import itertools
import math
import random

import numpy as np
import pytest

from rulebots import World
from rulebots.rules import FindEnemy, Search
from tests.tools import arena, dummy, once, random_ground


def crosses_a_wall(ground, a, b):
    """Clip the line to every wall's square."""
    corners = np.argwhere(ground == 0)[:, ::-1] - len(ground) / 2
    ends = [(corners + edge - a) / np.subtract(b, a) for edge in (0, 1)]
    return (np.maximum(np.minimum(*ends).max(axis=1), 0) < np.minimum(np.maximum(*ends).min(axis=1), 1)).any()


@pytest.mark.parametrize("seed", range(6))
def test_sight_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    world, ground = World(seed=seed, size=20), random_ground(rng, 20, 0.15)
    world.terrain.lay(ground)
    senses = [
        {"sight": rng.choice([4, 9, 99]), "view_angle": rng.choice([60, 200, 360]), "line_of_sight": rng.random() < 0.7}
        for _ in range(40)
    ]
    everyone = [
        world.factory.create(index % 2, rules=[once(lambda me: me.move_away_from(me))], **own)
        for index, own in enumerate(senses)
    ]
    world.step()
    for me, own in zip(everyone, senses, strict=True):
        seen = []
        for other in everyone[1 - me.team :: 2]:
            turn = math.remainder(math.atan2(other.y - me.y, other.x - me.x) - me.facing, math.tau)
            hidden = own["line_of_sight"] and crosses_a_wall(ground, me.position, other.position)
            if me.distance_to(other) < own["sight"] and abs(math.degrees(turn)) <= own["view_angle"] / 2 and not hidden:
                seen.append(other)
            assert me.can_see(other) == (other in seen)
        assert (set(me.enemies_within(50)), len(me.enemies_within(50))) == (set(seen), len(seen))
        assert me.nearest_enemy() == min(seen, key=me.distance_to, default=None)


def test_the_default_is_to_see_everything():
    world, at = arena("a#b .#. .#.")
    me, watcher = world.factory.create(0, at["a"]), world.factory.create(1, at["b"], line_of_sight=True)
    assert (me.nearest_enemy(), watcher.nearest_enemy()) == (watcher, None)


def test_a_lost_enemy_is_looked_for_where_it_was_last_seen():
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [FindEnemy(), Search()], sight=5)
    prey = world.factory.create(1, (4, 0), [])
    world.step()
    assert me.last_seen == (4, 0)
    prey.x = 6
    world.step()
    prey.x = 14
    assert (me.has_enemy, me.last_seen) == (False, (6, 0))
    world.step(200)
    assert (round(me.x), me.last_seen) == (5, None)


def test_it_knows_who_hit_it_hardest_last():
    world = World(compile=False)
    me = world.factory.create(0, rules=[])
    assert (me.last_attacker, me.unhurt_for) == (None, math.inf)
    hitters = [
        world.factory.create(1, rules=[once(lambda it: it.hurt(me, it.damage))], damage=harm) for harm in (0.5, 1, 1)
    ]
    world.step(31)
    assert (me.last_attacker, me.unhurt_for) == (hitters[1], 0.5)


@pytest.mark.parametrize("systems", [{}, {"turns": {}}], ids=["real time", "turns"])
@pytest.mark.parametrize("seed", range(2))
def test_sight_and_blows_are_mutual_even_past_a_corner(seed, systems):
    world, ground = World(size=9, compile=False, systems=systems), random_ground(random.Random(seed), 9, 0.15)
    world.terrain.lay(ground)
    middles = [(x - 4, y - 4) for y, x in np.argwhere(ground).tolist()]
    crowd = [dummy(world, 0, spot, line_of_sight=True, reach=20) for spot in middles]
    answers = set()
    for one, other in itertools.combinations(crowd, 2):
        one.enemy, other.enemy = other, one
        answers |= {(one.can_see(other), other.can_see(one)), (one.close_to_enemy, other.close_to_enemy)}
    assert answers == {(True, True), (False, False)}
