import math
import random

import numpy as np
import pytest

from rulebots import World
from tests.tools import always, arena, once, random_ground


@pytest.mark.parametrize("speed", [15, 200, 10_000])
def test_the_first_contact_agrees_with_brute_force(speed):
    rng, hits = random.Random(speed), []
    for seed in range(25):
        world, ground = World(seed=seed, size=20, compile=False), random_ground(rng, 20, 0.04)
        world.terrain.lay(ground)
        aim = rng.uniform(-3, 3), rng.uniform(-3, 3)
        archer = world.factory.create(0, rules=[once(lambda me, aim=aim: me.shoot(aim))], reach=30, shot_speed=speed)
        world.factory.create_many(1, 12, rules=[always(lambda me: me.move_away_from((me.id - 6, 0)))], speed=12)
        world.factory.create_many(0, 12, rules=[])
        start, heading = np.array(archer.position), np.array(archer.direction_to(aim))
        walls, expected, ended = np.argwhere(ground == 0)[:, ::-1] - 9.5, [], False
        for tick in range(math.ceil(30 * 60 / speed)):
            before = np.column_stack([world.table.array(axis)[1:13] for axis in "xy"])
            world.step()
            if ended:
                continue
            after = np.column_stack([world.table.array(axis)[1:13] for axis in "xy"])
            shares = np.arange(0, min(1, 30 * 60 / speed), 0.002 * 60 / speed)[:, None, None]
            shot = start + heading * (tick + shares) * speed / 60
            touching = np.linalg.norm(before + (after - before) * shares - shot, axis=2) <= 0.45
            stopped = (np.linalg.norm(np.maximum(abs(shot - walls) - 0.5, 0), axis=2) <= 0.1).any(axis=1)
            for moment in np.flatnonzero(touching.any(axis=1) | stopped | (abs(shot[:, 0]).max(axis=1) > 10))[:1]:
                ended, expected = True, (np.flatnonzero(touching[moment])[:1] + 1).tolist()
        assert [me.id for me in world.characters if me.health < 5] == expected
        hits += expected
    assert 3 < len(hits) < 25


def test_shots_share_the_cooldown_and_outlive_their_owner():
    world, fired = World(compile=False), []
    world.factory.create(
        0, (0, 0), [once(lambda me: (fired.extend([me.shoot((9, 0)), me.shoot((9, 0))]), me.die()))], reach=8, damage=2
    )
    near, far = (world.factory.create(1, (x, 0), []) for x in (5, 7))
    world.step(5)
    snapshot = world.snapshot()
    for _ in range(2):
        world.restore(snapshot)
        world.step(60)
        assert (fired, near.health, far.health, near.last_attacker) == ([True, False], 3, 5, None)


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_a_grenade_flies_over_heads_and_bursts_on_its_target(friendly_fire):
    world = World(compile=False)
    world.factory.create(0, (0, 0), [once(lambda me: me.throw((6, 0), friendly_fire))], reach=8)
    others = [
        world.factory.create(team, spot, []) for team, spot in [(1, (3, 0)), (1, (6, 1.9)), (1, (8.1, 0)), (0, (6, -1))]
    ]
    world.step(60)
    assert [other.health for other in others] == [5, 4, 5, 5 - friendly_fire]
    assert world.table.shot_count == 0


def test_a_grenade_clears_walls_only_in_its_first_five_units():
    world, at = arena(" ".join(["a..#..b#c..."] + ["...#...#...."] * 11))
    world.factory.create(0, at["a"], [once(lambda me: me.throw(at["c"]))], reach=12, blast_radius=3)
    before, behind = (world.factory.create(1, at[name], []) for name in "bc")
    world.step(60)
    assert (before.health, behind.health) == (4, 5)


def test_many_blasts_on_a_crowd_all_count():
    world = World(compile=False)
    world.factory.create_many(0, 64, (-3, 0, -3, 0), [once(lambda me: me.throw((0, 0)))], reach=8, damage=1 / 32)
    world.factory.create_many(1, 100, (-1, -1, 1, 1), [])
    world.step(20)
    assert {me.health for me in world.characters if me.team == 1} == {3}
