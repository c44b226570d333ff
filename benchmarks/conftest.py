import pytest

from benchmarks.table import Table

TABLE = pytest.StashKey[Table]()


def pytest_xdist_auto_num_workers():
    return 0  # timings need the machine to themselves


@pytest.fixture
def table(request):
    return request.config.stash.setdefault(TABLE, Table())


def pytest_terminal_summary(terminalreporter, config):
    if table := config.stash.get(TABLE, None):
        terminalreporter.section("rulebots against its targets")
        for line in table.lines():
            terminalreporter.line(line)
