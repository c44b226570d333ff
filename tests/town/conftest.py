from tests.cli.conftest import rulebots  # noqa: F401 - a fixture
