"""Bodies that pass, queue, settle and flee."""

import math

import numpy as np
import pytest

from rulebots import Rule, World, why
from rulebots.rules import Die, FindEnemy, Flee, Guard, Patrol
from tests.tools import arena, dummy, every_way, prepared, seconds_until, some_ways

OPEN = "............"


@every_way
@pytest.mark.parametrize("offset", [0, 0.05])
def test_two_who_meet_head_on_step_aside_and_pass(way, offset):
    world, _ = arena(" ".join([OPEN] * 12), way, collisions=True)
    east = world.factory.create(0, way(-4, 0), [Patrol([way(4, 0)])])
    west = world.factory.create(0, way(4, offset), [Patrol([way(-4, offset)])])
    assert seconds_until(world, lambda: min(way.back(*east.position)[0], -way.back(*west.position)[0]) > 3, 6) < 3.5


@every_way
def test_an_archer_lets_its_soldier_by_in_a_lane(way):
    picture = """
        ...########.......
        ...########.......
        .S.....A......e...
        ...########.......
        ...########......."""
    world, at = arena(picture, way, collisions=True)
    world.factory.create(0, at["A"], kind="archer", damage=0)
    me = world.factory.create(0, at["S"], kind="soldier")
    dummy(world, 1, at["e"])
    assert seconds_until(world, lambda: me.close_to_enemy, 10) < 7


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("count", [30, 100])
def test_a_crowd_comes_to_rest_though_it_does_not_fit(count, seed):
    world = World(seed=seed, collisions=True)
    world.factory.create_many(0, count, (-10, -10, 10, 10), rules=[Guard((0, 0))])
    prepared(world).step(20 * 60)
    walked = np.zeros(count)
    for _ in range(120):
        world.step()
        walked += [me.velocity.length / 60 for me in world.characters]
    assert walked.max() < 1
    assert max(me.position.length for me in world.characters) < 5.5


@every_way
@pytest.mark.parametrize("offset", [0, 0.05, 0.3, 0.8])
def test_one_who_flees_into_a_wall_runs_round_it(way, offset):
    world, _ = arena(" ".join(["." * 25] * 10 + ["." * 8 + "#" + "." * 16] * 5 + ["." * 25] * 10), way)
    me = world.factory.create(0, way(-6, 0), [Die(), Flee(), FindEnemy()], health=1, speed=3)
    world.factory.create(1, way(-10, offset), speed=2)
    world.step(300)
    assert me.is_alive


@every_way
@pytest.mark.parametrize("edge", ".#")
def test_a_kiter_circles_a_room_and_does_not_back_into_a_corner(way, edge):
    rows = [OPEN + ".."] * 2 + ["..A...........", OPEN + "..", "....b........."] + [OPEN + ".."] * 9
    world, at = arena(" ".join([edge * 16, *(edge + row + edge for row in rows), edge * 16]), way, compile=True)
    world.factory.create(0, at["A"], kind="archer")
    world.factory.create(1, at["b"], kind="brute")
    assert prepared(world).run(30 * 60) == 0


@some_ways
def test_soldiers_spread_round_a_target(way):
    world, at = arena(" ".join([OPEN] * 5 + ["SSSSSS...e.."] + [OPEN] * 6), way, collisions=True)
    soldiers = [world.factory.create(0, spot, kind="soldier", damage=0) for spot in at.all("S")]
    target = dummy(world, 1, at["e"])
    world.step(8 * 60)
    assert all(me.close_to_enemy for me in soldiers)
    bearings = sorted(math.atan2(me.y - target.y, me.x - target.x) for me in soldiers)
    assert np.diff([*bearings, bearings[0] + math.tau]).max() < math.pi  # they are on every side


@some_ways
def test_a_column_spreads_along_a_front(way):
    world, _ = arena(" ".join(["." * 20] * 20), way, collisions=True, compile=True)
    for y in range(-5, 6):
        world.factory.create(1, way(5, 0.7 * y), [], speed=0)
    column = [world.factory.create(0, way(-9 + n // 2, n % 2 - 0.5), kind="soldier", damage=0) for n in range(12)]
    prepared(world).step(12 * 60)
    assert sum(me.close_to_enemy for me in column) >= 8  # it came two abreast


@some_ways
def test_one_who_is_stuck_notices_and_why_says_so(way):
    world, at = arena("####### A..e..g #######", way, collisions=True)
    me = world.factory.create(0, at["A"], [Patrol([at["g"]])])
    for spot in (at["e"], world.characters[0].nearest_reachable(at["e"])):
        world.factory.create(1, spot, [], speed=0)
    assert seconds_until(world, lambda: me.is_stuck, 10) < 10
    assert "stuck" in why(world, me)["Patrol"].remark


@every_way
def test_with_no_way_there_it_goes_as_near_as_it_can_and_why_says_so(way):
    world, at = arena("....### A...#g# ....###", way)
    me = world.factory.create(0, at["A"], [Guard(at["g"], 0.5)])
    world.step(180)
    assert me.distance_to(at["g"]) == pytest.approx(2, abs=0.3)
    assert "no way" in str(why(world, me))


class Cross(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
        me.move_towards((me.memory["x"], me.memory["y"]))


def stuck_after_crossing(count, seed, gate=4, limit=120):
    """Two crowds change places through a gate. Returns how many are not well past it, and the seconds that it took."""
    world = World(seed=seed, size=50, collisions=True)
    world.terrain.lay(["." * 50 if abs(y - 24.5) < gate / 2 else "." * 24 + "##" + "." * 24 for y in range(50)])
    cross = [Cross()]
    for area in [(-22, -12, -6, 12), (6, -12, 22, 12)]:
        world.factory.create_many(0, count, area, rules=cross)
    for me in world.characters:
        me.memory["x"], me.memory["y"] = -me.x, me.y
    world.prepare()
    for second in range(1, limit + 1):
        world.step(60)
        if not (left := sum(me.x * math.copysign(1, me.memory["x"]) < 4 for me in world.characters)):
            return 0, second
    return left, limit


@pytest.mark.parametrize("seed", range(2))
def test_two_hundred_cross_two_hundred_through_a_gate(seed):
    assert stuck_after_crossing(200, seed)[0] == 0
