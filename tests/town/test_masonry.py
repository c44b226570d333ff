"""Buildings are solid."""

from rulebots import load_scene, save
from rulebots.rules import Patrol
from rulebots.town import Demolish
from tests.town.towns import found

STREET = "......\n.hhhh.\n......"


def tiles_walked(world, me, ticks):
    return {(int(me.x // 1), int(me.y // 1)) for _ in range(ticks) if not world.step()}


def test_a_fighter_walks_round_houses():
    world, _ = found(STREET)
    me = world.factory.create(0, (2.5, -1.5), [Patrol([(2.5, 4.5)])])
    assert not tiles_walked(world, me, 300) & {(x, 1) for x in range(1, 5)}
    assert me.is_at((2.5, 4.5))


def test_one_who_is_put_on_a_roof_is_turned_out():
    world, _ = found(STREET)
    me = world.factory.create(0, (2.5, 1.5), [])
    world.step()
    assert (me.x, abs(me.y - 1.5)) == (2.5, 1)


def test_a_house_that_is_pulled_down_leaves_open_ground_also_after_a_save(tmp_path):
    world, _ = found(STREET)
    world.factory.create(0, (2.5, 0.5), [])
    world.step()
    save(world, tmp_path / "town.save")
    for each in (world, load_scene(tmp_path / "town.save", compile=False)):
        assert not each.characters[0].can_reach((2.5, 1.5))
        Demolish((2.5, 1.5), (2.5, 1.5)).apply(each)
        each.step()
        assert each.characters[0].can_reach((2.5, 1.5))
