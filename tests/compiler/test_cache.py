import os
import subprocess
import sys
import time

import pytest

from rulebots.compiler.machine import background, cache, host
from rulebots.compiler.program import Program
from rulebots.compiler.types import INT

ADDING = "from helpers import step\ndef add(n):\n    return step(n) + n // {divisor}\n"
SHORT_RUN = """
import mine
from rulebots.compiler.program import Program
from rulebots.compiler.types import INT
program = Program(mine.add, [INT], 10)
"""
WAITING = SHORT_RUN + "program.wait()\nprint(program.entry(0, 0, 20))"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty cache, with nothing remembered."""
    monkeypatch.setenv("RULEBOTS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(background, "_codes", {})
    return tmp_path / "cache"


def double(n):
    return 2 * n


def doubled(n=21):
    """As a new process would do it."""
    background._codes.clear()
    program = Program(double, [INT], 10)
    program.wait()
    assert not program.reasons
    return program.entry(0, 0, n)


def start(folder, code, step="n + 1"):
    (folder.parent / "mine.py").write_text(ADDING.format(divisor=7))
    (folder.parent / "helpers.py").write_text(f"def step(n):\n    return {step}\n")
    return subprocess.Popen([sys.executable, "-B", "-c", code], cwd=folder.parent, stdout=subprocess.PIPE, text=True)


def test_an_edit_to_a_helper_in_another_file_never_runs_stale_code(folder):
    assert start(folder, WAITING).communicate()[0] == "23\n"
    assert start(folder, WAITING, "n + 2").communicate()[0] == "24\n"


def test_two_processes_share_a_cache(folder):
    processes = [start(folder, WAITING), subprocess.Popen([sys.executable, "-B", "-c", WAITING], cwd=folder.parent)]
    assert processes[0].communicate()[0] == "23\n"
    assert processes[1].wait() == 0
    assert len(list(folder.iterdir())) == 1


def test_a_run_that_ends_first_still_fills_the_cache(folder):
    assert start(folder, SHORT_RUN).communicate()[0] == ""
    deadline = time.monotonic() + 30
    while not list(folder.glob("*.code")) and time.monotonic() < deadline:
        time.sleep(0.05)
    never_asks = "from rulebots.compiler.machine import background\nbackground._Worker = None\n"
    assert start(folder, never_asks + WAITING).communicate()[0] == "23\n"


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:99] + bytes(400) + b[499:]])
def test_a_damaged_entry_is_made_again(folder, damage):
    doubled()
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert doubled() == 42
    assert path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_only_costs_time(folder):
    folder.write_text("a file where the folder should be")
    assert doubled() == 42


def test_a_full_disk_leaves_nothing_behind(folder, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    cache.write(folder / f"{'a' * 32}.code", b"code")
    assert list(folder.iterdir()) == []


def test_another_processor_gets_code_of_its_own(folder, monkeypatch):
    doubled()
    triple, _, features = host.host()
    monkeypatch.setattr(host, "version", lambda: f"{triple} another {features}")
    assert doubled() == 42
    assert len(list(folder.iterdir())) == 2


def test_what_was_used_longest_ago_is_dropped(folder):
    paths = [folder / f"{letter * 32}.code" for letter in "abc"]
    for age, path in enumerate(paths):
        cache.write(path, b"code")
        os.utime(path, (1000 + age, 1000 + age))
    (folder / "notes.txt").write_text("not ours")
    assert cache.read(paths[0]) == b"code"
    cache.prune(folder, limit=2 * 4096)
    assert {path.name[0] for path in folder.iterdir()} == {"a", "c", "n"}


def test_a_worker_that_is_killed_is_replaced(folder):
    doubled()
    background._worker.process.kill()
    next(folder.iterdir()).unlink()
    assert doubled() == 42


LEAVING = """
import functools
from rulebots.compiler import remembered
from rulebots.compiler.program import Program
from rulebots.engine import orders
from rulebots.engine.native_table import table_type
{change}
program = Program(orders.move_on.kernel.body, [table_type(orders.Table)], 10)
print(program.is_translated, end=" ")
program.translate()
print(program.module.entry.name)
"""


@pytest.mark.parametrize(
    "change", ["orders.THIN = 64", "remembered._stamp = functools.cache(lambda: bytes(32))"], ids=["global", "file"]
)
def test_a_kernel_is_translated_again_only_after_a_change(folder, change):
    def run(change=""):
        return start(folder, LEAVING.format(change=change)).communicate()[0].split()

    first, second, changed = run(), run(), run(change)
    assert (first[0], second[0], changed[0]) == ("False", "True", "False")
    assert first[1] == second[1] == run()[1]
