from tests.tools import WAYS, arena, dummy, every_way


@every_way
def test_a_map_keeps_its_shape_whichever_way_it_lies(way):
    world, at = arena("a#b. .#..", way)
    assert way.back(*at["b"]) == (0.5, 1.5)
    assert not dummy(world, 0, at["a"]).can_reach(at["b"])
    assert dummy(world, 0, at["b"]).can_reach(way(1.5, 0.5))


def test_no_two_ways_are_alike():
    assert len({way(1, 2) for way in WAYS}) == 8
