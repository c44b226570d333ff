import importlib.util
import itertools
import textwrap

import pytest
from hypothesis import HealthCheck, settings

# No deadline, since an example may be the one that compiles.
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=30, suppress_health_check=HealthCheck)
settings.load_profile("quick")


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
