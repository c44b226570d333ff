import compileall
import gc
import importlib.util
import itertools
import os
import signal
import socket
import subprocess
import sys
import textwrap
from contextlib import ExitStack

import psutil
import pytest
from hypothesis import HealthCheck, settings

from tests.view.fixtures import controls_for, desktop, display  # noqa: F401 - every system's looks use them
from tests.web.fixtures import browser, chromium, new_page  # noqa: F401

# No deadline, since an example may be the one that compiles.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, suppress_health_check=HealthCheck)
settings.load_profile("quick")

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]


def pytest_sessionstart(session):
    """An editable install may have no bytecode, and the tests start many processes."""
    compileall.compile_dir(session.config.rootpath / "rulebots", quiet=2)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job inherits it ignored
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "LP_NUM_THREADS": "1"}  # the cores are taken, so more would only spin


def pytest_collection_finish():
    gc.freeze()  # or each full collection would go through every library that any test imports


@pytest.fixture(scope="session")
def module_from(tmp_path_factory):
    """Import source text from a real file, as a user's rules are."""
    folder, numbers = tmp_path_factory.mktemp("rules"), itertools.count()

    def load(source):
        path = folder / f"mine{next(numbers)}.py"
        path.write_text(textwrap.dedent(source).lstrip("\n"))
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file under a fresh current folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return name

    return write


@pytest.fixture(autouse=True, scope="session")
def own_saves_folder(tmp_path_factory):
    """No test may resume or replace the developer's own game."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RULEBOTS_SAVES", str(tmp_path_factory.mktemp("saves")))
        yield


@pytest.fixture
def cluster(tmp_path_factory):
    """The address of a Dask scheduler, its process and those of two workers."""

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        process = stack.enter_context(subprocess.Popen(command, cwd=empty, stderr=subprocess.DEVNULL))
        stack.callback(process.kill)
        return psutil.Process(process.pid)

    empty = tmp_path_factory.mktemp("workers")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with ExitStack() as stack:
        address = f"tcp://127.0.0.1:{port}"
        scheduler = start("scheduler", "--port", str(port))
        workers = [start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        yield address, scheduler, workers
