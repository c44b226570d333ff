import itertools
import math
import random
import subprocess
import sys

import numpy as np
import pytest
from scipy.ndimage import label
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from rulebots import InputError, Rule, World
from rulebots.combat.grid import first_obstacle, is_far_from_walls, misses_walls
from rulebots.combat.steps import label_regions
from tests.tools import always, arena, in_wall, prepared, random_ground


class GoTo(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
        me.move_towards((me.memory["x"], me.memory["y"]))


def shortest(ground, goal):
    """The walking distance from every cell, in eight directions and cutting no corner."""
    side, edges = len(ground), []
    for (row, column), (up, across) in itertools.product(
        np.argwhere(ground).tolist(), [(0, 1), (1, 0), (1, 1), (1, -1)]
    ):
        there = row + up < side and 0 <= column + across < side
        if there and ground[row + up, column + across] and ground[row + up, column] and ground[row, column + across]:
            edges.append((math.hypot(up, across), row * side + column, (row + up) * side + column + across))
    lengths, *ends = zip(*edges, strict=True)
    return dijkstra(coo_array((lengths, ends), (side**2, side**2)), directed=False, indices=goal)


def labyrinth(rng, side):
    """Corridors a cell wide, with a few loops."""
    ground, trail = np.zeros((side, side)), [(0, 0)]
    while trail:
        (row, column), ground[trail[-1]] = trail[-1], 1
        beside = [(row + 2, column), (row - 2, column), (row, column + 2), (row, column - 2)]
        ways = [to for to in beside if min(to) >= 0 and max(to) < side and (not ground[to] or rng.random() < 0.01)]
        if ways:
            trail.append(to := rng.choice(ways))
            ground[(row + to[0]) // 2, (column + to[1]) // 2] = 1
        else:
            trail.pop()
    return ground


def walkers(seed, side, share, count, longest=None):
    rng = random.Random(seed)
    ground = labyrinth(rng, side) if share == "labyrinth" else random_ground(rng, side, share, longest)
    world, rules = World(size=side), [GoTo()]
    world.terrain.lay(ground)
    cells = np.flatnonzero(ground).tolist()
    starts, goals = rng.choices(cells, k=count), rng.choices(cells, k=count)
    for start, goal in zip(starts, goals, strict=True):
        me = world.factory.create(
            0, [line + 0.5 - side / 2 for line in divmod(start, side)[::-1]], rules, speed=rng.choice([6, 20])
        )
        me.memory["y"], me.memory["x"] = (line + 0.5 - side / 2 for line in divmod(goal, side))
    return prepared(world), ground, shortest(ground, goals)[range(count), starts]


@pytest.mark.parametrize(
    ("seed", "side", "share", "longest"),
    [
        (0, 12, 0.4, None),
        (1, 30, 0.3, None),
        (2, 60, 0.2, None),
        (3, 128, 0.1, None),
        (4, 128, 0.25, 6),
        (5, 67, "labyrinth", None),
    ],
)
def test_a_way_is_found_whenever_there_is_one_and_is_nearly_the_shortest(seed, side, share, longest):
    world, ground, best = walkers(seed, side, share, 150, longest)
    table, walked = world.table, np.zeros(150)
    assert [me.can_reach((me.memory["x"], me.memory["y"])) for me in world.characters] == np.isfinite(best).tolist()
    for _ in range(int(12 * best[np.isfinite(best)].max()) + 10):
        x, y = table.array("x").copy(), table.array("y").copy()
        world.step()
        walked += np.hypot(table.array("x") - x, table.array("y") - y)
        for share in (0.3, 0.6, 1):
            assert not in_wall(
                ground, x + (table.array("x") - x) * share * 0.999, y + (table.array("y") - y) * share * 0.999
            ).any()
    arrived = (table.array("x") == table.array("memory.x")) & (table.array("y") == table.array("memory.y"))
    assert arrived.tolist() == np.isfinite(best).tolist()
    assert (walked[arrived] <= 1.1 * best[arrived] + 1e-9).all()


def test_caches_never_change_results():
    world, twin = (walkers(5, 128, 0.15, 60)[0] for _ in range(2))
    twin.table.link_room = 3000  # so that links are forgotten again and again
    for _ in range(6):
        world.step(50)
        twin.step(50)
        assert world.digest() == twin.digest()
        fresh = World(size=128)
        fresh.restore(world.snapshot())
        world = fresh


def test_a_whole_crowd_gets_through_a_door():
    world, _ = arena(
        " ".join(["........#......."] * 7 + ["................"] + ["........#......."] * 8),
        collisions=True,
        compile=True,
    )
    world.factory.create_many(0, 60, (-8, -8, -1, 8), [GoTo()])
    for me in world.characters:
        me.memory["x"], me.memory["y"] = 5, -5
    world.prepare()
    for _ in range(1500):
        world.step()
        assert not in_wall(world.terrain.ground, world.table.array("x"), world.table.array("y")).any()
    assert min(me.x for me in world.characters) > 1


def test_nobody_slips_between_corners_or_flees_through_a_wall():
    world, at = arena("..#b ..#. a#.. .#..")
    seeker = world.factory.create(0, at["a"], [always(lambda me: me.move_towards(at["b"]))])
    runner = world.factory.create(0, at["a"], [always(lambda me: me.move_away_from((-9, -0.5)))], speed=200)
    world.step(200)
    assert not seeker.can_reach(at["b"])
    assert seeker.can_reach(runner)
    assert seeker.can_reach(at["a"])


def test_slow_ground_slows_and_is_walked_round():
    world, at = arena("....... ....... .~~~~~. a~~~~~b .~~~~~. ....... .......")
    rounder = world.factory.create(0, at["a"], [always(lambda me: me.move_towards(at["b"]))])
    wader = world.factory.create(0, (0, -1), [always(lambda me: me.move_towards((1, -1)))])
    world.step(12)
    assert wader.x == pytest.approx(0.25)
    world.step(218)
    assert rounder.position == at["b"]  # wading would take 264 ticks


def test_a_blow_does_not_pass_a_wall():
    world, at = arena("a#b .#. ...")
    world.factory.create(0, at["a"], reach=3)
    victim = world.factory.create(1, at["b"], [])
    world.step(30)
    assert victim.health == 5
    world.step(90)
    assert victim.health < 5


def test_painting_makes_a_grid_and_spares_those_who_stand_there():
    world = World(size=8, compile=False)
    me = world.factory.create(0, (-2.5, 0.5), [always(lambda me: me.move_towards((2.5, 0.5)))])
    before = world.snapshot(), world.digest()
    assert [world.terrain.paint(*spot, 0) for spot in [(0.5, 0.5), (0.5, 0.5), me.position, (9, 0)]] == [
        True,
        False,
        False,
        False,
    ]
    world.step(60)
    assert me.y != 0.5
    world.restore(before[0])
    assert (world.terrain.ground, world.digest()) == (None, before[1])


def test_a_character_kept_after_removal_can_still_ask_the_way():
    world, at = arena("a#b .#. .#.")
    gone = world.factory.create(0, at["a"], health=0)
    world.factory.create_many(0, 100, health=0)
    world.step()
    assert (gone.can_reach((-1, -1)), gone.can_reach(at["b"])) == (True, False)


def test_spawns_keep_out_of_walls():
    world, at = arena("#.# #a# ###")
    world.factory.create_many(0, 200)
    assert {me.can_reach(at["a"]) for me in world.characters} == {True}
    with pytest.raises(InputError, match=r"position \(1.0, 1.0\) is inside a wall"):
        world.factory.create(0, (1, 1))


@pytest.mark.parametrize(
    ("ground", "message"),
    [
        (["..", "."], "row 2 has 1 tiles"),
        (["..", ".?"], r"row 2, column 2: unknown tile '\?'"),
        ([], "no tiles"),
        ([[2]], "speed factor"),
        (["." * 2000], "at most 1,024"),
    ],
)
def test_bad_ground_is_refused(ground, message):
    with pytest.raises(InputError, match=message):
        World().terrain.lay(ground)


@pytest.mark.parametrize("seed", range(20))
def test_regions_are_the_cells_joined_by_their_sides(seed):
    rng = np.random.default_rng(seed)
    ground = (rng.random((side := rng.integers(1, 60), side)) < rng.uniform(0.3, 0.9)) * 1.0
    assert label_regions(ground).tolist() == label(ground)[0].tolist()


def test_a_map_loads_without_scipy():
    code = "import sys, rulebots; rulebots.load_scene('siege'); assert 'scipy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_painting_leaves_the_same_ways_as_laying_would():
    world, rng = walkers(6, 100, 0.2, 40)[0], random.Random(0)
    world.prepare()
    for _ in range(4):
        for _ in range(30):
            world.terrain.paint(rng.uniform(-50, 50), rng.uniform(-50, 50), rng.choice([0, 0, 0.1, 1]))
        fresh = World(size=100)
        fresh.restore(world.snapshot())
        world.step(60)
        fresh.step(60)
        assert world.digest() == fresh.digest()


def test_a_long_road_through_a_marsh_is_kept_to():
    ground = np.full((96, 96), 0.1)
    ground[1, 1:95] = ground[1:95, 1] = ground[1:95, 94] = 1
    world = World(size=96)
    world.terrain.lay(ground)
    me = world.factory.create(0, (-46.5, 46.5), [always(lambda me: me.move_towards((46.5, 46.5)))], speed=30)
    world.step(600)  # the road takes 558 ticks, and the marsh 1,860
    assert me.position == (46.5, 46.5)


@pytest.mark.parametrize("side", [5, 32, 97])
def test_the_quick_tests_for_walls_never_miss_one(side):
    rng, world, passed = random.Random(side), World(size=side / 2), 0
    world.terrain.lay(ground := random_ground(rng, side, 0.04, longest=2))
    table, walls = world.table, (np.argwhere(ground == 0)[:, ::-1] + 0.5) / 2 - side / 4

    def near(place, spread):  # often on the edge of a cell
        return float(
            np.clip(place + round(rng.uniform(-spread, spread) * 2, rng.choice([0, 9])) / 2, -side / 4, side / 4)
        )

    for _ in range(600):
        start, radius = [near(side / 4 % 0.5, side / 4) for _ in "xy"], rng.choice([0, 0.1, 0.4])
        end = [near(place, rng.choice([0, 1, 4, 30])) for place in start]
        gaps = np.abs(np.linspace(start, end, 100)[:, None] - walls).max(axis=2) - 0.25
        assert gaps[0].min() >= radius - 1e-9 or not is_far_from_walls(table, *start, radius)
        if misses_walls(table, *start, *end, radius):
            passed += 1
            assert gaps.min() >= radius and first_obstacle(table, *start, *end, 0.1) == math.inf
    assert passed > 150
