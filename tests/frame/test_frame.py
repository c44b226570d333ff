import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import InputError, World, load_scene
from rulebots.frame import Circle, Line, Tiles


def versions(world):
    return {layer.name: layer.version for layer in world.frame().layers}


@given(st.integers(0, 99), st.integers(0, 40))
def test_a_frame_has_the_fighters_that_the_world_has(seed, ticks):
    world = World(seed=seed, size=4, compile=False)
    for team in (0, 1):
        world.factory.create_many(team, 3, health=1)
    world.step(ticks)
    frame = world.frame()
    columns = [getattr(frame.fighters, name).tolist() for name in ("id", "x", "y", "team", "health")]
    assert list(zip(*columns, strict=True)) == [(me.id, me.x, me.y, me.team, me.health) for me in world.characters]


def test_kinds_and_rules_are_named():
    world = World(compile=False)
    world.factory.create(0, (0, 0), kind="brute")
    world.factory.create(1, (9, 0), [])
    world.step(3)
    frame = world.frame()
    assert [frame.kinds[kind] for kind in frame.fighters.kind] == ["brute", "fighter"]
    assert (frame.rules[frame.fighters.rule[0]], frame.fighters.rule[1]) == ("FollowEnemy", -1)


@pytest.mark.parametrize("scene", ["ambush", "chain-reaction", "stone-age", "village", "wasteland"])
def test_a_frame_changes_nothing_and_nothing_changes_it(scene):
    world = load_scene(scene, compile=False)
    world.step(2)
    digest, frame = world.digest(), world.frame()
    before = pickle.dumps(frame)
    assert world.digest() == digest
    world.terrain.paint(0.5, 0.5, 0.5)
    world.step(3)
    assert pickle.dumps(world.frame()) != before == pickle.dumps(frame)


def test_a_layer_keeps_its_version_until_it_changes():
    world = World(compile=False)
    world.places["camp"] = (1, 1)
    first = versions(world)
    world.step()
    assert versions(world) == first and None not in first.values()
    world.terrain.paint(0, 0, 0)
    assert [name for name, version in versions(world).items() if version != first[name]] == ["combat.arena"]


def test_one_shape_draws_many_or_none():
    assert Line((0, 0), [(1, 0), (2, 0)], [0.5, 0.25]).rows[:, [2, 8]].tolist() == [[1, 0.5], [2, 0.25]]
    assert len(Circle([])) == 0


@pytest.mark.parametrize("make", [lambda: Circle((1, 2, 3, 4)), lambda: Tiles("map", 8, np.zeros((2, 3)))])
def test_an_array_of_the_wrong_shape_is_refused(make):
    with pytest.raises(InputError, match="not an array of shape"):
        make()


def test_no_window_is_loaded():
    program = """
import sys, rulebots
rulebots.load_scene("kingdom", compile=False).frame()
print([name for name in ("arcade", "pyglet", "rulebots.view") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
