import os
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from PIL import Image

from rulebots import World
from rulebots.core.errors import InputError
from rulebots.view import recording
from rulebots.view.drawing.gif import GifWriter
from tests.view.desktop import blue

SCENE = """
size = 12
kinds.faulty.rules = ["fault.py:Fault"]
teams = [{ spawn = [{ position = [-4, 0] }] }, { spawn = [{ kind = "faulty", position = [4, 0] }] }]
"""
FAULT = """
class Fault:
    def can_execute(self, me):
        return me.tick == 40
    def execute(self, me):
        1 / 0
"""


@pytest.fixture
def record(tmp_path, display):  # which is not used, but says whether drawing can be tested here
    (tmp_path / "scene.toml").write_text(SCENE)
    (tmp_path / "fault.py").write_text(FAULT)
    env = {name: value for name, value in os.environ.items() if name != "DISPLAY"}

    def run(name, ticks):
        command = [sys.executable, "-m", "rulebots", "run", "scene.toml", "--no-compile", f"--ticks={ticks}"]
        return subprocess.run([*command, "--record", name], cwd=tmp_path, env=env, capture_output=True, timeout=100)

    return run


def blue_x(image):
    return np.argwhere(blue(np.asarray(image.convert("RGB"))[:, 300:]))[:, 1].mean()


def test_a_gif_shows_the_walk_and_a_png_where_it_ended(record, tmp_path):
    assert record("battle.gif", 30).returncode == record("end.png", 30).returncode == 0
    with Image.open(tmp_path / "battle.gif") as gif, Image.open(tmp_path / "end.png") as png:
        start = blue_x(gif)
        assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (12, 50, 0)
        gif.seek(11)
        assert blue_x(gif) - start == pytest.approx(1.2 * 53, abs=5)  # units, at 53 pixels each
        assert blue_x(png) == pytest.approx(blue_x(gif), abs=2)


def test_a_failed_run_is_recorded_up_to_its_error(record, tmp_path):
    result = record("battle.gif", 60)
    assert result.returncode == 1 and b"ZeroDivisionError" in result.stderr
    with Image.open(*tmp_path.glob("*battle*")) as gif:
        assert gif.n_frames == 40 // 3 + 2


@pytest.mark.parametrize(("name", "said"), [("battle.mp4", "ends in .gif or .png"), ("no/b.gif", "folder that exists")])
def test_a_bad_name_is_refused_before_the_battle(tmp_path, name, said):
    with pytest.raises(InputError, match=said), recording(World(), tmp_path / name):
        pass


def test_a_gif_keeps_no_frames_in_memory(tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (2, 100, 100, 3), np.uint8)
    with (tmp_path / "noise.gif").open("wb") as file:
        gif = GifWriter(file, Image.fromarray(noise[0]), [])
        tracemalloc.start()
        for frame in range(200):
            gif.add(Image.fromarray(noise[frame % 2]), 50)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < file.tell() / 3
