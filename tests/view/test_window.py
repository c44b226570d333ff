"""The real program in a real window, with real keys."""

import subprocess
import sys
import time

import numpy as np
import pytest

from rulebots import World
from rulebots.frame.palette import FLAME, FROST, NOTICE
from rulebots.view import NoDisplay, play
from tests.view.desktop import blue

ARENA = np.s_[170:590, 330:950]  # clear of every panel


def orange(pixels):
    return (pixels[..., 0] > 200) & (abs(pixels[..., 1] - 150) < 35) & (pixels[..., 2] < 60)


def red(pixels):
    return (pixels[..., 0] > 200) & (pixels[..., 1] < 50) & (pixels[..., 2] < 50)


def test_a_battle_from_the_first_key_to_the_verdict(desktop):
    desktop.start("-m", "rulebots", "play", "empty")
    empty = desktop.screen()
    assert not blue(empty[ARENA]).any() and not orange(empty[ARENA]).any()

    desktop.do("key space mousemove 500 300 click 1")
    placed = desktop.until(lambda screen: blue(screen[ARENA]).any(), "the placed fighter")
    assert np.argwhere(blue(placed[ARENA])).mean(axis=0) == pytest.approx((300 - 170, 500 - 330), abs=5)

    desktop.do("key shift+1")
    desktop.until(lambda screen: orange(screen[ARENA]).sum() > 2000, "a hundred orange fighters")
    desktop.do("key space")
    desktop.until(lambda screen: red(screen[ARENA]).sum() > 20, "a red flash")
    desktop.until(lambda screen: orange(screen[164:166, 40:240]).all(), "that orange has won")

    desktop.do("key r")
    desktop.until(lambda screen: (screen[80:590, 330:950] == empty[80:590, 330:950]).all(), "the empty arena")
    desktop.do("keydown 0")
    desktop.until(lambda screen: blue(screen[ARENA]).sum() > 500, "a held key repeat")
    desktop.do("keyup 0 key r mousemove 640 360 click 1 click --repeat 8 --delay 5 4")
    desktop.until(lambda screen: blue(screen[320:400, 600:680]).sum() > 1000, "one fighter close up")

    desktop.do(f"key l windowsize {desktop.window} 900 500")
    desktop.until(lambda screen: blue(screen[240:260, 440:460]).any(), "the fighter in the middle of a small window")
    assert "Traceback" not in desktop.quit()


def test_no_key_press_is_lost_or_stuck(desktop):
    program = """
import rulebots, sys
world = rulebots.World(compile=False)
rulebots.play(world)
print(world.survivors(), file=sys.stderr)
"""
    desktop.start("-c", program)
    desktop.do("key --delay 0 space 0 0 0 0 0 1 1 1 90 87")  # the last two are the numpad's 0 and 1
    for _ in range(2):
        desktop.do("keydown shift keydown 11 keyup shift keyup 11")  # the 2 key, with Shift let go first
    time.sleep(0.6)  # long enough for a stuck key to repeat
    assert desktop.quit().splitlines()[-1] == "[6, 4, 200]"


def test_an_error_in_a_rule_is_shown_and_the_window_lives_on(desktop):
    program = """
import rulebots
world = rulebots.World(compile=False)
world.title, world.team_names = "a\\0<b>" * 90, ["{color (1, 2, 3)} \\n" * 90]
world.factory.create(0, rules=[rulebots.Rule.of(lambda me: True, lambda me: 1 / 0)])
rulebots.play(world)
"""
    desktop.start("-c", program)
    desktop.until(lambda screen: (screen[:, 640] == (255, 128, 116)).all(axis=1).any(), "the error's frame")
    assert "ZeroDivisionError" in desktop.quit()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_without_a_display_play_says_so(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("ARCADE_HEADLESS", raising=False)
    with pytest.raises(NoDisplay, match="DISPLAY is not set"):
        play(World())


def test_without_opengl_play_names_the_packages(desktop):
    program = "import rulebots; rulebots.play(rulebots.World())"
    env = desktop.env | {"LIBGL_ALWAYS_SOFTWARE": "1", "MESA_GL_VERSION_OVERRIDE": "2.1"}
    result = subprocess.run([sys.executable, "-c", program], env=env, capture_output=True, text=True, timeout=60)
    assert "NoDisplay" in result.stderr and "apt install libgl1" in result.stderr


def test_every_tactical_layer_reaches_the_screen(desktop):
    program = """
import rulebots
world = rulebots.World(size=12, compile=False)
world.places["camp"] = (-4, 4)
act = rulebots.Rule.of(lambda me: me.tick == 0, lambda me: (me.throw((0, -4)), me.give_effect(me, "slow", 999)))
world.factory.create(0, (0, 0), [act], "grenadier", sight=3, shot_speed=1)
world.step(120)
world.factory.create(0, (4, -4), [], "medic")
rulebots.play(world)
"""
    desktop.start("-c", program)
    desktop.do("key space")
    before = desktop.screen()

    def near(screen, x, y, colour):
        row, column = round(360 - 47.2 * y), round(640 + 47.2 * x)
        return (abs(screen[row - 40 : row + 40, column - 40 : column + 40] - colour) < 12).all(axis=2).any()

    assert near(before, -4, 5, NOTICE) and near(before, 0, 0, FROST) and near(before, 4, -4, (38, 191, 102))
    assert any(near(before, 0, -y, FLAME) for y in range(5))
    desktop.do("click 1")
    seen = desktop.until(lambda screen: (screen[360, 530] > before[360, 530] + 15).all(), "the field of view")
    assert (seen[360, 460] == before[360, 460]).all()
    desktop.do("key k mousemove 700 150 mousedown 1 mousemove 880 150 mouseup 1")
    desktop.until(lambda screen: screen[130:150, 720:860].mean() > 100, "the painted wall")
    assert "Traceback" not in desktop.quit()
