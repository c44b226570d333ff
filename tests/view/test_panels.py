import pytest

from rulebots import World
from rulebots.view import panels
from rulebots.view.marks import Box, Text, one_line


def words(panel, controls):
    return [mark.text for mark in panel(controls) if isinstance(mark, Text)]


def test_the_scoreboard_names_and_counts_each_team(controls_for):
    world = World(compile=False)
    world.team_names = ["Blue"]
    world.factory.create_many(1, 1200)
    assert words(panels.scoreboard, controls_for(world))[1:] == ["0", "Blue", "0", "1", "Team 1", "1,200"]


@pytest.mark.parametrize(("healths", "said"), [((5, 5), []), ((5, 1), ["Team 0 wins"]), ((1, 1), ["Draw"]), ((5,), [])])
def test_the_verdict(controls_for, healths, said):
    world = World(compile=False)
    for team, health in enumerate(healths):
        world.factory.create(team, position=(team / 2, 0), health=health)
    world.step(10)
    assert words(panels.verdict, controls_for(world))[:1] == said


@pytest.mark.parametrize("size", [(1280, 720), (640, 420)])
def test_32_teams_and_a_huge_error_stay_inside_the_window(controls_for, size):
    world = World(compile=False)
    world.factory.create(team=31)
    controls = controls_for(world)
    controls.camera.resize(*size)
    controls.battle.error = "a long line " * 5000 + "\nthe cause"
    boxes = [mark for panel in panels.PANELS for mark in panel(controls) if isinstance(mark, Box)]
    assert all(0 <= b.left <= size[0] - b.width and 0 <= b.top <= size[1] - b.height for b in boxes)
    assert "Team 31" in words(panels.scoreboard, controls)
    assert "the cause" in words(panels.error, controls)


def test_control_characters_become_spaces():
    assert one_line("a\0b\nc\ud800<b>é") == "a b c <b>é"
