import itertools
import math
import random

import numpy as np
import pytest

from rulebots import InputError, Rule, RuleError, World, load_scene, save, why
from rulebots.rules import Die, KeepFormation
from tests.tools import arena, prepared, random_ground, seconds_until, some_ways

DRILLED = [Die(), KeepFormation()]


def field(size=30, **options):
    return World(size=size, collisions=True, compile=False, **options)


def spots(squad):
    return sorted((round(me.x, 1) + 0, round(me.y, 1) + 0) for me in squad)


def in_its_frame(squad):
    """Everyone's distance to the left of the front, and ahead of it."""
    (x, y), points = squad.heading, np.array([me.position - squad.front for me in squad])
    return points @ (-y, x), points @ (x, y)


def arrives(world, squad, goal, limit):
    squad.march_to(goal)
    seconds = seconds_until(world, lambda: squad.has_reached(goal) and squad.is_formed, limit)
    world.step(240)
    return seconds < limit


@pytest.mark.parametrize(
    ("formation", "abreast", "expected"),
    [
        ("line", 0, [(0, y + 0.5) for y in range(-3, 3)]),
        ("line", 4, [(-1, -0.5), (-1, 0.5), (0, -1.5), (0, -0.5), (0, 0.5), (0, 1.5)]),
        ("column", 0, [(x, y) for x in (-2, -1, 0) for y in (-0.5, 0.5)]),
        ("wedge", 0, [(-2, -1), (-2, 0), (-2, 1), (-1, -0.5), (-1, 0.5), (0, 0)]),
        ("ring", 0, [(-1.3, 0), (-0.6, -1.1), (-0.6, 1.1), (0.6, -1.1), (0.6, 1.1), (1.3, 0)]),
    ],
)
def test_a_squad_starts_in_its_formation(formation, abreast, expected):
    squad = field().squads.create(0, 6, (0, 0), formation, abreast=abreast, facing=(9, 0))
    assert np.allclose(spots(squad), expected, atol=0.11)


@pytest.mark.parametrize("formation", ["line", "column", "wedge", "ring"])
def test_any_squad_has_a_place_of_its_own_for_everyone_even_in_a_corner(formation):
    rng = random.Random(formation)
    for _ in range(12):
        count, abreast, corner = rng.randint(1, 70), rng.choice([0, 0, 9, 30]), (rng.uniform(-20, 20), 20)
        squad = field(40).squads.create(0, count, corner, formation, abreast=abreast)
        gaps = [one.distance_to(other) for one, other in itertools.combinations(squad, 2)]
        assert min(gaps, default=1) > 0.7 and all(max(map(abs, me.position)) < 20 for me in squad)


def test_a_line_of_100_crosses_rocks_and_a_gate_and_arrives_as_a_line():
    world, rng = World(size=(130, 110), collisions=True), random.Random(1)
    for _ in range(22):
        x, y = rng.uniform(-52, -15), rng.uniform(-50, 46)
        world.terrain.fill((x, y, x + rng.uniform(1, 5), y + rng.uniform(1, 5)), 0)
    world.terrain.fill((5, -55, 7, 8), 0)
    world.terrain.fill((5, 13, 7, 55), 0)
    squad = world.squads.create(0, 100, (-60, 0), rules=DRILLED)
    squad.march_to((50, 0))
    prepared(world).step(20 * 60)
    assert -45 < squad.front.x < -15 and np.median(abs(in_its_frame(squad)[1])) < 0.1  # a line among the rocks too
    assert seconds_until(world, lambda: squad.position.x > 6, 50) < 50
    assert squad.width == 3 and "in column" in why(world, squad.leader)["KeepFormation"].remark
    assert arrives(world, squad, (50, 0), 60)
    left, ahead = in_its_frame(squad)
    assert abs(ahead).max() < 0.1 and np.allclose(np.diff(np.sort(left)), 1, atol=0.1)


def test_a_line_wheels_without_breaking_and_then_turns_about_on_the_spot():
    world = field(40)
    squad = world.squads.create(0, 20, (0, 0), abreast=10, facing=(1, 0), rules=DRILLED)
    squad.halt(facing=(0, 19))
    assert seconds_until(world, lambda: not squad.is_formed, 6) == math.inf
    assert squad.heading == pytest.approx((0, 1)) and all(me.facing == pytest.approx(math.pi / 2) for me in squad)
    before = [me.position for me in squad]
    squad.march_to((0, -19))
    world.step(5)
    assert squad.heading == pytest.approx((0, -1)) and squad.is_formed
    assert max(map(math.dist, before, (me.position for me in squad))) < 0.25


