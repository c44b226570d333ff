"""However a run ends, what it has played is written."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from rulebots import Rule, World, load_scene
from rulebots.core import signals
from tests.regions.worlds import ROVERS

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, SIGHUP or a pseudo-terminal")
CTRL_C, TERM = (f"signal.raise_signal(signal.{name})\n        " for name in ("SIGINT", "SIGTERM"))


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(signals, "PATIENCE", 0.2)
    monkeypatch.setattr(signals, "MOMENT", 0.1)


@pytest.mark.parametrize(
    ("line", "code", "tick"),
    [
        (CTRL_C, 130, 4),
        (CTRL_C * 3, 130, 4),
        (TERM, 143, 4),
        pytest.param("signal.raise_signal(signal.SIGHUP)", 129, 4, marks=posix),
        (f"me.hurt(me, 1); {CTRL_C * 2}while True: me.distance_to(me)", 130, 3),
        (f"{TERM}while True: pass", 143, 3),
        (f"{CTRL_C}__import__('time').sleep(60)", 130, 3),
        ("me.hurt(me, 1); 1 / 0", 1, 3),
        ("raise SystemExit(7)", 7, 3),
    ],
)
def test_every_file_holds_the_last_whole_tick(rulebots, scene_that, tmp_path, line, code, tick):
    save, counts, events = (tmp_path / name for name in ("run.save", "counts.csv", "events.csv"))
    before = [signal.getsignal(number) for number in signal.Signals]
    done = rulebots(
        "run", scene_that(line), "--json", "--no-compile", "--save", save, "--counts", counts, "--events", events
    )
    assert [signal.getsignal(number) for number in signal.Signals] == before
    unbroken = load_scene(scene_that("pass"), compile=False)
    unbroken.step(tick)
    assert (done.code, load_scene(save, compile=False).digest()) == (code, unbroken.digest())
    assert len(counts.read_bytes().splitlines()) == tick + 2
    assert events.read_text("utf-8-sig").startswith("tick,event")
    if code > 128:
        assert json.loads(done.out).items() >= {"stopped": "interrupted", "digest": unbroken.digest()}.items()


STALLS_ONCE = """
import os, signal
class Stall:
    passive = True
    def can_execute(self, me):
        if me.tick == 2 and me.id == 3 and (run := os.environ.get("STALL")):
            os.kill(int(run), signal.SIGTERM)
            while True: pass
        return False
    def execute(self, me): pass
"""


@posix
@pytest.mark.parametrize(
    ("section", "options"),
    [("[turns]", []), ("[regions]\ngrid = 2", []), ("[regions]\ngrid = 2\nexchange = 2", ["--workers", 1])],
    ids=["turns", "regions", "workers"],
)
def test_a_save_of_a_rule_that_hung_goes_on_as_if_it_had_not(rulebots, tmp_path, monkeypatch, section, options):
    scene, save = tmp_path / "scene.toml", tmp_path / "run.save"
    scene.write_text(f"size = 10\n{section}\n" + ROVERS.replace('["Die"', '["stall.py:Stall", "Die"'))
    (tmp_path / "stall.py").write_text(STALLS_ONCE)
    with monkeypatch.context() as patch:
        patch.setenv("STALL", str(os.getpid()))
        assert rulebots("run", scene, "--no-compile", "--ticks", 9, "--save", save, *options).code == 143
    resumed, unbroken = load_scene(save, compile=False), load_scene(scene, compile=False)
    assert resumed.tick == 2
    resumed.step(7)
    unbroken.step(9)
    assert resumed.digest() == unbroken.digest()


def test_a_save_that_fails_costs_no_other_file_and_hides_no_error(rulebots, scene_that, tmp_path):
    (folder := tmp_path / "gone").mkdir()
    scene, counts = scene_that(f"__import__('os').rmdir({str(folder)!r}); 1 / 0"), tmp_path / "counts.csv"
    code, _, err = rulebots("run", scene, "--no-compile", "--save", folder / "run.save", "--counts", counts)
    assert (code, "ZeroDivisionError" in err, "cannot be written" in err, counts.exists()) == (2, True, True, True)


@posix
def test_a_run_is_saved_when_its_terminal_is_closed(scene_that, tmp_path):
    import pty

    ours, its = pty.openpty()
    scene, save = scene_that("print('playing')"), tmp_path / "run.save"
    command = [sys.executable, "-m", "rulebots", "run", scene, "--no-compile", "--ticks", "99999999", "--save", save]
    with subprocess.Popen(command, stdout=its, stderr=its) as process:
        os.close(its)
        shown = b""
        while b"playing" not in shown:
            shown += os.read(ours, 1000)
        os.close(ours)
        process.send_signal(signal.SIGHUP)
    assert load_scene(save, compile=False).tick >= 3


@posix
def test_signals_at_random_moments():
    command = [sys.executable, "-m", "tests.cli.signalled", "4", "--quick"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=300)
    assert done.stdout.startswith("4 saves went on"), done.stderr


@pytest.fixture
def bleeding():
    world = World(compile=False)
    return world, world.factory.create(0, rules=[Rule.of(bool, lambda me: me.hurt(me, 1))])


def test_in_a_program_ctrl_c_waits_for_resolvers_that_are_python(bleeding):
    world, me = bleeding
    world.step()
    world.table.resolvers.insert(1, lambda: signal.raise_signal(signal.SIGINT) or time.sleep(0.2))
    with pytest.raises(KeyboardInterrupt):
        world.step(3)
    assert (world.tick, me.health, signal.getsignal(signal.SIGINT)) == (2, 3, signal.default_int_handler)


def test_in_a_program_ctrl_c_stops_a_rule_that_never_returns(bleeding):
    def hang(me):
        signal.raise_signal(signal.SIGINT)
        while True:
            me.distance_to(me)

    world, me = bleeding
    world.factory.create(0, rules=[Rule.of(bool, hang)])
    with pytest.raises(KeyboardInterrupt):
        world.step(3)
    assert (world.tick, me.health) == (0, 5)


def test_a_programs_own_handler_is_called_once_between_ticks(bleeding):
    (world, _), heard = bleeding, []
    world.factory.create(0, rules=[Rule.of(lambda me: me.tick == 1, lambda me: signal.raise_signal(signal.SIGTERM))])
    before = signal.signal(signal.SIGTERM, lambda *_: heard.append(world.tick))
    try:
        world.step(4)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert (heard, world.tick) == ([2], 4)
