from tests.cli.test_commands import rulebots  # noqa: F401 - a fixture
from tests.files.conftest import write  # noqa: F401 - a fixture
