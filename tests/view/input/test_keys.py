import pytest

from rulebots import World
from rulebots.view.input.keys import Keyboard


@pytest.fixture
def controls(controls_for):
    return controls_for(World(compile=False))


def hold(keyboard, name, frames):
    keyboard.press(name)
    for _ in range(frames):
        keyboard.advance(1 / 60)
    keyboard.release(name)


def test_every_tap_spawns_even_within_one_frame(controls):
    keyboard = Keyboard(controls)
    for name in ("KEY_0", "KEY_0", "NUM_0", "NUM_INSERT", "KEY_1", "NUM_END", "NUM_PAGE_DOWN"):
        hold(keyboard, name, frames=0)
    assert controls.world.survivors() == [4, 2, 0, 1]


def test_shift_spawns_a_hundred(controls):
    keyboard = Keyboard(controls)
    controls.shift = True
    hold(keyboard, "KEY_1", frames=10)
    assert controls.world.survivors() == [0, 100]


def test_holding_repeats_until_release(controls):
    keyboard = Keyboard(controls)
    hold(keyboard, "KEY_0", frames=60)
    keyboard.advance(1)
    assert controls.world.survivors() == [12, 0]


def test_a_slow_frame_does_not_turn_a_tap_into_a_hold(controls):
    keyboard = Keyboard(controls)
    keyboard.press("KEY_0")
    keyboard.advance(2)
    keyboard.advance(2)
    assert controls.world.survivors() == [1, 0]


def test_holding_space_pauses_once(controls):
    keyboard = Keyboard(controls)
    keyboard.press("SPACE")
    for _ in range(60):
        keyboard.advance(1 / 60)
        assert controls.battle.paused


def test_a_click_places_for_the_last_team_and_tab_moves_on(controls):
    keyboard = Keyboard(controls)
    hold(keyboard, "KEY_1", frames=0)
    controls.click(640, 360)
    hold(keyboard, "TAB", frames=0)
    controls.click(640, 460)
    assert [(c.team, c.x, round(c.y)) for c in controls.world.characters][1:] == [(1, 0, 0), (0, 0, 5)]


def test_comma_and_b_rewind(controls):
    keyboard = Keyboard(controls)
    controls.battle.bench.step(100)
    for name in ("COMMA", "B", "COMMA"):
        hold(keyboard, name, frames=0)
    assert (controls.world.tick, controls.battle.paused) == (38, True)


def test_saving_twice_overwrites_nothing(controls, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        hold(Keyboard(controls), "F5", frames=0)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["battle-0-2.save", "battle-0.save"]


@pytest.mark.parametrize(("name", "way"), [("W", (0, 1)), ("A", (-1, 0)), ("S", (0, -1)), ("D", (1, 0))])
def test_wasd_pans(controls, name, way):
    hold(Keyboard(controls), name, frames=2)
    assert (controls.camera.x, controls.camera.y) == pytest.approx([1.854 * part for part in way], abs=1e-3)
