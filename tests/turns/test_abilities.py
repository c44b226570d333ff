import pytest

from rulebots.turns import IllegalOrder
from tests.turns.boards import cell, row, staged


def ordered(picture, ability, target, **stats):
    world, turns, pieces = staged(picture, **stats)
    turns.order(ability, target)
    turns.advance()
    return world, pieces


def test_a_walk_costs_a_point_a_cell_and_two_on_slow_ground():
    world, pieces = ordered("A~ ###", "move", cell(2), action_points=5)
    assert (row(world), pieces["A"].points) == ("..A......", 2)


def test_a_trap_kills_mid_path_and_the_rest_of_the_walk_goes_stale():
    world, turns, pieces = staged("A^.. #####")
    turns.order("move", cell(3))
    assert [turns.step().name for _ in range(3)] == ["move", "step", "spring"]
    assert [(action.name, action.is_stale) for action in turns.queue] == [("step", True)] * 2
    turns.advance()
    assert (pieces["A"].position, row(world)) == (cell(1), ".........")


def test_a_walk_goes_round_a_trap_if_it_can():
    world, _ = ordered("A^.", "move", cell(2))
    assert row(world) == ".^A......"


def test_a_pushed_barrel_hits_a_wall_explodes_and_pushes_the_next():
    world, pieces = ordered("Ao...# ...xo . . .....y ....#", "push", cell(1), shove=1)
    assert [me.kind for me in world.characters if me.kind == "barrel"] == []
    assert (pieces["x"].health, pieces["x"].position) == (2, cell(2, 2))
    assert (pieces["y"].health, pieces["y"].position) == (2, cell(6, 4))


def test_someone_pushed_into_another_hurts_both():
    world, pieces = ordered("Ax.y", "push", cell(1), shove=3)
    assert (row(world), pieces["x"].health, pieces["y"].health) == ("A.xy.....", 4, 4)


def test_an_arrow_passes_allies_and_stops_at_the_first_enemy():
    _, pieces = ordered("AB.xy", "shoot", cell(4), reach=6)
    assert [pieces[name].health for name in "Bxy"] == [5, 4, 5]


def test_a_bomb_flies_over_a_wall_and_spares_nobody():
    world, pieces = ordered("A#.xB", "bomb", cell(3), reach=5, bombs=1, damage=2)
    assert (row(world), pieces["x"].health, pieces["B"].health) == ("A..x.B...", 3, 3)


def test_what_a_piece_can_do_follows_from_its_parts():
    world, turns, pieces = staged("A@", shove=1)
    others = [pieces["A"].occupant(cell(1)), *(world.factory.create(0, kind=kind) for kind in ("archer", "grenadier"))]
    assert [[ability.name for ability in turns.abilities_of(me)] for me in (pieces["A"], *others)] == [
        ["move", "strike", "push"],
        [],
        ["move", "shoot"],
        ["move", "bomb"],
    ]


@pytest.mark.parametrize(
    ("ability", "target", "why"),
    [
        ("move", cell(1), "that cell is blocked by rock 0"),
        ("move", cell(0, 1), "that cell is a wall"),
        ("move", cell(8), "no way there in 3 points"),
        ("move", (99, 0), "off the board"),
        ("move", "north", "a target is a character, a Vec or a pair"),
        ("strike", cell(2), "out of reach"),
        ("strike", cell(1, 1), "nothing there to hit"),
        ("push", cell(1), "the rock will not budge"),
        ("bomb", cell(2), 'it lacks the part "bombs"'),
        ("mvoe", cell(2), 'Did you mean "move"'),
    ],
)
def test_an_illegal_order_says_why_and_spends_nothing(ability, target, why):
    world, turns, pieces = staged("A@x #", shove=1)
    before = world.digest()
    with pytest.raises(IllegalOrder, match=why):
        turns.order(ability, target)
    assert (world.digest(), turns.advance()) == (before, pieces["A"])


def test_an_order_with_no_points_left_is_refused():
    _, turns, _ = staged("A", action_points=1)
    turns.order("move", cell(1))
    turns.queue.drain()
    with pytest.raises(IllegalOrder, match="no points left"):
        turns.order("move", cell(2))


def test_a_push_works_once_a_round():
    world, turns, pieces = staged("Ax y", shove=1)
    turns.order("push", pieces["x"])
    turns.advance()
    with pytest.raises(IllegalOrder, match="pushed already this round"):
        turns.order("push", pieces["y"])
    world.step()
    turns.advance()
    turns.order("push", pieces["y"])
    turns.advance()
    assert row(world, 2) == "y........"
