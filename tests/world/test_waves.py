"""Waves that find the world full."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Rule, World, load_scene, save

LEAVE_SOON = Rule.of(lambda me: me.age >= 3, lambda me: me.die())


@pytest.fixture(autouse=True, scope="module")
def room_for_five():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rulebots.engine.table.MAX_FIGHTERS", 5)
        yield


def test_those_without_room_wait_even_in_a_save_and_their_team_has_not_lost(tmp_path):
    world = World(compile=False)
    world.factory.define("fighter", [])
    world.factory.create_many(0, 5)
    world.factory.add_wave(1, 2, at=0.05)
    world.step(10)
    assert (world.survivors(), world.decided) == ([5, 0], False)
    save(world, tmp_path / "full.save")
    world = load_scene(tmp_path / "full.save", compile=False)
    for id, survivors in enumerate([[4, 1], [3, 2], [2, 2]]):
        world.characters[id].die()
        world.step(2)
        assert world.survivors() == survivors


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 3), st.integers(1, 4)), min_size=1, max_size=3))
def test_everyone_in_every_wave_arrives(waves):
    world = World(compile=False)
    world.factory.define("fighter", [LEAVE_SOON])
    for count, every, times in waves:
        world.factory.add_wave(0, count, at=1 / 60, every=every / 60, times=times)
    world.step(80)
    assert world.table.next_id == sum(count * times for count, _, times in waves)
