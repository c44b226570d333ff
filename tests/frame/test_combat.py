import math

import numpy as np
import pytest

from rulebots import Rule, World
from rulebots.frame import Viewer
from rulebots.frame.combat.effects import effects
from rulebots.frame.combat.field_of_view import field_of_view
from rulebots.frame.combat.healing import SHOWN_FOR, Healed
from rulebots.frame.combat.shots import shots
from rulebots.frame.fighters import SHAPES


@pytest.mark.parametrize("seed", range(5))
def test_the_field_of_view_ends_just_where_the_fighter_stops_seeing(seed):
    world = World(seed=seed, size=21, compile=False)
    world.terrain.lay(np.random.default_rng(seed).random((14, 14)) > 0.15)
    me = world.factory.create(0, sight=[6, 40][seed % 2], view_angle=[200, 360, 90][seed % 3], line_of_sight=1)
    for end in field_of_view(world, me)[2:-2] - me.position:
        within, beyond = (me.position + tuple(end * share) for share in (1 - 1e-7, 1 + 1e-7))
        assert me.can_see(within)
        assert not me.can_see(beyond) or max(map(abs, beyond)) > 10.5


def test_the_cone_is_as_wide_as_the_view_angle_and_the_all_seeing_have_none():
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), sight=5, view_angle=90)
    first, last = field_of_view(world, me)[[1, -2]]
    assert math.dist(first, last) == pytest.approx(5 * math.sqrt(2))
    assert field_of_view(world, world.factory.create(0)) is None


def test_a_kind_has_the_shape_of_the_stock_kind_that_it_is_like():
    world = World(compile=False)
    world.factory.define("ogre", like="brute")
    for kind in ("ogre", "archer", None):
        world.factory.create(0, kind=kind)
    frame = world.frame()
    assert [SHAPES[frame.shapes[kind]] for kind in frame.fighters.kind] == ["brute", "archer", None]


def test_a_grenade_rises_falls_and_bursts():
    world = World(compile=False)
    world.factory.create(0, (0, 0), [Rule.of(lambda me: me.tick == 0, lambda me: me.throw((6, 0)))], "grenadier")
    heights = []  # of the fuse
    for _ in range(39):
        world.step()
        heights.append(list(shots(world.table, world.art.team_colours))[-1].rows[0, 1])
    assert heights[19] > 1.8 and max(heights[0], heights[38]) < 0.5
    world.step(15)
    assert pytest.approx(list(shots(world.table, world.art.team_colours))[4].rows[0, [0, 1, 8]], abs=0.02) == [
        6,
        0,
        1.8,
    ]  # the ring
    world.step(10)
    assert not list(shots(world.table, world.art.team_colours))


def test_a_stud_a_level_is_centred_over_the_head():
    world = World(compile=False)
    world.factory.create(0, (0, 0), learning=1800)
    world.factory.create(0, (5, 0), learning=3600)
    world.step(2)
    *_, studs = effects(Viewer(world))
    assert studs.rows[:, 0] == pytest.approx([0, 4.905, 5.095])


def test_healing_is_shown_for_a_while_but_a_new_level_or_a_rewind_is_not_healing():
    world, healed = World(compile=False), Healed()
    world.factory.create(0, health=1, learning=1800)
    patient, start = world.factory.create(0, health=1), world.snapshot()
    healed.look(world.table)
    patient.health = 2
    for age in range(SHOWN_FOR):
        world.step()
        assert [found.tolist() for found in healed.look(world.table)] == [[1], [age]]
    world.step()
    patient.health = 0.5
    assert not len(healed.look(world.table)[0])
    world.restore(start)
    assert not len(healed.look(world.table)[0])
