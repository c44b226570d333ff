import shutil
from pathlib import Path

import pytest


@pytest.fixture
def flags(tmp_path):
    """The scene of a copy of the capture the flag example."""
    shutil.copytree(Path(__file__).parents[2] / "examples" / "capture_the_flag", tmp_path / "game")
    return tmp_path / "game" / "flags.toml"
