"""The same world, wherever its stretches are played."""

import json
import os
from contextlib import nullcontext

import pytest

from rulebots import Rule, load_scene
from rulebots.cli import main
from rulebots.core.errors import InputError
from rulebots.jobs.executor import LocalExecutor
from tests.regions.worlds import CRAFTING, ROVERS, backlog_once_compiled, open_world, scene
from tests.tools import prepared

# At tick 25, the first process to find a file "fuse" kills those that it lists, if they are its parent, and itself.
TRAP = """
import os, signal
from pathlib import Path
from rulebots import Rule

class Trap(Rule):
    passive = True

    def __init__(self, folder: str):
        self.folder = folder

    def can_execute(self, me):
        return me.tick == 25

    def execute(self, me):
        me.memory["trapped"] += 1
        if Path(self.folder, "curse").exists():
            raise KeyError("cursed")
        try:
            parents = Path(self.folder, "fuse").rename(Path(self.folder, "blown")).read_text().split()
        except FileNotFoundError:
            return
        if str(os.getppid()) in parents:
            os.kill(os.getppid(), signal.SIGKILL)
        os.kill(os.getpid(), signal.SIGKILL)
"""
TICKS = 70


@pytest.fixture
def trapped(tmp_path):
    """A scene with walls, life, crafting and a rule file."""
    (tmp_path / "trap.py").write_text(TRAP)
    trap = f"{{ rule = 'trap.py:Trap', folder = '{tmp_path}' }}"
    rovers = ROVERS.replace('["Die"', f'[{trap}, "Die"').replace("speed = 6", "speed = 20")
    return scene(tmp_path, "grid = 2\nexchange = 10", f"[life]\n{CRAFTING}\n{rovers}")


@pytest.fixture
def expected(trapped):
    """The digest in one process."""
    world = load_scene(trapped, compile=False)
    world.step(TICKS)
    assert any(me.id % 4 != number for number, region in enumerate(world.parts) for me in region.characters)
    return world.digest()


@pytest.fixture(scope="module")
def lone_executor():
    with LocalExecutor(1) as executor:
        yield executor


@pytest.fixture
def warm_worker(lone_executor, monkeypatch):
    """One process for all the tests that do not kill it."""
    monkeypatch.setattr("rulebots.regions.workers.open_executor", lambda **_: nullcontext(lone_executor))
    return lone_executor


def test_local_workers_give_the_same_digest_though_one_is_killed(trapped, expected, tmp_path):
    world = load_scene(trapped, compile=False)
    start = world.snapshot()
    with world.spread(workers=2) as step:
        step(TICKS)
        assert world.digest() == expected
        world.restore(start)
        (tmp_path / "fuse").touch()
        step(33)
    world.step(TICKS - 33)
    assert world.digest() == expected and (tmp_path / "blown").exists()


def test_a_cluster_gives_the_same_digest_though_a_worker_is_killed(cluster, trapped, expected, tmp_path, capsys):
    address, _, workers = cluster
    (tmp_path / "fuse").write_text(" ".join(str(worker.pid) for worker in workers))
    with pytest.raises(SystemExit) as exit:
        main(["run", str(trapped), "--no-compile", "--json", "--ticks", str(TICKS), "--cluster", address])
    assert (exit.value.code, json.loads(capsys.readouterr().out)["digest"]) == (0, expected)
    assert sum(worker.status() == "zombie" for worker in workers) == 1


def test_compiled_rules_give_the_same_digest_on_a_worker(warm_worker):
    here, there = prepared(load_scene("wasteland")), load_scene("wasteland")
    assert list(warm_worker.run(backlog_once_compiled, ["wasteland"])) == [("wasteland", None)]
    here.step(200)
    with there.spread(workers=1) as step:
        step(200)
    assert there.digest() == here.digest()


@pytest.mark.usefixtures("warm_worker")
def test_a_rules_error_on_a_worker_is_raised_here_and_leaves_the_last_exchange(trapped, expected, tmp_path):
    world = load_scene(trapped, compile=False)
    (tmp_path / "curse").touch()
    with world.spread(workers=1) as step:
        with pytest.raises(KeyError, match="cursed"):
            step(TICKS)
        assert {region.tick for region in world.parts} == {world.tick} == {20}
        (tmp_path / "curse").unlink()
        step(TICKS - 20)
    assert world.digest() == expected


def test_a_small_world_stays_in_this_process(tmp_path):
    world, processes = open_world(tmp_path), set()
    world.factory.create(0, rules=[Rule.of(lambda me: True, lambda me: processes.add(os.getpid()))])
    with world.spread() as step:
        step(3)
    assert processes == {os.getpid()}


def test_what_cannot_be_sent_is_refused_and_nothing_is_played(tmp_path):
    world = open_world(tmp_path)
    world.factory.create(0, rules=[Rule.of(lambda me: True, print, "Nameless")])
    with pytest.raises(InputError, match="Nameless"), world.spread(workers=1) as step:
        step(1)
    world.on_death(print)
    with pytest.raises(InputError, match="events are heard only in this process"), world.spread(workers=1):
        pass
    assert world.tick == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--watch 9", "the region to watch must be"),
        ("--watch 1 --workers 2", "need one process"),
        ("--workers 0", "workers"),
        ("--cluster nowhere", "is not the address of a scheduler"),
    ],
)
def test_run_refuses_bad_options(tmp_path, capsys, options, message):
    with pytest.raises(SystemExit) as exit:
        main(["run", str(scene(tmp_path)), "--no-compile", *options.split()])
    assert exit.value.code == 2 and message in capsys.readouterr().err


def test_run_watches_the_region_that_it_is_told_to(tmp_path, capsys):
    path = scene(tmp_path, "grid = 2", ROVERS)
    world = load_scene(path, compile=False)
    world.watch(2)
    world.step(30)
    with pytest.raises(SystemExit):
        main(["run", str(path), "--no-compile", "--json", "--ticks", "30", "--watch", "2"])
    assert json.loads(capsys.readouterr().out)["digest"] == world.digest()


@pytest.mark.usefixtures("warm_worker")
def test_rules_that_keep_state_bring_the_run_back_into_one_process(trapped, tmp_path):
    counting = TRAP.replace('["trapped"] += 1', '["trapped"] = Trap.calls = getattr(Trap, "calls", 0) + 1')
    (tmp_path / "trap.py").write_text(counting)
    alone, world = load_scene(trapped, compile=False), load_scene(trapped, compile=False)
    alone.step(40)
    with world.spread(workers=1) as step:
        step(40)
    assert world.digest() == alone.digest()
