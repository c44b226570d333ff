import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Vec, World
from rulebots.rules import Die
from tests.tools import always, once


def stage(do, **stats):
    """Someone at the origin who does something on the first tick, and an idle enemy within reach."""
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [once(lambda me: do(me, other))])
    other = world.factory.create(1, (0.5, 0), [], **stats)
    world.step()
    return me, other


def test_the_last_move_and_the_first_valid_attack_count():
    struck = []

    def act(me, other):
        me.move_towards((9, 0))
        me.move_towards(Vec(0, 9))
        struck.extend([me.attack(other), me.attack(other)])

    me, other = stage(act)
    assert (struck, other.health, me.position, me.in_cooldown) == ([True, False], 4, (0, 2.5 / 60), True)


def test_reach_is_exclusive_and_cooldown_is_sixty_ticks():
    world, struck = World(compile=False), []
    world.factory.create(0, (0, 0), [always(lambda me: me.attack(other) and struck.append(me.tick))])
    other = world.factory.create(1, (1, 0), [])
    world.step(5)
    other.x = 0.999
    world.step(125)
    assert struck == [5, 65, 125]


@pytest.mark.parametrize(
    ("hurt", "heal", "health"), [(6, 2, 1), (1, 9, 5), (9, 1, 0), (5 - 1e-10, 0, 0), (math.inf, 3, 0)]
)
def test_damage_and_healing_are_netted_then_clamped(hurt, heal, health):
    _, other = stage(lambda me, other: (me.hurt(other, hurt), me.heal(other, heal)))
    assert other.health == health


def test_stats_are_set_then_added_to():
    def act(me, other):
        me.add_stat(me, "speed", 1)
        me.set_stat("speed", 7)
        me.set_stat("speed", 4)
        me.add_stat(other, "damage", -9)
        me.add_stat(other, "mana", -9)
        me.add_stat(other, "max_health", -2)

    me, other = stage(act, mana=1)
    assert (me.speed, other.damage, other.stats["mana"], other.health) == (5, 0, -8, 3)


def test_a_body_can_only_hurt():
    def act(me):
        me.set_enemy(other)
        me.move_towards(other)
        me.heal(other, 1)
        assert not me.attack(other)
        me.hurt(other, 2)

    world = World(compile=False)
    body = world.factory.create(0, (0, 0), [once(act)], health=0)
    other = world.factory.create(1, (0.5, 0), [once(lambda me: me.heal(body, 1))], health=3)
    world.step()
    assert (body.position, body.health, body.has_enemy, other.health) == ((0, 0), 0, False, 1)
    assert (other.nearest_enemy(), list(other.enemies_within(9)), list(other.bodies_within(9))) == (None, [], [body])


def test_a_body_lies_for_as_long_as_die_says():
    world = World()
    body = world.factory.create(0, rules=[Die(after=0.5)], health=0)
    world.step(30)
    assert body in world.characters
    world.step()
    assert (len(world.characters), len(world.actors)) == (0, 0)


def test_reviving_beats_removal_and_the_most_health_counts():
    world = World(compile=False)
    body = world.factory.create(0, health=0)
    world.factory.create(1, rules=[once(lambda me: (me.revive(body, 3), me.revive(body, 2)))])
    world.step()
    assert (body.health, world.survivors()) == (3, [1, 1])


spots = st.tuples(st.floats(-5, 5), st.floats(-5, 5))


@given(spots, spots, st.floats(0, 400), st.booleans())
def test_moves_never_exceed_speed_overshoot_or_leave_the_arena(start, goal, speed, flee):
    world = World(size=10, compile=False)
    move = always(lambda me: me.move_away_from(goal) if flee else me.move_towards(goal))
    me = world.factory.create(0, start, [move], speed=speed)
    world.step()
    assert me.distance_to(start) <= speed / 60 + 1e-12
    assert max(abs(me.x), abs(me.y)) <= 5
    assert flee or me.distance_to(goal) == pytest.approx(max(math.dist(start, goal) - speed / 60, 0), abs=1e-9)


def test_fleeing_ones_own_spot_picks_a_direction():
    me, _ = stage(lambda me, other: me.move_away_from(me))
    assert me.position.length == pytest.approx(2.5 / 60)
    assert me.facing == pytest.approx(math.atan2(me.y, me.x))


def test_a_pile_on_one_point_spreads_out():
    world = World(collisions=True)
    for _ in range(200):
        world.factory.create(0, (0, 0), [])
    world.step(900)
    assert min(each.distance_to(each.nearest_ally()) for each in world.characters) > 0.6


def test_a_charging_crowd_keeps_apart():
    world = World(seed=1, collisions=True)
    world.factory.create_many(0, 150, (-15, -8, -5, 8), max_health=999)
    world.factory.create_many(1, 150, (5, -8, 15, 8), max_health=999)
    world.step(600)
    assert min(each.distance_to(each.nearest_ally()) for each in world.characters) > 0.35
