"""A user's looks, from the frame to the screen."""

import numpy as np
import pytest
from PIL import Image

from rulebots import InputError
from rulebots.frame import Bar, Button, Circle, Floor, Key, Looks, Note, Panel, Polygon, Sprite
from rulebots.view.input.keys import Keyboard
from rulebots.view.panels.key_guide import key_guide
from rulebots.view.panels.layout import SMALLEST, columns
from tests.frame.flags import PAGE, FlagLooks, flag_world
from tests.view.desktop import blue
from tests.view.hands import Hands, words


def first_flag(frame):
    """The foot of its pole."""
    return next(layer for layer in frame.layers if layer.depth == "above").shapes[1].rows[0, :2].tolist()


def test_flags_and_carriers_are_in_the_frame():
    world = flag_world()
    assert [(layer.name, layer.depth) for layer in world.frame().layers[1:]] == [("flags", "above")]
    world.factory.create(1, (2, 3))
    _, below, above = world.frame().layers
    assert (below.depth, below.shapes[0].rows[:, :2].tolist()) == ("below", [[2, 3]])
    assert [shape.corners[0, 0] for shape in above.shapes if isinstance(shape, Polygon)] == [-4, 4]


def test_a_click_and_a_key_reach_the_system_and_are_rewound(controls_for):
    controls = controls_for(flag_world())
    controls.battle.single_step()
    Hands(controls).click(*controls.camera.to_pixels(1, 2))
    controls.battle.single_step()
    Keyboard(controls).press("J")
    seen = []
    for tick in (0, 1, 2):
        controls.battle.seek(tick)
        seen.append(first_flag(controls.painter.frame()))
    assert (seen, controls.world.survivors()) == ([[-4, 0], [1, 2], [-4, 0]], [0, 0])
    assert words(key_guide, controls)[:2] == ["J", "Return the flags"]


def test_a_refused_input_is_a_notice(controls_for):
    controls = controls_for(flag_world())
    controls.next_team()
    Hands(controls).click(640, 360)
    assert (controls.battle.notice, controls.battle.bench.log) == ("only the first flag moves", [])


@pytest.mark.parametrize("size", [SMALLEST, (1280, 720)])
def test_the_score_is_shown_even_where_the_charts_must_give_way(controls_for, size):
    controls = controls_for(world := flag_world())
    world.factory.create(3)
    controls.camera.resize(*size)
    assert "Team 0|2|Team 1|1,234|Captures" in "|".join(words(columns, controls))


def test_a_button_calls_the_looks_own_method_and_else_the_systems(controls_for):
    class Buttoned(Looks):
        count = 0

        def add(self, more):
            self.count += more

        def panels(self):
            buttons = Button("Add", ("add", 2)), Button("Move", ("move_flag", 0, 3, 3)), Button("Slip", "move_flags")
            yield Panel(rows=[Bar("Count", self.count / 4, value=self.count), *buttons], side="middle")

    hands = Hands(controls := controls_for(world := flag_world(Buttoned)))
    for label in ("Add", "Move", "Slip"):
        hands.click(*hands.find(label))
    assert hands.find("2", beside="Count")
    assert (world.systems["flags"].flags[0], len(controls.battle.bench.log)) == ((3, 3), 1)
    assert controls.battle.notice == 'flags has no input named "move_flags". Did you mean "move_flag"?'


def test_a_key_that_is_taken_or_unknown_is_reported(controls_for):
    Keyboard(controls := controls_for(flag_world(type("Taken", (Looks,), {"keys": [Key("r", "Rally", "rally")]}))))
    assert controls.battle.notice == '"Rally" has no key: R means "Reset the battle"'
    with pytest.raises(InputError, match='no key named "RETURN"'):
        Key("Return", "Rally", "rally")


@pytest.mark.parametrize(
    ("hook", "answer", "said"),
    [
        ("above", lambda self: [1 / 0], "ZeroDivisionError"),
        ("above", lambda self: [(1, 2)], "such as Circle, Line and Text, and not tuple"),
        ("above", lambda self: None, "above() must yield shapes"),
        ("below", lambda self: [Sprite("flag", (0, 0))], 'no picture named "flag"'),
        ("below", lambda self: [Circle((0, 0), colour="red")], "a colour is"),
        ("below", lambda self: [Polygon([(0, 0)], "red")], "a colour is"),
        ("floor", lambda self: Floor("gras"), 'Did you mean "grass"?'),
        ("panels", lambda self: [Panel("Score", ["3"])], "such as Value, Note and Bar, and not str"),
        ("panels", lambda self: [Panel("Score", side="top")], 'no side named "top"'),
        ("panels", lambda self: [Panel("Score", [Note("Won", "red")])], "a colour is"),
        ("panels", lambda self: [Note("Won")], "must yield a Panel"),
    ],
)
def test_faulty_looks_pause_the_window_and_say_why_once(controls_for, capsys, hook, answer, said):
    controls = controls_for(flag_world(type("Faulty", (FlagLooks,), {hook: answer})))
    for _ in range(2):
        assert controls.painter.frame().size == 12 and Hands(controls).look()
    assert controls.battle.paused and said in controls.battle.error
    assert capsys.readouterr().err == f"{controls.battle.error}\n"


def test_every_shape_reaches_a_real_window(desktop, tmp_path):
    Image.fromarray(np.array([[[255, 0, 255]] * 8] * 4 + [[[0, 255, 255]] * 8] * 4, np.uint8)).save(tmp_path / "a.png")
    (tmp_path / "game.py").write_text(f"""
import sys; sys.path.append({str(PAGE.parents[2])!r})
import rulebots
from rulebots.frame import Polygon, Sprite, Text, Tiles
from tests.frame.flags import FlagLooks, flag_world

class Rich(FlagLooks):
    pictures = {{"a": "a.png", "sheet": lambda: [[[0, 0, 0, 0], [0, 255, 0, 255]]]}}

    def ground(self):
        yield Tiles("sheet", 1, [[0, 1], [0, 0]])
        yield Sprite("a", (0, 4), 2)
        yield Polygon([(-5, -5), (-1, -5), (-1, -2), (-3, -4), (-5, -2)], (255, 255, 0))
        yield Text("WWWW", (3, -4), (255, 0, 0), 20)

rulebots.play(flag_world(Rich))
""")
    desktop.start("game.py")

    def at(screen, x, y):
        return screen[round(360 - 47.2 * y), round(640 + 47.2 * x)]

    screen = desktop.screen()
    spots = {(0, 4.5): [255, 0, 255], (0, 3.5): [0, 255, 255], (0.5, -0.5): [0, 255, 0], (-1.5, -3): [255, 255, 0]}
    assert {spot: at(screen, *spot).tolist() for spot in spots} == spots
    assert at(screen, -3, -3).max() < 100 and blue(at(screen, -3.7, 1.05))
    assert (screen[536:561, 742:822] == (255, 0, 0)).all(axis=2).sum() > 100
    desktop.do("mousemove 734 266 click 1")
    desktop.until(lambda screen: blue(at(screen, 2.3, 3.05)), "the flag where it was put")
    assert desktop.quit() == ""
