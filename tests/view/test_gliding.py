import numpy as np
import pytest

from rulebots import World
from rulebots.frame import Circle
from tests.tools import always


def slowly(controls, seen):
    """What is seen on each of 40 frames, at an eighth of the speed."""
    controls.battle.speed, sights = 0.125, []
    for _ in range(60):
        controls.battle.advance(1 / 60)
        sights.append(seen(controls.painter.frame()))
    return np.array(sights[20:])


def test_in_slow_motion_a_fighter_and_its_ring_move_evenly_on_every_frame(controls_for):
    def places(frame):
        ring = [shape for layer in frame.layers for shape in layer.shapes if isinstance(shape, Circle)][-1]
        return frame.fighters.x[0], ring.rows[0, 0]

    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [always(lambda me: me.move_towards((9, 0)))], speed=6)
    (controls := controls_for(world)).select(me.id)
    assert np.diff(slowly(controls, places), axis=0) == pytest.approx(6 / 60 / 8, abs=1e-6)
    controls.battle.toggle_pause()
    assert controls.painter.frame().fighters.x[0] == me.position.x


def test_so_does_an_arrow(controls_for):
    world = World(compile=False)
    world.factory.create(0, (0, 0), [always(lambda me: me.shoot((9, 0)))], "archer", shot_speed=12)
    tips = slowly(controls_for(world), lambda frame: frame.layers[-1].shapes[1].rows[0, 2] if frame.tick > 1 else 0)
    assert np.diff(tips) == pytest.approx(12 / 60 / 8, abs=1e-6)
