import sys

import pytest

from benchmarks.versions import Version, check_out

FIGURES = pytest.StashKey[dict]()


def pytest_addoption(parser):
    parser.addoption("--released-python", default=sys.executable, help="an interpreter with Numba, for the release")


def pytest_configure(config):
    config.addinivalue_line("markers", "long: takes minutes, and is left out unless -m is given")
    config.option.markexpr = config.option.markexpr or "not long"
    config.stash[FIGURES] = {}


def pytest_xdist_auto_num_workers():
    return 0  # timings need the machine to themselves


@pytest.fixture(autouse=True)
def remember_figures(request, benchmark):
    request.config.stash[FIGURES][request.node.name] = benchmark.extra_info


@pytest.fixture(scope="session")
def current(pytestconfig, tmp_path_factory):
    return Version(sys.executable, pytestconfig.rootpath, tmp_path_factory.mktemp("current")).as_installed()


@pytest.fixture(scope="session")
def released(pytestconfig, tmp_path_factory):
    return check_out(pytestconfig.rootpath, pytestconfig.option.released_python, tmp_path_factory.mktemp("released"))


def pytest_terminal_summary(terminalreporter, config):
    """The plug-in saves `extra_info`, but does not show it."""
    if shown := {name: figures for name, figures in config.stash[FIGURES].items() if figures}:
        terminalreporter.section("other figures")
        for name, figures in shown.items():
            terminalreporter.line(f"{name}: " + ", ".join(f"{key} {value:g}" for key, value in figures.items()))
