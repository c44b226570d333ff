"""All that a user's system gets without asking, tried on the example."""

import shutil
import time
from contextlib import closing

import pytest

from rulebots import InputError, Vec, load_scene, save, why
from rulebots.files.save_file import read_save, write_save
from rulebots.frame import Painter, Polygon, Viewer
from rulebots.jobs.executor import LocalExecutor
from rulebots.lab import compare
from rulebots.workbench.bench import Workbench
from rulebots.workbench.facts import facts


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def until_carried(world):
    while not world.systems["flags"].carriers:
        world.step(10)
        assert world.tick < 3000
    return world.systems["flags"].carriers[0]


def reloaded(bench):
    deadline = time.monotonic() + 20
    while not (news := bench.poll()):
        assert time.monotonic() < deadline and not bench.load_error
        time.sleep(0.02)
    return news


def test_three_captures_win_compiled_or_not(flags):
    world, plain, heard = load_scene(flags), load_scene(flags, compile=False), []
    world.prepare()
    world.on("captured", lambda me, score: heard.append((me.team, score)))
    profile, winner = world.profile(), world.run(10_000)
    assert [score for team, score in heard if team == winner] == [1, 2, 3]
    assert {row.rule for row in profile.rows() if row.compiled and not row.handed_back} >= {"Raid", "RunHome"}
    assert plain.run(10_000) == winner
    assert plain.digest() == world.digest()


def test_a_save_resumes_after_its_folder_has_moved(flags, tmp_path):
    world = load_scene(flags, compile=False)
    carrier = until_carried(world)
    save(world, flags.with_suffix(".save"))
    shutil.move(flags.parent, tmp_path / "moved")
    resumed = load_scene(tmp_path / "moved" / "flags.save", compile=False)
    assert resumed.characters[carrier.id].flags.carrying
    world.step(300)
    resumed.step(300)
    assert resumed.digest() == world.digest()


def test_a_save_opens_after_data_was_added_and_dropped(flags):
    edit(code := flags.with_suffix(".py"), "    grab =", "    old = per_fighter(Vec)\n    grab =")
    world = load_scene(flags, compile=False)
    world.systems["flags"].score[1] = 2
    save(world, flags.with_suffix(".save"))
    edit(code, "old = per_fighter(Vec)", "stamina = per_fighter(float, 7)")
    resumed = load_scene(flags.with_suffix(".save"), compile=False)
    assert (resumed.characters[0].flags.stamina, resumed.systems["flags"].score[1]) == (7, 2)


@pytest.mark.parametrize(
    ("path", "refusal"),
    [
        ({"module": "subprocess", "name": "Popen", "folder": None}, "not in a rule file"),
        ({"module": "rulebots.town.system", "name": "TownSystem", "folder": None}, "not in a rule file"),
        ({"name": "Raid"}, 'to be a System named "flags"'),
    ],
)
def test_a_save_reaches_only_systems_in_the_users_files(flags, path, refusal):
    save(load_scene(flags, compile=False), file := flags.with_suffix(".save"))
    document, arrays = read_save(file)
    document["systems"]["flags"] |= path
    write_save(file, document, arrays)
    with pytest.raises(InputError, match=refusal):
        load_scene(file)


def test_it_is_drawn_inspected_and_explained(flags):
    world = load_scene(flags, compile=False)
    carrier, painter = until_carried(world), Painter(Viewer(world))
    shapes = [shape for layer in world.frame().layers if layer.name == "flags" for shape in layer.shapes]
    assert sum(isinstance(shape, Polygon) for shape in shapes) == 2
    assert [panel.title for _, panel in painter.panels()] == ["First to 3"]
    assert facts(world, carrier, explanation := why(world, carrier))["Flags"]["carrying"] is True
    assert "flags.carrying" in str(explanation)
    painter.looks[0].take("return_flags")
    assert list(world.systems["flags"].flag)[:2] == [Vec(-14, 0), Vec(14, 0)]


def test_edits_reach_a_running_battle_and_a_rewind_replays_them(flags):
    with closing(Workbench(load_scene(flags, compile=False), live=True)) as bench:
        world, painter = bench.world, Painter(Viewer(bench.world))
        for _ in range(20):
            bench.step()
        edit(flags.with_suffix(".py"), "    def step(self):\n", "    def step(self):\n        self.score[5] += 1\n")
        assert reloaded(bench) == "Reloaded"
        edit(flags.with_suffix(".py"), "First to", "Up to")
        reloaded(bench)
        edit(flags, "to_win = 3", "to_win = 9")
        reloaded(bench)
        for _ in range(10):
            bench.step()
        digest = world.digest()
        painter.frame()
        assert [panel.title for _, panel in painter.panels()] == ["Up to 9"]
        for tick, count, to_win in [(10, 0, 3), (25, 5, 9), (30, 10, 9)]:
            bench.seek(tick)
            assert (world.systems["flags"].score[5], world.characters[0].flags.to_win) == (count, to_win)
        assert world.digest() == digest
        edit(flags.with_suffix(".py"), "    grab =", "    more = per_team(int)\n    grab =")
        assert reloaded(bench) == "Started a new battle, to change what flags declares"


def test_the_lab_plays_it_in_other_processes(flags):
    edit(flags, "to_win = 3", "to_win = 1")
    with LocalExecutor(1) as executor:
        battle = compare(flags, battles=2, executor=executor).battles[0]
    world = load_scene(flags, seed=battle.seed)
    assert world.run(10_000) == battle.winner
    assert (world.digest(), world.systems["flags"].score[battle.winner]) == (battle.digest, 1)
