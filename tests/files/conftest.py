import textwrap

import pytest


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
