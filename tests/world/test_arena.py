import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulebots
from rulebots import InputError, World, load_scene
from rulebots.rules import Die, FindEnemy, Flee, Patrol, Wander


@given(st.integers(4, 21), st.integers(4, 21), st.booleans(), st.booleans())
def test_nobody_leaves_a_rectangle(width, height, collisions, ground):
    world = World(size=(width, height), collisions=collisions, compile=False)
    world.factory.create_many(0, 2, rules=[Wander()], speed=40)
    world.factory.create_many(1, 2, rules=[Die(), FindEnemy(), Flee(99, 99)], speed=40)
    world.factory.create(0, (width / 2, height / 2), [Wander()])
    if ground:
        world.terrain.fill((-1, -1, 1, 1), 0.5)
    world.step(20)
    assert all(abs(me.x) <= width / 2 and abs(me.y) <= height / 2 for me in world.characters)
    assert all(me.can_reach((0, 0)) for me in world.characters)
    assert (world.width, world.height, world.size) == (width, height, max(width, height))


def test_a_map_of_odd_height_lies_exactly_on_its_rectangle():
    world = World(size=(8, 3), compile=False)
    world.terrain.lay(["...#....", "...#....", "........"])
    walker = world.factory.create(0, (-3.5, 1.49), [Patrol([(3.5, 1.4)])])
    lowest = min(world.step() or walker.y for _ in range(240))
    assert -1.5 <= lowest < -0.5
    assert walker.x > 2.5
    with pytest.raises(InputError, match="inside a wall"):
        world.factory.create(0, (-0.5, -0.49))


def test_filling_spares_whoever_stands_there_and_what_they_were_told():
    world = World(size=(10, 6), compile=False)
    me = world.factory.create(0, (0.5, 0.5), [])
    me.move_towards((0.9, 0.5))
    assert world.terrain.fill((0, -3, 1, 3), 0) == 5
    assert world.terrain.fill((0, -3, 1, 3), 0) == 0
    world.step()
    assert me.x > 0.5
    assert np.count_nonzero(world.terrain.ground) == 55


def test_a_rectangle_is_saved_and_resumed(tmp_path):
    (tmp_path / "lane.toml").write_text(
        "size = [40, 5]\n[[teams]]\nspawn = [{ count = 9 }]\n" + "[[teams]]\nspawn = [{}]"
    )
    world = load_scene(tmp_path / "lane.toml", compile=False)
    rulebots.save(world, tmp_path / "lane.save")
    resumed = load_scene(tmp_path / "lane.save", compile=False)
    world.step(60), resumed.step(60)
    assert (resumed.width, resumed.height, resumed.digest()) == (40, 5, world.digest())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: World(size=(9, 0)), "more than 0"),
        (lambda: World(size=(1, 2, 3)), "a width and a height"),
        (lambda: World(size=(9, 4)).factory.create(0, (0, 3)), "from -4.5 to 4.5 across, and from -2 to 2 up"),
        (lambda: World(size=(9, 4)).terrain.lay(["..", "..", ".."]), "2 by 3 tiles, but the arena is 9 by 4"),
        (lambda: World(size=(9, 4), systems=["turns"]), "needs a square arena"),
        (lambda: World(size=(9, 4), systems=["town"]), "needs a square arena"),
    ],
)
def test_what_does_not_fit_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        make()
