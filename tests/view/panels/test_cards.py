import pytest

from rulebots import World
from rulebots.view.panels.layout import PANELS, SMALLEST
from rulebots.view.panels.messages import error, verdict
from rulebots.view.panels.scoreboard import scoreboard
from rulebots.view.widgets import Box, one_line
from tests.view.hands import Hands, covering, words


def test_the_scoreboard_names_and_counts_each_team(controls_for):
    world = World(compile=False)
    world.team_names = ["Blue"]
    world.factory.create_many(1, 1200)
    assert words(scoreboard, controls_for(world))[1:7] == ["0", "Blue", "0", "1", "Team 1", "1,200"]


@pytest.mark.parametrize(("healths", "said"), [((5, 5), []), ((5, 1), ["Team 0 wins"]), ((1, 1), ["Draw"]), ((5,), [])])
def test_the_verdict(controls_for, healths, said):
    world = World(compile=False)
    for team, health in enumerate(healths):
        world.factory.create(team, position=(team / 2, 0), health=health)
    controls = controls_for(world)
    for _ in range(10):
        controls.battle.single_step()
    assert words(verdict, controls)[:1] == said


def test_allies_win_together(controls_for):
    world = World(compile=False)
    world.team_names = ["Blue", "Orange", "Green"]
    for team in range(3):
        world.factory.create(team, position=(team, 0), rules=[]).health = 5 * (team != 1)
    world.teams.ally(0, 2)
    (controls := controls_for(world)).battle.single_step()
    assert words(verdict, controls) == ["Blue and Green win", "2 left standing. R plays again."]


def test_a_scenes_own_victory_stands_from_its_tick_until_the_past_is_changed(controls_for):
    world = World(compile=False)
    world.factory.create(0), world.factory.create(1)
    world.victory = lambda world: 1 if world.tick == 2 and len(world.characters) == 2 else None
    battle = (controls := controls_for(world)).battle
    for _ in range(4):
        battle.single_step()
    assert words(verdict, controls) == ["Team 1 wins", "By the scene's victory. R plays again."]
    battle.seek(1)
    assert battle.winners is None
    controls.spawn(0, 1)
    for _ in range(4):
        battle.single_step()
    assert battle.winners is None


def test_a_victory_that_raises_is_shown_like_a_rule_that_does(controls_for):
    world = World(compile=False)
    world.factory.create(0), world.factory.create(1)
    world.victory = lambda world: 1 / 0
    (battle := controls_for(world).battle).single_step()
    assert "ZeroDivisionError" in battle.error


@pytest.mark.parametrize("size", [(1280, 720), SMALLEST, (640, 420)])
def test_32_teams_and_a_huge_error_stay_inside_the_window(controls_for, size):
    world = World(compile=False)
    world.factory.create(team=31)
    controls = controls_for(world)
    controls.camera.resize(*size)
    controls.select(0)
    controls.battle.error = "a long line " * 5000 + "\nthe cause"
    boxes = [widget for panel in PANELS for widget in panel(controls) if isinstance(widget, Box)]
    assert all(0 <= b.left <= size[0] - b.width and 0 <= b.top <= size[1] - b.height for b in boxes)
    assert "Team 31" in words(scoreboard, controls)
    assert "the cause" in words(error, controls)


@pytest.mark.parametrize("window", [SMALLEST, (1024, 640), (1280, 720), (2560, 1440)])
@pytest.mark.parametrize("size", [30, (60, 20), (20, 60)])
def test_no_card_covers_the_fitted_arena_or_its_wall(controls_for, window, size):
    world = World(size=size, compile=False)
    world.factory.create(0, (0, 0)), world.factory.create(1, (0.5, 0), health=1)
    controls = controls_for(world)
    controls.camera.resize(*window)
    for _ in range(10):
        controls.battle.single_step()
    controls.select(0), controls.next_brush(), controls.toggle_colours(), controls.tell("Saved")
    assert controls.battle.winners == [0] and covering(controls) == []


def test_a_click_on_a_line_of_the_guide_does_what_its_key_does(controls_for):
    hands = Hands(controls := controls_for(World(compile=False)))
    for meaning in ("Spawn for that team", "Spawn 100", "Slower, faster", "Step one tick", "Colour by rule"):
        hands.click(*hands.find(meaning))
    assert (controls.world.survivors()[0], controls.battle.speed, controls.world.tick) == (101, 2, 1)
    x, y = hands.find("-  +")
    hands.click(x - 8, y)
    assert controls.by_rule and controls.battle.speed == 1


def test_control_characters_become_spaces():
    assert one_line("a\0b\nc\ud800<b>é") == "a b c <b>é"
