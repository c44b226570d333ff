"""Every stock rule and kind, on a board."""

import pytest

from rulebots import World, rules
from rulebots.rules import (
    AttackEnemy,
    Best,
    Commit,
    Cooldown,
    Defend,
    Die,
    FindEnemy,
    FirstOf,
    Flee,
    Flock,
    FocusWeakest,
    FollowEnemy,
    GiveGround,
    Guard,
    HealAlly,
    Kite,
    Machine,
    Parallel,
    Patrol,
    Retaliate,
    Retarget,
    Scored,
    Search,
    Shoot,
    SpreadOut,
    Steps,
    TakeCover,
    ThrowGrenade,
    Wander,
    When,
    default_rules,
)
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.turns.rules import Shove
from tests.tools import always
from tests.turns.boards import cell, row, staged


def trail(world, me, rounds):
    """Where it stands after each round."""
    return [world.step() or me.position for _ in range(rounds)]


def test_no_stock_rule_is_missing_here():
    real_time = [name for name in rules.__all__ if getattr(rules, name).__module__ == "rulebots.rules.squads"]
    learning = "Observation", "Policy", "Strike", "Walk", "direct_rules", "observe"
    assert set(rules.__all__) - set(globals()) == {*real_time, *learning}


def test_the_wounded_give_ground_to_a_fresher_ally():
    world, _, pieces = staged(".Ax .B. ...", [FindEnemy(), GiveGround(), AttackEnemy()], health=2, cooldown=3)
    pieces["B"].health, pieces["x"].enemy = 5, pieces["A"]
    world.step(2)
    assert pieces["A"].distance_to(pieces["x"]) >= 2


def test_two_who_close_in_spread_out():
    picture = "......... ......... A.......x B........ ........."
    world, _, pieces = staged(picture, [FindEnemy(), SpreadOut(), FollowEnemy()])
    world.step()
    assert pieces["A"].distance_to(pieces["B"]) > 1.5


def test_a_defender_walks_back_into_its_zone():
    world, _, pieces = staged("A......", [Defend("yard")])
    world.zones["yard"] = (cell(4)[0] - 0.5, cell(4)[1] - 0.5, cell(6)[0] + 0.5, cell(6)[1] + 0.5)
    world.step(3)
    assert pieces["A"].is_in("yard")


def test_a_body_lies_for_so_many_rounds_and_blocks_nobody():
    world, _, pieces = staged("Ax.y ####", default_rules(), damage=5)
    world.actors[pieces["x"].id].rules = [Die(after=2)]
    lies = [world.step() or pieces["x"] in world.characters for _ in range(4)]
    assert (lies, pieces["A"].position) == ([True, True, True, False], cell(2))


def test_the_hurt_flee_but_not_onto_a_trap():
    world, _, pieces = staged("xA...^ ######", [Flee(), *default_rules()], health=1)
    assert trail(world, pieces["A"], 2) == [cell(4), cell(4)]


def test_focus_weakest_picks_among_all_eight_neighbours_every_round():
    world, _, pieces = staged("Ax .y", [FocusWeakest(), *default_rules()])
    pieces["y"].health = 4
    world.step()
    pieces["x"].health = 2
    world.step()
    assert (pieces["x"].health, pieces["y"].health) == (1, 3)


def test_retaliate_turns_on_an_archer():
    world, _, pieces = staged("y.A.....x", [Retaliate(), FindEnemy()])
    world.step()
    pieces["x"].hurt(pieces["A"], 1)
    assert pieces["A"].enemy == pieces["y"]
    world.step()
    assert pieces["A"].enemy == pieces["x"]


def test_retarget_counts_rounds():
    world, _, pieces = staged("A..x..y", [Retarget(2), FindEnemy()])
    world.step()
    pieces["y"].position = cell(1)
    assert [world.step() or pieces["A"].enemy.kind for _ in range(2)] == ["x", "y"]


def test_an_archer_shoots_and_then_backs_off():
    world, _, pieces = staged("x..A", [FindEnemy(), Shoot(), Kite()], reach=8, cooldown=2)
    world.step()
    assert (pieces["x"].health, pieces["A"].distance_to(pieces["x"]) >= 5) == (4, True)


@pytest.mark.parametrize("picture", ["A.@.x", "A# .x", "A. #x"])
def test_an_archer_gets_its_shot_past_a_rock_or_a_corner(picture):
    world, _, pieces = staged(picture, [FindEnemy(), Shoot(), FollowEnemy()], reach=8)
    world.step(2)
    assert pieces["x"].health < 5


def test_a_grenade_waits_for_a_crowd_flies_over_a_wall_and_spares_allies():
    def healths(picture):
        world, _, pieces = staged(picture, [FindEnemy(), ThrowGrenade(crowd=2)], reach=7)
        world.step()
        return {name: me.health for name, me in pieces.items() if name != "A"}

    assert (healths("A#.x ...B"), healths("A#.xy ...B")) == ({"x": 5, "B": 5}, {"x": 4, "y": 4, "B": 5})


