import pytest

from rulebots import World, load_scene
from rulebots.files.shipped import shipped_scenes
from rulebots.view.input.keys import Keyboard
from rulebots.view.panels.layout import SMALLEST
from tests.view.hands import Hands


def tap(controls, *names):
    keyboard = Keyboard(controls)
    for name in names:
        keyboard.press(name)
        keyboard.release(name)


def test_it_offers_every_scene_that_is_meant_for_a_window(controls_for):
    tap(controls := controls_for(load_scene("duel", compile=False)), "F2")
    menu = controls.menu
    assert {offer.path.stem for offer in menu.offers} == set(shipped_scenes()) - {"continent"}
    assert menu.offers[menu.row].title == "Duel"


def test_the_battles_keys_rest_while_it_is_open(controls_for):
    controls = controls_for(World(compile=False))
    tap(controls, "F2", "KEY_0", "UP", "ESCAPE", "KEY_1")
    assert (controls.world.survivors(), controls.camera.y, controls.quitting) == ([0, 1], 0, False)


def test_the_last_scene_can_be_reached_in_a_small_window(controls_for):
    hands = Hands(controls := controls_for(World(compile=False)))
    controls.camera.resize(*SMALLEST)
    hands.click(*hands.find("Scenes"))
    assert "Wasteland" not in [label.text for label in hands.look()]
    for _ in range(99):
        hands.mouse.scroll(*hands.find("Scenes"), up=-1)
    hands.click(*hands.find("Wasteland"))
    assert controls.menu.wanted.path.stem == "wasteland"


@pytest.mark.parametrize(("text", "title"), [('title = "Ours"', "Ours"), ("title = ", "mine")])
def test_your_own_scene_comes_first_even_when_broken(controls_for, tmp_path, text, title):
    (path := tmp_path / "mine.toml").write_text("")
    controls = controls_for(load_scene(path, compile=False))
    path.write_text(text)
    tap(controls, "F2", "HOME", "ENTER")
    assert controls.menu.wanted[:2] == (path.resolve(), title)


def test_a_real_window_changes_scene_and_survives_a_broken_one(desktop, tmp_path):
    (path := tmp_path / "mine.toml").write_text('title = "Ours"\n[[teams]]\nspawn = [{ count = 3 }]')
    desktop.start_narrated("play", "mine.toml", "--no-compile")
    desktop.do("key F2")
    x, y = next(place for word, *place in desktop.until_it_says("Duel")["words"] if word == "Duel")
    desktop.do(f"mousemove {x + 5} {y} click 1")
    assert len(desktop.until_it_says("Duel|0|Blue|1")["fighters"]) == 2
    assert desktop.do(f"getwindowname {desktop.window}") == "rulebots: Duel\n"

    path.write_text("size = -1")
    desktop.do("key F2 Home Return")
    desktop.until_it_says("That scene does not load")
    desktop.do("key Escape space shift+1")
    desktop.until(lambda shown: len(shown["fighters"]) >= 100, "the duel go on", desktop.shown)
    assert "mine.toml: size" in desktop.quit()


def test_an_open_world_chosen_again_goes_on_from_where_it_was(desktop, tmp_path):
    (tmp_path / "land.toml").write_text('[regions]\nmap = "plains desert"\n[[teams]]\nname = "Ours"')
    desktop.start_narrated("play", "land.toml", "--no-compile")
    desktop.do("key space 0 0 0 F2 Return")
    desktop.until_it_says("Ours|3", "Resumed where you left off. Start with --fresh for a new world")
    assert "Traceback" not in desktop.quit()
    assert len(list(tmp_path.glob("saves/*.save"))) == 1  # it has not taken itself for another window
