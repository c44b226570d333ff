import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulebots import load_scene
from rulebots.core.errors import InputError
from rulebots.files.autosave import Autosave, carry_on, keep
from tests.regions.worlds import ROVERS, scene

# The command line, killed in its third save with half of the arrays written.
DIES_WHILE_SAVING = """
import itertools, os, signal
from rulebots import cli
from rulebots.files import autosave

saves, write_save = itertools.count(1), autosave.write_save

class Fatal(dict):
    def items(self):
        yield from list(super().items())[: len(self) // 2]
        os.kill(os.getpid(), signal.SIGKILL)

autosave.write_save = lambda to, text, arrays: write_save(to, text, Fatal(arrays) if next(saves) == 3 else arrays)
cli.main()
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEBOTS_SAVES", str(tmp_path / "saves"))
    return scene(tmp_path, "grid = 2\nautosave = 0.01", ROVERS)


def play(path, ticks, **options):
    """What a window does with a scene, from opening to closing."""
    world = carry_on(str(path), compile=False, **options)
    autosave = keep(world)
    world.step(ticks)
    autosave.flush()
    autosave.close()
    return world


def test_a_kill_in_the_middle_of_saving_leaves_the_last_save_whole(path, tmp_path):
    save = tmp_path / "run.save"
    command = [sys.executable, "-c", DIES_WHILE_SAVING, "run", path, "--no-compile", "--ticks", "99999", "--save", save]
    assert subprocess.run(command, timeout=60).returncode == -signal.SIGKILL
    (draft,) = tmp_path.glob(".run.save.*.part")
    resumed, unbroken = load_scene(save, compile=False), load_scene(path, compile=False)
    assert resumed.tick > 0 and draft.stat().st_size > 0
    unbroken.step(resumed.tick + 30)
    resumed.step(30)
    assert resumed.digest() == unbroken.digest()

    Autosave(resumed, save, 1).close()
    assert draft.exists()  # another run may be writing it
    os.utime(draft, (0, 0))
    Autosave(resumed, save, 1).close()
    assert not draft.exists()


def test_a_save_is_due_once_an_interval_and_holds_the_tick_on_which_it_began(path, tmp_path, monkeypatch):
    world, now = load_scene(path, compile=False), [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    autosave = Autosave(world, tmp_path / "w.save", 30)
    for now[0] in (29, 30, 31, 59):
        world.step()
        autosave.poll()
    autosave.close()
    assert load_scene(tmp_path / "w.save", compile=False).tick == 2


def test_a_scene_goes_on_where_it_was_left_and_each_seed_has_its_own_save(path):
    play(path, 10)
    assert play(path, 5, seed=7).tick == 5
    unbroken = load_scene(path, compile=False)
    unbroken.step(25)
    assert play(path, 15).digest() == unbroken.digest()


def games_in(folder):
    return {file.name.split("-", 1)[1][8:]: load_scene(file, compile=False).tick for file in folder.glob("*.save")}


def test_every_fresh_start_sets_the_old_game_aside(path):
    saved = play(path, 10).autosave_to
    assert [play(path, ticks, fresh=True).tick for ticks in (3, 2, 1)] == [3, 2, 1]
    assert games_in(saved.parent) == {".save": 1, ".previous.save": 2, ".previous-3.save": 3, ".previous-2.save": 10}


@pytest.mark.parametrize("before", [0, 10], ids=["new", "resumed"])
def test_two_windows_on_one_scene_keep_a_game_each(path, before):
    if before:
        play(path, before)
    worlds = [carry_on(str(path), compile=False) for _ in range(2)]
    first, second = map(keep, worlds)
    for _ in range(2):
        for world, autosave, ticks in zip(worlds, (first, second), (1, 3), strict=True):
            world.step(ticks)
            autosave.flush()
    assert games_in(first.path.parent) == {".save": before + 2, "-2.save": before + 6}
    assert ("will resume" in first.whereabouts, "Another window" in second.whereabouts) == (True, True)


def test_windows_that_save_at_one_moment_lose_no_game(path):
    worlds = [carry_on(str(path), compile=False) for _ in range(4)]
    for ticks, world in enumerate(worlds):
        world.step(ticks)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(Autosave.flush, [keep(world) for world in worlds]))
    assert sorted(games_in(worlds[0].autosave_to.parent).values()) == [0, 1, 2, 3]


def test_a_damaged_save_is_kept_and_the_way_out_is_named(path):
    saved = play(path, 1).autosave_to
    saved.write_bytes(half := saved.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"(?s)is damaged.*--fresh"):
        carry_on(str(path))
    assert saved.read_bytes() == half


def test_a_save_that_fails_is_reported_and_the_next_is_tried(path, tmp_path):
    autosave = Autosave(load_scene(path, compile=False), tmp_path / "later" / "w.save", 30)
    with pytest.raises(InputError, match="cannot be written"):
        autosave.flush()
    (tmp_path / "later").mkdir()
    autosave.flush()
    autosave.close()
    assert load_scene(autosave.path).tick == 0


def test_an_interval_of_zero_and_a_single_arena_save_nothing(path, tmp_path):
    assert keep(carry_on(str(scene(tmp_path, "autosave = 0")))) is None
    assert keep(carry_on("duel")) is None
    assert not (tmp_path / "saves").exists()