@some_ways
@pytest.mark.parametrize("formation", ["line", "column", "wedge", "ring"])
def test_each_formation_winds_through_a_lane_and_forms_again(formation, way):
    world, at = arena(
        """
        ..........#..........#..............
        ..........#..........#..............
        ..........#...####...#..............
        ..........#...####...#..............
        ..........#...####...#..............
        .......S..#...####...#......G.......
        ..........#...####...#..............
        ..........#...####...#..............
        ..............####..................
        ..............####..................
        ..............####..................
        """,
        way,
        collisions=True,
    )
    squad = world.squads.create(0, 10, at["S"], formation, facing=at["G"], rules=DRILLED)
    width = squad.width
    assert arrives(world, squad, at["G"], 40)
    assert squad.width == width and all(way.back(*me.position)[0] > 4 for me in squad)


def test_those_behind_step_up_when_the_front_rank_falls_and_archers_stay_behind():
    world = field()
    squad = world.squads.create(0, 6, (0, 0), abreast=4, facing=(1, 0), rules=DRILLED)
    world.squads.join(squad, [world.factory.create(0, (5, 5), DRILLED, "archer") for _ in range(4)], at_once=True)
    for me in [me for me in squad if me.x == 0][:2]:
        me.health = 0
    world.step(150)
    assert spots(squad) == [(x, y + 0.5) for x in (-1, 0) for y in range(-2, 2)]
    assert {me.kind for me in squad if me.x < -0.5} == {"archer"} and squad.strength == pytest.approx(32 / 42)


def test_a_single_rank_closes_up_with_half_a_step_each():
    world = field()
    squad = world.squads.create(0, 15, (0, 0), facing=(1, 0), rules=DRILLED)
    before = {me: me.position for me in squad}
    list(squad)[3].health = 0
    world.step(60)
    assert [round(me.distance_to(before[me]), 1) for me in squad] == [0.5] * 14


def test_a_squad_keeps_to_its_slowest_and_one_who_is_trapped_does_not_stop_it():
    world = field()
    world.terrain.fill((-12, 8, -9, 11), 0)
    world.terrain.fill((-11, 9, -10, 10), 1)
    squad = world.squads.create(0, 8, (-10, 0), rules=DRILLED, speed=5)
    world.squads.join(squad, [world.factory.create(0, (-10, 0), DRILLED, speed=2)], at_once=True)
    squad.march_to((12, 0))
    world.step(180)
    assert squad.is_formed and squad.front.x == pytest.approx(-4, abs=0.2)
    world.squads.join(squad, [world.factory.create(0, (-10.5, 9.5), DRILLED)])
    assert seconds_until(world, lambda: squad.has_reached((12, 0)), 15) < 15


def test_a_line_that_is_wider_than_the_field_takes_more_ranks_and_why_says_so():
    world = field(20)
    squad = world.squads.create(0, 50, (-5, 0), rules=DRILLED)
    assert arrives(world, squad, (5, 0), 10)
    assert sorted(np.unique(np.round(in_its_frame(squad)[1]), return_counts=True)[1]) == [10, 20, 20]
    assert "too narrow for 50 abreast, so its squad stands 20 abreast" in str(why(world, 0))


def test_with_no_way_there_a_squad_gets_as_near_as_it_can_and_why_says_so():
    world = field()
    world.terrain.fill((5, -15, 6, 15), 0)
    squad = world.squads.create(0, 9, (-10, 0), rules=DRILLED)
    assert arrives(world, squad, (12, 0), 15)
    assert all(4 < me.x < 5 for me in squad)
    assert "no way to (12, 0), and gets as near as it can" in str(why(world, 0)).replace(".0", "")


