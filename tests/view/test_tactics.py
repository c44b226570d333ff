import math

import numpy as np
import pytest

from rulebots import Rule, World
from rulebots.view.condition import condition_strokes
from rulebots.view.field_of_view import field_of_view
from rulebots.view.figures import SHAPES, Field, pack
from rulebots.view.healing import SHOWN_FOR, Healed
from rulebots.view.projectiles import shot_strokes
from tests.view.hands import Hands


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


def test_painting_is_unbroken_erasable_and_rewound(controls_for):
    hands = Hands(controls := controls_for(world := World(size=10, compile=False)))
    controls.battle.single_step()
    controls.next_brush()
    hands.drag(controls.camera.to_pixels(-4.5, 1.5), controls.camera.to_pixels(4.5, 1.5))
    hands.click(*controls.camera.to_pixels(0.5, 1.5), primary=False)
    controls.next_brush()
    hands.click(*controls.camera.to_pixels(-4.5, 1.5))
    painted = [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0]
    assert world.terrain.ground[6].tolist() == painted and world.terrain.ground.sum() == 91.5
    assert (world.survivors(), controls.camera.x) == ([0, 0], 0)
    controls.battle.seek(0)
    assert world.terrain.ground is None
    controls.battle.seek(1)
    assert world.terrain.ground[6].tolist() == painted


def test_a_kind_has_the_shape_of_the_stock_kind_that_it_is_like():
    world = World(compile=False)
    world.factory.define("ogre", like="brute")
    for kind in ("ogre", "archer", None):
        world.factory.create(0, kind=kind)
    assert [SHAPES[int(shape)] for shape in pack(world, np.arange(3))[:, Field.SHAPE]] == ["brute", "archer", None]


def test_a_grenade_rises_falls_and_bursts():
    world = World(compile=False)
    world.factory.create(0, (0, 0), [Rule.of(lambda me: me.tick == 0, lambda me: me.throw((6, 0)))], "grenadier")
    heights = []  # of the fuse
    for _ in range(39):
        world.step()
        heights.append(list(shot_strokes(world))[-1][0, 1])
    assert heights[19] > 1.8 and max(heights[0], heights[38]) < 0.5
    world.step(15)
    assert pytest.approx(list(shot_strokes(world))[4][0, [0, 1, 8]], abs=0.02) == [6, 0, 1.8]  # the ring
    world.step(10)
    assert not list(shot_strokes(world))


def test_a_stud_a_level_is_centred_over_the_head():
    world = World(compile=False)
    world.factory.create(0, (0, 0), learning=1800)
    world.factory.create(0, (5, 0), learning=3600)
    world.step(2)
    *_, studs = condition_strokes(world)
    assert studs[:, 0] == pytest.approx([0, 4.905, 5.095])


def test_healing_is_shown_for_a_while_but_a_new_level_or_a_rewind_is_not_healing():
    world, healed = World(compile=False), Healed()
    world.factory.create(0, health=1, learning=1800)
    patient, start = world.factory.create(0, health=1), world.snapshot()
    healed.look(world)
    patient.health = 2
    for age in range(SHOWN_FOR):
        world.step()
        assert [found.tolist() for found in healed.look(world)] == [[1], [age]]
    world.step()
    patient.health = 0.5
    assert not len(healed.look(world)[0])
    world.restore(start)
    assert not len(healed.look(world)[0])
