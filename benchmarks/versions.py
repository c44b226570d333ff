"""Running this version of rulebots, or the released one, in a process of its own."""

import io
import json
import os
import subprocess
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest

RELEASE = "9c73003"


@dataclass(frozen=True)
class Version:
    python: str
    source: Path
    folder: Path
    """For its caches, and whatever else it writes."""

    def cache(self, name):
        return self.folder / f"{name}.cache"

    def run(self, cache, *arguments):
        """What Python prints, given these arguments."""
        places = {"PYTHONPATH": self.source, "RULEBOTS_CACHE": cache, "RULEBOTS_SAVES": self.folder / "saves"}
        env = os.environ | {name: str(path) for name, path in places.items()} | {"PYTHONDONTWRITEBYTECODE": ""}
        done = subprocess.run([self.python, "-P", *arguments], env=env, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def probe(self, cache, name, *arguments):
        """The figures from a function in probes.py."""
        return json.loads(self.run(cache, Path(__file__).with_name("probes.py"), name, *arguments))

    def as_installed(self):
        """Installing makes bytecode, so no run should pay for that."""
        self.run(self.folder, "-m", "compileall", "-q", self.source / "rulebots")
        return self


def check_out(repository, python, folder):
    if subprocess.run([python, "-c", "import numba"], capture_output=True).returncode:
        pytest.skip("the release needs Numba: give --released-python an interpreter that has it")
    archive = subprocess.run(["git", "archive", "--format=zip", RELEASE], cwd=repository, capture_output=True)
    if archive.returncode:
        pytest.skip(f"needs the commit {RELEASE}")
    source = folder / "source"
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(source)
    (source / "scenes").rename(source / "rulebots" / "scenes")  # as in a wheel
    return Version(python, source, folder).as_installed()


def let_settle(cache):
    """The compiler's process outlives a short run, and must not take a core from the next."""
    before = None
    while before != (before := set(cache.glob("*"))):
        time.sleep(1)
