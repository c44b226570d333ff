"""From an empty field to a saved battle, with real keys and a real mouse."""

import json
import re
import subprocess
import sys

import pytest

from rulebots import load_scene
from rulebots.view.panels.layout import SMALLEST
from rulebots.view.widgets import Text
from tests.view.hands import Hands, covering


def test_a_walled_map_with_two_sides_is_built_saved_and_run(desktop, tmp_path):
    desktop.start_narrated("play", "empty", "--no-compile")
    desktop.click("Edit")
    desktop.click("Wall")
    desktop.drag((640, 200), (640, 330))
    desktop.click("Fighter")
    desktop.drag((590, 300), (590, 340))
    desktop.click("Orange")
    desktop.do("mousemove 700 300 click 1")
    desktop.click("Minds")
    desktop.drag(desktop.where("AttackEnemy"), *[desktop.where("FindEnemy")] * 2)
    desktop.do("key ctrl+s")
    desktop.until_it_says("my-empty.toml")
    desktop.do("key Return")
    desktop.until_it_says("Saved my-empty.toml")
    desktop.click("Play from here")
    desktop.do("key plus plus plus")
    desktop.until(lambda shown: any("wins" in word for word, *_ in shown["words"]), "a winner", desktop.shown)
    desktop.do("key space F5 F6")
    desktop.until(lambda _: any(tmp_path.glob("*.html")), "the page")
    desktop.do("key Escape")  # which closes the minds
    assert "Traceback" not in desktop.quit()

    text, watched = (tmp_path / "my-empty.toml").read_text(), load_scene(next(tmp_path.glob("*.save")), compile=False)
    assert 'rules = ["Die", "AttackEnemy", "FindEnemy", "FollowEnemy"]' in text
    assert len(re.findall(r"\.#\.", text)) >= 7
    command = [sys.executable, "-m", "rulebots", "run", "my-empty.toml", "--no-compile", "--json", "--ticks"]
    result = json.loads(subprocess.check_output([*command, str(watched.tick)], cwd=tmp_path))
    assert (result["digest"], result["winner"]) == (watched.digest(), 0)


@pytest.mark.parametrize("size", [SMALLEST, (1024, 640), (2560, 1440)])
def test_the_editors_cards_stay_in_the_window_and_off_the_arena(controls_for, size):
    controls = controls_for(load_scene("siege", compile=False))
    controls.camera.resize(*size)
    hands = Hands(controls)
    for label in ("Edit", "Minds", "Guard", "Stats", "Play from here"):
        hands.click(*hands.find(label))
        labels = [it for it in hands.look() if isinstance(it, Text)]
        assert covering(controls) == []
        assert [it.text for it in labels if not (0 < it.x < size[0] and 0 < it.middle < size[1])] == []


def test_f6_replays_the_battle_into_a_page_and_leaves_it_as_it_was(controls_for, tmp_path, monkeypatch, new_page):
    monkeypatch.chdir(tmp_path)
    controls = controls_for(world := load_scene("duel", compile=False))
    controls.battle.bench.step(20)
    controls.spawn(team=1, count=1)
    controls.battle.bench.step(20)
    digest, controls.battle.paused = world.digest(), True
    controls.save_page()
    while not (tmp_path / "duel-40.html").exists():
        controls.advance(0.1)
    page = new_page()
    page.goto((tmp_path / "duel-40.html").as_uri())
    assert page.evaluate("[0, 19, 22, 40].map(tick => (rulebots.seek(tick), rulebots.fighters().length))") == [
        2,
        2,
        3,
        3,
    ]
    assert (world.tick, world.digest(), controls.battle.paused) == (40, digest, True)
