from tests.cli.conftest import rulebots  # noqa: F401 - a fixture
from tests.files.conftest import write  # noqa: F401 - a fixture
