import math

from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import World

# Whole numbers make ties, and the wide range makes clumps with empty ground between.
coordinates = st.integers(-3, 3) | st.floats(-3, 3) | st.floats(-500, 500)
fighters = st.tuples(
    st.integers(-1, 2), coordinates, coordinates, st.sampled_from(["a", "b"]), st.sampled_from([5, 5, 0])
)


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

        def closest(others, me=me):
            return min(others, key=lambda o: (o.x - me.x) * (o.x - me.x) + (o.y - me.y) * (o.y - me.y), default=None)

        assert me.nearest_enemy(within=radius) == closest(foes)
        assert me.nearest_ally(within=radius) == closest(friends)
        assert me.nearest_enemy("a", radius) == closest(foe for foe in foes if foe.kind == "a")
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
