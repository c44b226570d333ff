import pytest

from rulebots import RuleError, World
from tests.tools import always, once


def afflicted(*effects):
    """Someone who walks and strikes a dummy for three seconds, under these effects for the first two."""
    world = World(compile=False)
    dummy = world.factory.create(1, (0, 1), [], max_health=10)
    me = world.factory.create(0, (0, 0), [], reach=20)
    for effect in effects:
        dummy.give_effect(me, effect, 2)
    world.step()
    assert all(map(me.has_effect, effects))
    world.actors[me.id].rules = [always(lambda me: (me.move_towards((15, 0)), me.attack(dummy)))]
    world.step(180)
    assert not any(map(me.has_effect, effects))
    return round(me.x, 6), me.health, 10 - dummy.health


@pytest.mark.parametrize(
    ("effects", "outcome"),
    [
        ((), (7.5, 5, 3)),
        (("slow",), (5, 5, 3)),
        (("haste",), (10, 5, 3)),
        (("stun",), (2.5, 5, 1)),
        (("poison", "poison"), (7.5, 3, 3)),
    ],
)
def test_timed_effects(effects, outcome):
    assert afflicted(*effects) == outcome


def test_an_unknown_effect_is_named():
    with pytest.raises(RuleError, match='Did you mean "poison"'):
        World().factory.create(0).has_effect("poisoned")


def test_armour_regeneration_and_mending():
    world = World(compile=False)
    knight, troll = (
        world.factory.create(0, (0, 0), [], armour=3),
        world.factory.create(0, (0, 0), [], regeneration=1, health=1),
    )
    hurt = world.factory.create(0, (0, 0), [], health=1)
    world.factory.create(0, (0.5, 0), [always(lambda me: me.mend(hurt))])
    world.factory.create(1, rules=[once(lambda me: me.hurt(knight, 2))])
    world.step(120)
    assert (knight.health, round(troll.health, 9), hurt.health) == (4.5, 3, 3)


def test_experience_comes_from_kills_and_age_and_improves_stats():
    world = World()
    veteran = world.factory.create(0, (0, 0), learning=1)
    world.factory.create(1, (0.5, 0), [], health=1)
    dunce = world.factory.create(0, (9, 9), [])
    world.step(2)
    assert (veteran.level, veteran.damage, veteran.max_health, veteran.health) == (1, 1.1, 5.5, 5.5)
    world.step(3600)
    assert (veteran.level, dunce.level, round(veteran.experience, 2)) == (2, 0, 3)


def test_a_system_that_is_not_used_has_no_arrays_and_looking_leaves_the_digest_alone():
    world = World()
    me = world.factory.create(0)
    world.step(5)
    before = world.digest()
    assert world.table.awake == set()
    assert (me.has_effect("stun"), me.stats["shot_speed"], me.stats["view_angle"], me.team_memory["a"]) == (
        False,
        20,
        360,
        0,
    )
    assert (len(world.table.awake), world.digest()) == (4, before)
