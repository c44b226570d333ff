from tests.files.conftest import write  # noqa: F401 - a fixture
