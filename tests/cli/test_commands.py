import json
import os
import subprocess
import sys

import pytest

from rulebots import load_scene
from rulebots.cli import battle


def test_json_gives_the_battle_that_the_library_does(rulebots):
    world = load_scene("skirmish", seed=5)
    world.prepare()
    world.run(36_000)
    code, out, _ = rulebots("run", "skirmish", "--seed", "5", "--json")
    expected = {"ticks": world.tick, "survivors": world.survivors(), "winner": world.winner, "digest": world.digest()}
    assert code == 0
    assert json.loads(out).items() >= {**expected, "seed": 5, "stopped": "decided"}.items()


@pytest.mark.parametrize("ticks", [0, 7, 900])
def test_ticks_are_exact_even_past_the_end(rulebots, ticks):
    assert json.loads(rulebots("run", "duel", "--json", "--no-compile", "--ticks", str(ticks)).out)["ticks"] == ticks


@pytest.mark.parametrize(("scene", "verdict"), [("duel", "a draw"), ("empty", "no battle"), ("skirmish", " wins.")])
def test_the_verdict(rulebots, scene, verdict):
    assert verdict in rulebots("run", scene).out


def test_a_stalemate_stops_at_the_limit_and_names_are_not_markup(rulebots, scene_that, monkeypatch):
    monkeypatch.setattr(battle, "TICK_LIMIT", 20)
    code, out, _ = rulebots("run", scene_that("pass"), "--no-compile")
    assert code == 0
    assert out.startswith("[bold]Odd[/oops] :smile: (seed 0): undecided at the tick limit")
    assert "[red]" in out
    assert "20 ticks" in out


def test_the_profile_says_why_a_rule_is_in_python_and_prints_do_not_spoil_json(rulebots, scene_that):
    arguments = "run", scene_that("print('hello')"), "--ticks", "10", "--profile"
    _, out, err = rulebots(*arguments, "--json")
    (row,) = json.loads(out)["profile"]
    assert (row["rule"], row["tested"], row["chosen"], row["compiled"], err) == ("Mine", 20, 1, False, "hello\n")
    assert row["status"].startswith("Python, because")
    assert row["status"].endswith("(mine.py, line 6)")
    assert row["status"] in rulebots(*arguments).out


def test_an_error_in_a_rule_exits_1_with_only_the_users_frames(rulebots, scene_that):
    code, out, err = rulebots("run", scene_that("me.attack(me.enemy)"), "--no-compile")
    assert (code, out, err.count('File "')) == (1, "", 1)
    assert 'mine.py", line 6, in execute' in err


def test_bad_input_exits_2_with_one_line(rulebots):
    assert rulebots("dual") == (2, "", 'dual: no such file or shipped scene. Did you mean "duel"?\n')


@pytest.mark.parametrize(
    ("arguments", "message"),
    [("run --ticks -1", "--ticks"), ("run --seed -1", "seed must be"), ("rnu duel", "No such command")],
)
def test_bad_arguments_exit_2(rulebots, arguments, message):
    code, _, err = rulebots(*arguments.split())
    assert (code, message in err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "title", "seed"),
    [("", "Skirmish", 1), ("duel", "Duel", 1), ("--seed 3", "Skirmish", 3), ("play duel --seed 4", "Duel", 4)],
)
def test_play_is_the_default_command(rulebots, monkeypatch, arguments, title, seed):
    shown = []
    monkeypatch.setattr("rulebots.view.play", shown.append)
    assert rulebots(*arguments.split()).code == 0
    assert [(world.title, world.seed) for world in shown] == [(title, seed)]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_with_no_display_play_runs_in_the_terminal():
    environment = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    command = [sys.executable, "-m", "rulebots", "duel", "--no-compile"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "a draw" in done.stdout) == (0, True)
    assert "display" in done.stderr.lower()


@pytest.mark.parametrize(("argument", "text"), [("--help", "Usage"), ("scenes", "100,000")])
def test_help_and_the_list_of_scenes_load_no_compiler(argument, text):
    command = [sys.executable, "-X", "importtime", "-m", "rulebots", argument]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert text in done.stdout
    assert ("typer" in done.stderr, "llvmlite" in done.stderr) == (True, False)