def test_a_healer_walks_to_the_worst_hurt():
    world, _, pieces = staged("B.A..C", [HealAlly()])
    pieces["B"].health, pieces["C"].health = 4, 1
    world.step(2)
    assert (row(world), pieces["B"].health, pieces["C"].health) == ("B...AC...", 4, 3)


def test_cover_is_a_cell_that_nobody_has_taken():
    world, _, pieces = staged("...A....x ..B#", [TakeCover()])
    pieces["x"].hurt(pieces["A"], 1)
    world.step()
    assert (pieces["A"].position, pieces["x"].has_clear_shot(pieces["A"])) == (cell(1, 1), False)


def test_a_guard_goes_to_its_post_and_fights_only_there():
    world, _, pieces = staged("A.......x", [Guard(cell(3), 1), *default_rules()])
    assert trail(world, pieces["A"], 2) == [cell(2), cell(2)]
    pieces["x"].position = cell(4)
    world.step()
    assert (pieces["A"].position, pieces["x"].health) == (cell(3), 4)


@pytest.mark.parametrize(("picture", "turns_at"), [("A", 3), ("A..B", 2), ("A..@", 2), ("A..#", 2)])
def test_a_patrol_turns_at_a_stop_or_beside_one_that_is_taken(picture, turns_at):
    world, _, pieces = staged(picture, [Patrol([cell(3), cell(0)])])
    places = trail(world, pieces["A"], 6)
    assert (set(places), places[-1] != places[0] or places[2] != places[0]) == ({cell(0), cell(turns_at)}, True)


def test_a_wanderer_keeps_moving_among_walls_rocks_and_traps():
    world, _, pieces = staged("A..@.^ .#.@.. .^..#. @@..^. ..#..@", [Wander()])
    places = trail(world, pieces["A"], 40)
    assert (len(set(places)) > 12, pieces["A"].health) == (True, 5)


def test_a_flock_travels_together():
    world = World(size=41, compile=False, systems={"turns": {}})
    world.factory.create_many(0, 6, (-18, -1, -15, 2), rules=[Flock(5)])
    world.step(5)
    assert all(me.x > -12 and me.allies_within(5) for me in world.characters)


def test_a_searcher_goes_to_where_its_enemy_was_lost():
    world, _, pieces = staged("A.x", [FindEnemy(), Search()], sight=3)
    world.step()
    pieces["x"].position = cell(6)
    world.step()
    assert not pieces["A"].has_enemy
    world.step(2)
    assert pieces["A"].enemy == pieces["x"]


def test_shove_pushes_an_enemy_onto_a_trap():
    world, _, pieces = staged("Ax.^", [Shove()], shove=2)
    world.step()
    assert (row(world), pieces["x"].is_alive) == ("A........", False)


EAST, SOUTH = (always(lambda me, way=way: me.move_towards(me.position + way)) for way in ((1, 0), (0, -1)))
AT_FIRST = When(lambda me: me.tick == 0, EAST)


@pytest.mark.parametrize(
    ("rule", "cells"),
    [
        (AT_FIRST, [(3, 0), (3, 0), (3, 0)]),
        (Cooldown(EAST, 2), [(1, 0), (1, 0), (2, 0)]),
        (Commit(AT_FIRST, 2), [(3, 0), (6, 0), (6, 0)]),
        (FirstOf(AT_FIRST, SOUTH), [(3, 0), (3, 3), (3, 6)]),
        (Steps(AT_FIRST, SOUTH, seconds=1), [(3, 0), (3, 3), (3, 3)]),
        (Best(Scored(EAST, 1), Scored(SOUTH, lambda me: 2 * me.tick)), [(3, 0), (3, 3), (3, 6)]),
        (Machine("a", {"a": EAST, "b": SOUTH}, [("a", "b", lambda me: me.x >= 0)]), [(3, 0), (4, 2), (4, 5)]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_combinators_choose_for_each_point_and_count_rounds(rule, cells):
    world, _, pieces = staged("A", [rule])
    assert trail(world, pieces["A"], 3) == [cell(*each) for each in cells]


def test_parallel_parts_each_pay():
    world, _, pieces = staged("A .x", [FindEnemy(), Parallel(AttackEnemy(), EAST)])
    world.step()
    assert (pieces["x"].health, pieces["A"].position) == (4, cell(2))


@pytest.mark.parametrize("kind", STOCK_KINDS)
def test_a_kind_finds_its_way_round_walls_and_over_slow_ground_and_wins(kind):
    world, _, pieces = staged("A...#...x ....#.... ....#.... ~~~~#~~~~ ....#.... ....#.... ....~....", [])
    pieces["A"].die()
    world.factory.create(0, cell(0, 1), kind=kind)
    assert world.run(30) == 0


def test_experience_comes_with_each_kill_and_each_round():
    world, _, pieces = staged("Ax", default_rules(), damage=5, learning=0.5)
    world.step(6)
    assert pieces["A"].experience == pytest.approx(0.5 + 0.5 * 6 / 30)
