import gc
import math
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import InputError, World
from rulebots.rules import Die, default_rules
from tests.tools import always, brawl, prepared


def test_a_new_fighter_has_the_default_stats():
    world = World()
    me = world.factory.create(team=0)
    assert (me.health, me.max_health, me.speed, me.damage, me.cooldown, me.reach, me.kind) == (
        5,
        5,
        2.5,
        1,
        1,
        1,
        "fighter",
    )
    assert world.characters[me.id] is me is world.actors[me.id].me
    assert me in world.characters
    assert world.actors[me.id] in world.actors
    assert me not in world.actors
    assert [rule.name for rule in world.actors[me.id].rules] == ["Die", "FindEnemy", "FollowEnemy", "AttackEnemy"]


def test_one_by_one_and_in_bulk_give_the_same_places():
    single, bulk = World(seed=9), World(seed=9)
    for _ in range(100):
        single.factory.create(0)
    bulk.factory.create_many(0, 100)
    assert single.digest() == bulk.digest()
    assert len({each.position for each in bulk.characters}) == 100


def test_a_kind_gives_stats_that_create_may_override():
    world = World()
    world.factory.define("mage", rules=[], mana=10, speed=1)
    mage, other = world.factory.create(0, kind="mage", speed=2), world.factory.create(0)
    assert (mage.stats["mana"], mage.stats["speed"], other.stats["mana"]) == (10, 2, 0)
    assert world.actors[mage.id].rules == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"team": 32}, "team must be a whole number from -1 to 31"),
        ({"team": 0.5}, "team must be"),
        ({"position": (99, 0)}, "off the arena"),
        ({"position": (math.nan, 0)}, "finite"),
        ({"position": 3}, "2 numbers"),
        ({"speed": -1}, "speed must be 0 or more"),
        ({"sped": 1}, 'Did you mean "speed"'),
        ({"health": 6}, "more than max_health"),
        ({"mana": "lots"}, "mana must be a finite number"),
    ],
)
def test_a_bad_fighter_is_refused_and_changes_nothing(arguments, message):
    world = World()
    with pytest.raises(InputError, match=message):
        world.factory.create(**{"team": 0, **arguments})
    assert world.digest() == World().digest()


def test_too_many_fighters_are_refused_before_allocating():
    world = World()
    with pytest.raises(InputError, match="at most 2,000,000"):
        world.factory.create_many(0, 10**12)
    assert world.table.capacity < 1000


@pytest.mark.parametrize("arguments", [{"size": 0}, {"size": math.nan}, {"size": 1e9}, {"seed": -1}, {"seed": "a"}])
def test_a_bad_world_is_refused(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        World(**arguments)


def test_an_empty_arena_and_one_team_alone_have_no_winner():
    world = World(collisions=True)
    world.step(3)
    world.factory.create_many(0, 5)
    world.factory.create(-1)
    world.step(60)
    assert (world.run(100), world.tick, world.survivors()) == (None, 63, [5, 0])
    assert {actor.current for actor in world.actors} == {None}


def test_thirty_two_teams():
    world = World(size=10)
    for team in range(32):
        world.factory.create(team, max_health=500 if team == 31 else 5)
    assert world.run(20_000) == 31
    assert world.survivors() == [0] * 31 + [1]


def test_a_program_sets_things_at_once_between_ticks():
    world = World()
    me, other = world.factory.create(0), world.factory.create(1, (3, 4))
    me.position, me.health, me.speed, me.enemy = (0, 0), 2, 60, other
    me.memory["fear"] = 3
    me.set_stat("reach", 6)
    assert (me.distance_to(other), me.health, me.close_to_enemy, me.memory["fear"]) == (5, 2, True, 3)
    assert other.nearest_enemy(within=5.1) == me
    me.stats["reach"] = 1
    world.step()
    assert me.position == pytest.approx((0.6, 0.8))


def test_a_character_kept_after_removal_stays_itself():
    world = World()
    gone = world.factory.create(1, (2, 3), kind="mage", health=0, mana=7)
    stayer = world.factory.create(0, rules=[])
    world.factory.create_many(1, 200, health=0)
    world.step(2)
    world.factory.create_many(0, 200, rules=[])
    stayer.hurt(gone, 1)
    stayer.revive(gone, 1)
    stayer.move_towards(gone)
    stayer.set_enemy(gone)
    place = stayer.position
    world.step()
    assert (gone.id, gone.is_alive, gone.team, gone.kind, gone.position, gone.stats["mana"]) == (
        0,
        False,
        1,
        "mage",
        (2, 3),
        7,
    )
    assert (gone in world.characters, world.characters.get(0), world.actors.get(0)) == (False, None, None)
    assert (stayer.id, stayer.position, {each.health for each in world.characters}) == (1, place, {5})


def remember_someone(me):
    me.memory["luck"] += me.random()
    if me.recall("friend") is None:
        me.remember("friend", me.nearest_ally())


@given(st.integers(0, 100), st.integers(0, 400), st.booleans())
def test_a_restored_snapshot_plays_on_identically(seed, tick, collisions):
    rule = always(remember_someone)
    rule.passive = True
    world = prepared(brawl([rule], compile=True, count=150, seed=seed, collisions=collisions))
    first = world.characters[0]
    world.step(tick)
    snapshot, then, was = world.snapshot(), world.digest(), first.health
    world.step(300)
    later = world.digest()
    for target in (world, World(collisions=collisions)):
        target.restore(snapshot)
        assert target.digest() == then
        assert target is not world or first.health == was
        target.step(300)
        assert target.digest() == later != then


def test_the_digest_ignores_memory_that_is_zero():
    world = World()
    me = world.factory.create(0)
    before = world.digest()
    me.memory["a"] = 1
    assert world.digest() != before
    me.memory["a"] = -0.0
    assert world.digest() == before


def test_memory_stays_flat_as_fighters_with_their_own_lists_come_and_go():
    world = prepared(World(compile=False))

    def churn():
        for _ in range(10):
            world.factory.create(0, rules=[Die(), *default_rules()[1:2]], health=0)
        world.step()
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    churn()
    gc.freeze()  # so that collecting is quick
    tracemalloc.start()
    try:
        # Unused lists are let go in batches, so only the low points can be compared. The first span fills the caches.
        _, early, _, late = (min(churn() for _ in range(130)) for _ in range(4))
    finally:
        tracemalloc.stop()
        gc.unfreeze()
    assert late - early < 260_000  # 100 bytes for each fighter in between
    assert world.table.capacity == 64
