import pytest

from tests.tools import always, arena


def test_velocity_is_the_step_that_was_really_taken():
    world, at = arena("""
        A~~#
        ####""")
    me = world.factory.create(0, at["A"], [always(lambda me: me.move_away_from((-9, me.y)))], speed=3)
    seen = [me.velocity]
    for ticks in (1, 30, 120):
        world.step(ticks)
        seen.append(me.velocity)
    assert [tuple(each) for each in seen] == [pytest.approx((x, 0)) for x in (0, 3, 1.5, 0)]
