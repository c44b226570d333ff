import math
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import Rule, World

# Whole numbers make ties, and the wide range makes clumps with empty ground between.
coordinates = st.integers(-3, 3) | st.floats(-3, 3) | st.floats(-500, 500)
fighters = st.tuples(
    st.integers(-1, 2), coordinates, coordinates, st.sampled_from(["a", "b"]), st.sampled_from([5, 5, 0])
)


def closest(me, others):
    return min(others, key=lambda o: (o.x - me.x) * (o.x - me.x) + (o.y - me.y) * (o.y - me.y), default=None)


@settings(max_examples=60)
@given(st.lists(fighters, min_size=1, max_size=80), st.sampled_from([0, 1, 2.5, 300, math.inf]))
def test_searches_agree_with_brute_force(rows, radius):
    world = World(size=1000)
    world.factory.define("a")
    everyone = [world.factory.create(team, (x, y), kind=kind, health=health) for team, x, y, kind, health in rows]
    for me in everyone:
        near = [other for other in everyone if other != me and me.distance_to(other) < radius]
        foes = [other for other in near if other.is_alive and other.team != me.team and -1 not in (me.team, other.team)]
        friends = [other for other in near if other.is_alive and other.team == me.team]
        assert me.nearest_enemy(within=radius) == closest(me, foes)
        assert me.nearest_ally(within=radius) == closest(me, friends)
        assert me.nearest_enemy("a", radius) == closest(me, (foe for foe in foes if foe.kind == "a"))
        bodies = [other for other in near if not other.is_alive]
        for found, expected in zip(
            (me.enemies_within, me.allies_within, me.bodies_within), (foes, friends, bodies), strict=True
        ):
            assert sorted(found(radius), key=lambda other: other.id) == expected
            assert (len(found(radius)), bool(found(radius))) == (len(expected), bool(expected))


def test_a_great_crowd_on_one_point_all_pick_the_lowest_id():
    world = World()
    for team in (0, 1):
        world.factory.create_many(team, 50_000, (1, 1, 1, 1))
    world.step(3)
    assert world.survivors() == [49_999, 49_999]


class Restless(Rule):
    """Wanders, joins others on their spot, dies, leaves and revives. Few search in any one tick."""

    def can_execute(self, me):
        return True

    def execute(self, me):
        luck = me.random()
        if luck < 0.004:
            me.die()
        elif luck < 0.01:
            me.hurt(me, 9)
        elif luck < 0.3 and (body := me.recall("body")):
            me.revive(body, 1)
        elif me.id % 3 == 0:
            me.move_towards((0.0, 0.0))
        else:
            me.move_towards((me.x + math.cos(me.id), me.y + math.sin(me.id)))


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.sampled_from([0.5, 3, 10]), st.sampled_from([4, 30]))
def test_searches_agree_with_brute_force_as_the_world_changes(seed, speed, size):
    world, rules, chance = World(seed, size), [Restless()], random.Random(seed)
    for team in (0, 1):
        world.factory.create_many(team, 40, rules=rules, speed=speed)
    for _ in range(60):
        world.step()
        everyone = list(world.characters)
        me, other = chance.sample(everyone, 2)
        me.remember("body", other)
        foes = [other for other in everyone if other.is_alive and other.team != me.team]
        assert me.nearest_enemy() == closest(me, foes)
        bodies = [other for other in everyone if other != me and not other.is_alive and me.distance_to(other) < 2]
        assert bool(me.bodies_within(2)) == bool(bodies)
        if chance.random() < 0.05:
            world.factory.create(0, rules=rules)


def test_an_old_index_finds_those_who_have_drifted_into_another_cell():
    world, chance, old = World(size=40, compile=False), random.Random(1), 0
    everyone = [world.factory.create(n % 2, (chance.uniform(-15, 15), chance.uniform(-15, 15))) for n in range(200)]
    homes = [me.position for me in everyone]
    assert len(everyone[0].enemies_within(math.inf)) == 100  # this builds the index
    for _ in range(40):
        for me, home in zip(everyone, homes, strict=True):
            me.position = home.x + chance.choice([-0.9, 0.9]), home.y + chance.choice([-0.9, 0.9])
        for me in chance.sample(everyone, 8):
            assert me.nearest_enemy() == closest(me, (other for other in everyone if other.team != me.team))
            old += world.table.indexed != world.table.version + 1
    assert old == 320
