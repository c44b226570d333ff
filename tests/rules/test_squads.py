import math

import pytest

from rulebots import World
from rulebots.rules import (
    Advance,
    AttackEnemy,
    Die,
    Escort,
    FallBack,
    FindEnemy,
    Flank,
    FocusFire,
    FollowEnemy,
    HoldLine,
    KeepFormation,
    March,
    Patrol,
    Shoot,
)
from tests.tools import dummy, seconds_until


def field(compile=False):
    return World(size=40, collisions=True, compile=compile)


def fighting(*rules):
    return [Die(), *rules, FindEnemy(), FollowEnemy(), AttackEnemy()]


def test_a_line_that_holds_faces_the_enemy_is_not_lured_out_and_fells_whoever_comes():
    world = field()
    squad = world.squads.create(0, 7, (-5, 0), rules=fighting(HoldLine((0, 0))))
    bait = dummy(world, 1, (0, 12))
    world.step(400)
    assert squad.is_formed and squad.has_reached((0, 0)) and squad.heading == pytest.approx((0, 1), abs=0.01)
    assert bait.health == bait.max_health
    bait.position = (0, 1.5)
    assert seconds_until(world, lambda: not bait.is_alive, 4) < 4
    world.step(60)
    assert squad.is_formed and squad.front.length < 1


def test_a_march_passes_each_stop_and_then_the_squad_advances_in_line_and_fights():
    world = field()
    squad = world.squads.create(0, 6, (-15, 0), rules=fighting(March([(-10, 8), (-4, 8)]), Advance()))
    enemy = dummy(world, 1, (5, -8))
    assert seconds_until(world, lambda: (squad.front - (-10, 8)).length < 1, 8) < 8
    assert seconds_until(world, lambda: squad.leader.distance_to(enemy) < 7, 15) < 15 and squad.is_formed
    assert world.run(600) == 0


def test_riders_go_round_a_line_and_strike_its_end_first():
    world = field()
    line = world.squads.create(1, 10, (5, 0), rules=fighting(KeepFormation()))
    riders = world.squads.create(0, 6, (-15, 3), "wedge", kind="cavalry", rules=fighting(Flank(), Advance()))
    assert seconds_until(world, lambda: line.strength < 1 or riders.strength < 1, 15) < 15
    assert [it for it in line if it.health < it.max_health] == [max(line, key=lambda it: it.position.y)]
    assert max(it.position.x for it in riders) > 5 and min(it.position.y for it in riders) > 4.5


def test_archers_who_focus_fell_two_with_a_volley_that_would_be_spread_over_six():
    def felled(*rules):
        world = field()
        world.squads.create(0, 6, (0, 0), spacing=1.5, kind="archer", rules=[*rules, FindEnemy(), Shoot()])
        world.squads.create(1, 6, (5, 0), spacing=1.5, rules=[Die()], max_health=3)
        world.step(50)
        return 6 - world.survivors()[1]

    assert (felled(FocusFire()), felled()) == (2, 0)


def test_an_escort_keeps_its_ring_round_a_walking_ward_and_stops_an_attacker():
    world = field()
    ward = world.factory.create(0, (-10, 0), [Die(), Patrol([(10, 0), (10, 10)])], "envoy", speed=2)
    squad = world.squads.create(0, 10, (-10, 0), "ring", rules=fighting(Escort("envoy")))
    assert seconds_until(world, lambda: ward.distance_to(squad.position) > 0.6, 6) == math.inf and ward.x > 0
    world.factory.create(1, (10, -6))
    assert world.run(600) == 0 and ward.health == ward.max_health


def test_a_mauled_squad_falls_back_in_line_facing_the_enemy_and_then_goes_in_again():
    world = field()
    squad = world.squads.create(0, 6, (0, 0), rules=fighting(FallBack((-8, 0), seconds=1), Advance()))
    dummy(world, 1, (1, 0), max_health=100)
    world.step(30)
    for me in squad:
        me.health = 2
    assert seconds_until(world, lambda: squad.position.x < -7, 8) < 8
    assert squad.is_formed and all(abs(me.facing) < 0.1 for me in squad)
    assert 1 < seconds_until(world, lambda: squad.position.x > -3, 8) < 8


def test_every_squad_rule_compiles_and_plays_as_it_does_in_python():
    def battle(compile):
        world = field(compile)
        world.terrain.fill((-1, 4, 1, 6), 0)
        world.factory.create(0, (-6, -6), kind="medic")
        world.squads.create(0, 5, (-6, -6), "ring", rules=fighting(Escort("medic"), KeepFormation()))
        world.squads.create(0, 6, (-4, 0), rules=fighting(FallBack((-9, 0), 0.8), March([(-3, 0)]), Advance()))
        world.squads.create(0, 3, (-6, 8), "wedge", kind="cavalry", rules=fighting(Flank()))
        world.squads.create(1, 8, (3, 0), "column", kind="archer", rules=[Die(), FocusFire(), Shoot(), HoldLine()])
        return world

    compiled, interpreted = battle(True), battle(False)
    profile = compiled.profile()
    compiled.prepare()
    compiled.step(300)
    interpreted.step(300)
    assert compiled.digest() == interpreted.digest()
    assert {row.rule: row.status for row in profile.rows() if row.status != "compiled"} == {}
