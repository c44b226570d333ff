"""The window, under Xvfb so that figures from different machines are all of software rendering."""

import json
import shutil
import subprocess
import sys

import pytest

from benchmarks.table import ms


def measured(module, table, pytestconfig):
    if not shutil.which("xvfb-run"):
        table.add(module, "not measured: install xvfb")
        pytest.skip("needs xvfb-run")
    command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", sys.executable, "-m", f"benchmarks.{module}"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout[done.stdout.index("{") : done.stdout.rindex("}") + 1])


def test_drawing_a_town(table, pytestconfig):
    times = measured("building", table, pytestconfig)
    for way in ("plain", "overlay", "panning"):
        large, small = times[f"{way}_50000"], times[f"{way}_5000"]
        table.slower(f"a frame at 50,000 buildings, {way}", large, "5,000", small, at_most=2)


def test_drawing(table, pytestconfig):
    times = measured("drawing", table, pytestconfig)
    frame, first = times["frame_1000"], times["first_frame"]
    table.faster("drawing 10,000", times["ours_10000"], "SpriteList", times["sprites_10000"], at_least=2.5)
    table.add("a frame at 1,000", ms(frame), "", f"{1000 / frame:.0f} a second", "60 a second", frame <= 1000 / 60)
    table.slower("with inspector, charts and rewind", times["frame_1000_tools"], "without", frame, at_most=1.3)
    table.add("first frame, warm cache", ms(first), "", f"{first / 1000:.1f} s", "2 s", first <= 2000)
