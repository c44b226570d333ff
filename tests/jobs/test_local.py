import itertools
import time

import psutil
import pytest

from rulebots import InputError
from rulebots.jobs import Bundle, Lost, open_executor
from rulebots.jobs.executor import LocalExecutor
from tests.jobs import tasks


@pytest.fixture(scope="module")
def executor():
    with LocalExecutor(2) as executor:
        yield executor


def test_every_task_comes_back_with_its_result(executor):
    assert dict(executor.run(tasks.square, range(6))) == {0: 0, 1: 1, 2: 4, 3: 9, 4: 16, 5: 25}


def test_tasks_are_drawn_only_as_needed(executor):
    endless = itertools.count()
    results = executor.run(tasks.square, endless)
    next(results)
    results.close()
    assert next(endless) == 4


def test_an_error_keeps_its_type(executor):
    with pytest.raises(KeyError, match="oops"):
        list(executor.run(tasks.fail, ["oops"]))


def test_a_task_that_hangs_or_dies_costs_only_itself(executor):
    assert dict(executor.run(tasks.misbehave, ["hang", "exit", "fine"], allowance=0.3)) == {
        "hang": Lost("took more than 0.3 s", 7),
        "exit": Lost("ended its process with code 3", 7),
        "fine": "fine",
    }


def test_each_account_has_one_allowance_in_all(executor):
    results = dict(executor.run(tasks.take_turns, [(1, 2, 3, 4, 5, 0), (1, 0) * 20], allowance=0.7))
    assert results == {(1, 2, 3, 4, 5, 0): "done", (1, 0) * 20: Lost("took more than 0.7 s", 1)}


def test_closing_ends_a_running_task(tmp_path):
    with LocalExecutor(2) as executor:
        results = executor.run(tasks.linger, [tmp_path / "pid", None])
        next(results)
        while not (tmp_path / "pid").exists():
            time.sleep(0.01)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def test_files_of_one_name_stay_apart_and_as_they_were(executor, tmp_path):
    paths = [tmp_path / folder / "flee.py" for folder in "ab"]
    for path in paths:
        path.parent.mkdir()
        path.write_text(path.parent.name)
    bundle = Bundle.of(paths)
    paths[0].write_text("edited")
    results = executor.run(tasks.read, [(bundle, "a/flee.py"), (bundle, "b/flee.py")])
    assert {name: text for (_, name), text in results} == {"a/flee.py": "a", "b/flee.py": "b"}
    assert Bundle.of(paths).digest != bundle.digest


@pytest.mark.parametrize("address", ["", "scheduler", "inproc://127.0.0.1:1", "127.0.0.1:99999"])
def test_what_is_not_an_address_never_reaches_dask(address, monkeypatch):
    monkeypatch.setattr("distributed.Client", None)
    with pytest.raises(InputError, match="not the address of a scheduler"):
        open_executor(cluster=address)
