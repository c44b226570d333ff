"""The reference battle in hand-written C, which is limit.c."""

import ctypes
import functools
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest

FLAGS = ["-O2", "-ffp-contract=off", "-shared", "-fPIC"]


@functools.cache
def library():
    if not (compiler := shutil.which("cc")):
        pytest.skip("needs a C compiler")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = Path(folder, "limit.so")
        subprocess.run([compiler, *FLAGS, Path(__file__).with_name("limit.c"), "-o", built, "-lm"], check=True)
        return ctypes.CDLL(str(built))


class InC:
    """It plays a whole battle in one call, so `step` is called once."""

    def __init__(self, rows):
        team, x, y = zip(*rows, strict=True)
        self.columns = np.array(team, np.intc), np.array(x), np.array(y)
        self.living, self.play = np.zeros(2, np.intc), library().play

    def step(self, ticks=1):
        self.play(len(self.columns[0]), *(column.ctypes for column in self.columns), ticks, self.living.ctypes)

    def survivors(self):
        return self.living.tolist()
