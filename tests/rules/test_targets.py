"""Whom stock fighters choose, and how they shoot."""

import itertools

import pytest

from rulebots import World
from rulebots.rules import (
    AttackEnemy,
    Die,
    FindEnemy,
    FocusWeakest,
    FollowEnemy,
    Guard,
    Patrol,
    Retaliate,
    Shoot,
    ThrowGrenade,
    When,
)
from rulebots.rules.kinds import STOCK_KINDS
from tests.tools import WAYS, arena, dummy, every_way, prepared, seconds_until, some_ways


def open_ground(way, **options):
    return World(seed=WAYS.index(way), compile=False, **options)


@every_way
def test_a_soldier_prefers_an_enemy_whom_it_can_reach(way):
    picture = """
        ..............
        .###..........
        .#w#.S......e.
        .###..........
        .............."""
    world, at = arena(picture, way)
    world.factory.create(0, at["S"], kind="soldier")
    dummy(world, 1, at["w"])
    free = dummy(world, 1, at["e"])
    assert seconds_until(world, lambda: free.health < 5, 5) < 3


@every_way
def test_an_archer_takes_the_clear_shot(way):
    picture = """
        ...#..........
        ...#..........
        ..w#.A.....e..
        ...#..........
        ...#.........."""
    world, at = arena(picture, way)
    world.factory.create(0, at["A"], kind="archer")
    dummy(world, 1, at["w"])
    plain = dummy(world, 1, at["e"])
    assert seconds_until(world, lambda: plain.health < 5, 3) < 1


@every_way
def test_an_archer_steps_aside_for_a_clear_line(way):
    world, at = arena("......... ......... .A..#..e. ......... .........", way)
    me = world.factory.create(0, at["A"], kind="archer")
    enemy = dummy(world, 1, at["e"])
    assert seconds_until(world, lambda: enemy.health < 5, 3) < 1.5
    assert me.distance_to(enemy) > 4


@every_way
def test_a_soldier_does_not_dither_between_two_detours(way):
    picture = """
        ...a.............
        ################.
        .....S...........
        .################
        .............b..."""
    world, at = arena(picture, way)
    me, foes = world.factory.create(0, at["S"], kind="soldier"), [dummy(world, 1, at[name]) for name in "ab"]
    targets = set()
    assert seconds_until(world, lambda: targets.add(me.enemy.id) or min(foe.health for foe in foes) < 5, 15) < 11
    assert len(targets) == 1


@every_way
@pytest.mark.parametrize("hold_fire", [0, 70])
def test_a_volley_is_spread_over_those_whom_one_arrow_kills(way, hold_fire):
    world = open_ground(way)
    rules = [Die(), FocusWeakest(), FindEnemy(), When(lambda me: me.tick >= hold_fire, Shoot())]
    for n in range(6):
        world.factory.create(0, way(0, n - 2.5), rules, reach=10, cooldown=3)
        dummy(world, 1, way(5 + 0.3 * n, 1.2 * n - 1), max_health=1)
    world.step(hold_fire + 60)
    assert world.survivors() == [6, 0]


@every_way
def test_an_arrow_meets_a_steady_walker(way):
    for distance, start in itertools.product((2, 4, 7), (-2, -0.5, 1.5)):
        world = open_ground(way)
        world.factory.create(0, (0, 0), kind="archer")
        walker = world.factory.create(1, way(distance, start), [Patrol([way(distance, 14)])])
        world.step(45)
        assert walker.health == 4, (distance, start)


@every_way
def test_a_grenadier_spares_itself_and_its_allies(way):
    world = open_ground(way)
    rules = [Die(), FindEnemy(), ThrowGrenade(friendly_fire=True)]
    me, ally = world.factory.create(0, (0, 0), rules, kind="grenadier"), dummy(world, 0, way(0, 5))
    near, guarded, alone = (dummy(world, 1, way(*at), max_health=10) for at in [(1.2, 0), (0.5, 5), (-6, 0)])
    world.step(10 * 60)
    assert (me.health, ally.health, guarded.health) == (4, 5, 10)
    assert min(near.health, alone.health) < 10


@every_way
def test_a_guard_answers_fire_from_outside_its_circle(way):
    world = open_ground(way)
    rules = [Die(), Retaliate(), Guard((0, 0), 3), FindEnemy(), FollowEnemy(), AttackEnemy()]
    world.factory.create(0, (0, 0), rules, kind="soldier")
    world.factory.create(1, way(4.5, 0), [Die(), FindEnemy(), Shoot()], kind="archer")
    assert world.run(20 * 60) == 0


@some_ways
@pytest.mark.parametrize("kind", ["soldier", "archer", "grenadier"])
def test_fire_from_out_of_sight_is_answered(way, kind):
    world = open_ground(way)
    world.factory.create(0, (0, 0), kind=kind, sight=3, max_health=30)
    sniper = world.factory.create(1, way(7, 0), [FindEnemy(), Shoot()], kind="archer", max_health=30)
    assert seconds_until(world, lambda: sniper.health < 30, 8) < 8


@every_way
def test_a_medic_gives_up_on_a_patient_who_is_walled_in(way):
    world, at = arena(".###..... .#w#.M.p. .###.....", way)
    world.factory.create(0, at["M"], kind="medic")
    walled, patient = dummy(world, 0, at["w"], health=1), dummy(world, 0, at["p"], health=3)
    world.step(240)
    assert (walled.health, patient.health) == (1, 5)


@pytest.mark.parametrize("walls", [False, True], ids=["open", "walls"])
def test_every_battle_between_stock_kinds_ends(walls):
    picture = " ".join(["." * 20] * 7 + ["....##...##...##...." if walls else "." * 20] * 6 + ["." * 20] * 7)
    pairs = [*itertools.combinations_with_replacement(STOCK_KINDS, 2)]
    for (seed, kinds), count in itertools.product(enumerate(pairs), (1, 2, 6)):
        world, _ = arena(picture, seed=seed, collisions=True, compile=True)
        for team, area in enumerate([(-10, -3, -7, 3), (7, -3, 10, 3)]):
            world.factory.create_many(team, count, area, kind=kinds[team])
        prepared(world).run(180 * 60)
        assert world.decided, (kinds, count)
