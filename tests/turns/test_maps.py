"""Walls and slow ground from maps whose tiles need not be the size of cells."""

import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import World, load_scene, why
from rulebots.combat.grid import WALL, cell_at, is_open
from tests.test_released import RELEASED
from tests.tools import always, random_ground


def duel(ground, size, start, end):
    """Somebody who walks to a dummy."""
    world = World(size=size, compile=False, systems={"turns": {}})
    world.terrain.lay(ground)
    world.prepare()
    return world, world.factory.create(0, start), world.factory.create(1, end, rules=[])


def steps_of(world, rounds):
    turns, seen = world.systems["turns"], []
    turns.show_with(lambda happening: seen.append(happening) if happening.what in ("step", "slide") else None)
    for _ in range(rounds):
        turns.advance()
        world.step()
    return [(step.start, step.end) for step in seen]


def test_a_wall_thinner_than_a_cell_stops_steps_and_blows():
    ground = np.ones((15, 15))
    ground[:, 6] = WALL
    world, me, dummy = duel(ground, 5, (-2, 0), (0, 0))
    world.actors[me.id].rules = [always(lambda it: it.attack(dummy) or it.move_towards(dummy))]
    world.step(3)
    assert (me.position, dummy.health) == ((-1, 0), 5)


def test_a_gap_too_narrow_for_a_piece_is_passed_over_for_a_far_door():
    ground = np.ones((75, 75))
    ground[3:, 36], ground[72, 36] = WALL, 1
    world, *_ = duel(ground, 25, (-2, 12), (2, 12))
    assert world.run(25) == 0


@pytest.mark.parametrize("size", [21, 32, 63])
def test_a_long_way_round_is_found_whatever_the_size_of_the_tiles(size):
    ground = np.ones((21, 21))
    ground[1:, 7] = ground[:-1, 13] = WALL
    world, me, _ = duel(ground, size, (-0.4 * size, 0.4 * size), (0.4 * size, -0.4 * size))
    world.step()
    before = world.digest()
    me.position = me.position + (0, -1)  # noqa: RUF005
    me.position = me.position + (0, 1)  # noqa: RUF005
    assert (why(world, me).chosen, world.digest()) == ("FollowEnemy", before)
    assert world.run(size + 10) == 0


@pytest.mark.parametrize(("speed", "rounds"), [(1, 2), (0.9, 3), (0.1, 3)])
def test_any_slow_ground_costs_two_points(speed, rounds):
    world, me, _ = duel([[speed] * 8], 8, (-3.5, -0.5), (3.5, -0.5))
    assert [world.step() or me.x for _ in range(3)].index(2.5) + 1 == rounds


def test_a_way_goes_round_slow_ground_if_that_is_cheaper():
    world, *_ = duel([".......", ".~~~~~.", "......."], 7, (-3, 0), (3, 0))
    assert [y != 0 for _, (_, y) in steps_of(world, 2)] == [True] * 5


def test_a_wall_painted_during_a_round_is_in_the_way_at_once():
    world, me, _ = duel(["....."], 5, (-2, 0), (2, 0))
    while me.x == -2:
        world.systems["turns"].step()
    world.terrain.paint(0, 0, WALL)
    world.step(2)
    assert me.x == -1


def test_an_arrival_on_a_taken_cell_stays_on_its_side_of_a_wall():
    world = World(size=5, compile=False, systems={"turns": {}})
    world.terrain.lay(["...#."] * 5)
    world.factory.create_many(0, 12, (0, 0, 0, 0))
    assert max(me.x for me in world.characters) == 0


@settings(max_examples=6)
@given(st.integers(0, 999), st.sampled_from([7, 12, 17, 24, 36]))
def test_nobody_ever_enters_or_crosses_a_wall(seed, tiles):
    world = World(seed=seed, size=12, compile=False, systems={"turns": {}})
    world.terrain.lay(random_ground(random.Random(seed), tiles, 0.15))
    for team, kind in itertools.product((0, 1), ("soldier", "archer", "grenadier")):
        world.factory.create(team, kind=kind)
    steps, table = steps_of(world, 5), world.table
    assert steps
    assert all(is_open(table, *start, *end) and table.ground[cell_at(table, *end)] != WALL for start, end in steps)


def test_a_battle_on_a_tiled_map_is_fought_out(tmp_path):
    scene = tmp_path / "siege.toml"
    scene.write_text(
        f"[turns]\n[terrain]\nmap = '{RELEASED / '1/siege.tmx'}'\n" + "[[teams]]\nspawn = [{count = 3}]\n" * 2
    )
    world = load_scene(scene, compile=False)
    assert world.run(100) is not None