def test_a_saved_run_resumes_to_the_digest_of_an_unbroken_one(rulebots, tmp_path):
    saved = str(tmp_path / "half.save")
    rulebots("run", "duel", "--no-compile", "--ticks", "100", "--save", saved)
    resumed = json.loads(rulebots("run", saved, "--no-compile", "--ticks", "50", "--json").out)
    unbroken = json.loads(rulebots("run", "duel", "--no-compile", "--ticks", "150", "--json").out)
    assert (resumed["ticks"], resumed["digest"]) == (150, unbroken["digest"])


def test_why_is_printed_after_the_result(rulebots):
    arguments = "run", "duel", "--no-compile", "--ticks", "100", "--why"
    assert "  AttackEnemy: no. close_to_enemy = True, in_cooldown = True\n" in rulebots(*arguments, "1").out
    assert json.loads(rulebots(*arguments, "1", "--json").out)["why"]["rules"][0]["reads"] == {"is_alive": True}
    assert rulebots(*arguments, "5") == (2, "", "there is no fighter 5 at tick 100. The nearest id is 1.\n")


def test_counts_and_events_keep_names_as_text(rulebots, tmp_path):
    scene, counts, events = (tmp_path / name for name in ("s.toml", "counts.csv", "events.csv"))
    scene.write_text(
        '[kinds."=1+1"]\nmax_health = 1\n'
        '[[teams]]\nname = "Zoë, \\"Z\\""\nspawn = [{ kind = "=1+1", position = [-0.5, 0] }]\n'
        '[[teams]]\nname = "1-2"\nspawn = [{ position = [0, 0] }]',
        encoding="utf-8",
    )
    rulebots("run", str(scene), "--no-compile", "--ticks", "3", "--counts", str(counts), "--events", str(events))
    assert counts.read_text("utf-8-sig").splitlines() == [
        'tick,"alive: Zoë, ""Z""",alive: 1-2,rule: Die,rule: FindEnemy,rule: FollowEnemy,rule: AttackEnemy',
        *("0,1,1,0,0,0,0", "1,1,1,0,2,0,0", "2,0,1,0,0,0,2", "3,0,1,1,0,0,0"),
    ]
    assert events.read_text("utf-8-sig").splitlines()[1:] == [
        '2,damage,0,\'=1+1,"Zoë, ""Z""",-0.5,0.0,1.0',
        "2,damage,1,fighter,'1-2,0.0,0.0,1.0",
        '2,death,0,\'=1+1,"Zoë, ""Z""",-0.5,0.0,',
    ]


@pytest.mark.parametrize("option", ["--save", "--counts", "--events"])
def test_an_output_that_cannot_be_written_is_refused_before_playing(rulebots, scene_that, tmp_path, option):
    scene = scene_that("print('played')")
    for path in (str(tmp_path / "no" / "file"), scene, str(tmp_path)):
        code, out, err = rulebots("run", scene, "--no-compile", "--ticks", "5", option, path)
        assert (code, out, err.startswith(path), err.count("\n")) == (2, "", True, 1)


def test_check_exits_1_on_a_finding(rulebots, scene_that):
    code, out, _ = rulebots("check", scene_that("print('hello')"), "--ticks", "5", "--seeds", "2", "--json")
    report = json.loads(out)
    assert (code, report["seeds"], [f["mistake"] for f in report["findings"]]) == (1, [0, 1], ["in Python"])


def test_new_writes_a_clean_scene_and_a_passing_test_and_overwrites_nothing(rulebots, tmp_path):
    folder = tmp_path / "my game"
    assert rulebots("new", str(folder)).code == 0
    code, out, _ = rulebots("check", str(folder / "scene.toml"), "--seeds", "1", "--ticks", "700")
    assert (code, "no findings in 1 battle" in out) == (0, True)
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}  # as a user's is
    done = subprocess.run(
        [sys.executable, "-m", "pytest"], env=env, cwd=folder, capture_output=True, text=True, timeout=120
    )
    assert "2 passed" in done.stdout and "test_the_first_ten_seconds" in done.stdout
    (folder / "scene.toml").unlink()
    (folder / "my_rules.py").write_text("mine")
    assert rulebots("new", str(folder)).code == 2
    assert ((folder / "my_rules.py").read_text(), (folder / "scene.toml").exists()) == ("mine", False)