@pytest.mark.parametrize("seed", range(8))
def test_on_any_ground_a_squad_gets_there_and_its_places_can_be_reached(seed):
    rng, world = random.Random(seed), World(seed=seed, size=36, collisions=True)
    ground = random_ground(rng, 36, 0.12)
    ground[16:20, 2:6] = 1
    world.terrain.lay(ground)
    formation, goal = ["line", "column", "wedge", "ring"][seed % 4], (14, rng.uniform(-14, 14))
    squad = world.squads.create(0, rng.randint(5, 30), (-14, 0), formation, rules=DRILLED)
    squad.march_to(goal)
    prepared(world)
    while not squad.has_reached(goal) and world.tick < 3600:
        world.step(60)
        assert all(me.can_reach(me.place_in_squad) for me in squad)
    world.step(600)
    assert squad.has_reached(goal) and (squad.position - goal).length < 7


def test_of_two_orders_the_lower_id_counts_and_only_members_command():
    world = field()
    rules = [Rule.of(lambda me: True, lambda me: (me.squad.form(["ring", "wedge"][me.id]), me.keep_formation()))]
    squad = world.squads.create(0, 2, (0, 0), rules=rules)
    world.step()
    assert squad.formation == "ring"
    world.factory.create(1, rules=[Rule.of(lambda me: True, lambda me: me.nearest_enemy().squad.halt())])
    with pytest.raises(RuleError, match=r"orders through `me\.squad`"):
        world.step()
    with pytest.raises(RuleError, match="check has_squad first"):
        world.characters[2].keep_formation()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"formation": "wegde"}, 'Did you mean "wedge"'),
        ({"count": 10_001}, "from 1 to 10,000 members"),
        ({"spacing": 0.2}, "spacing must be from 0.8"),
        ({"abreast": 2.5}, "abreast must be a whole number"),
        ({"facing": (1, math.nan)}, "facing must be a finite number"),
        ({"facing": 90}, "facing must be a point"),
        ({"position": (99, 0)}, "position"),
    ],
)
def test_a_squad_that_is_refused_leaves_nobody_behind(settings, message):
    world = field()
    with pytest.raises(InputError, match=message):
        world.squads.create(**{"team": 0, "count": 3, "position": (0, 0), **settings})
    assert len(world.characters) == len(world.squads) == 0


SCENE = """
[kinds.guard]
rules = ["Die", { rule = "March", stops = [[0, 9], [9, 9]] }, "KeepFormation"]

[[teams]]
spawn = [
    { kind = "guard", count = 4, position = [-9, 0], formation = "line", squad = "van", abreast = 4, facing = [-9, 9] },
    { kind = "archer", count = 4, squad = "van" },
    { kind = "guard", count = 1, position = [0, -9], squad = "van", at = 0.5 },
    { kind = "guard", count = 3, position = [9, -9], formation = "wedge", every = 0.5, times = 2 },
]
"""


def test_a_scene_forms_squads_of_groups_and_waves_and_a_save_plays_on_alike(tmp_path):
    (path := tmp_path / "drill.toml").write_text(SCENE)
    world = load_scene(path, compile=False)
    assert spots(world.squads["van"]) == [(x - 10.5, y) for x in range(4) for y in (-1, 0)]
    world.step(20)
    save(world, tmp_path / "drill.save")
    resumed, start = load_scene(tmp_path / "drill.save", compile=False), world.snapshot()
    world.step(40)
    resumed.step(40)
    assert [(each.formation, len(each)) for each in world.squads] == [("line", 9), ("wedge", 3), ("wedge", 3)]
    assert resumed.digest() == world.digest()
    world.restore(start)
    world.step(40)
    assert resumed.digest() == world.digest()


@pytest.mark.parametrize(
    ("spawn", "message"),
    [
        ("abreast = 3", 'has "abreast", which is for a formation'),
        ('squad = "rear"', r'spawn\[0\].squad: no squad named "rear"'),
        ('formation = "line", facing = "hill"', r'spawn\[0\].facing: no place named "hill"'),
    ],
)
def test_a_scenes_mistake_is_named(tmp_path, spawn, message):
    (path := tmp_path / "drill.toml").write_text(f"[[teams]]\nspawn = [{{ {spawn} }}]")
    with pytest.raises(InputError, match=message):
        load_scene(path, compile=False)


def test_a_scenes_own_cavalry_still_starts_from_a_plain_fighter(tmp_path):
    (path := tmp_path / "old.toml").write_text('[kinds.cavalry]\nspeed = 6\n[[teams]]\nspawn = [{ kind = "cavalry" }]')
    assert load_scene(path, compile=False).characters[0].max_health == 5
