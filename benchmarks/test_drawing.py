"""The window, under Xvfb so that figures from different machines are all of software rendering."""

import json
import shutil
import subprocess
import sys
from functools import partial

import pytest

from benchmarks.rounds import once


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("xvfb-run"), reason="needs xvfb-run")
@pytest.mark.parametrize("module", ["drawing", "building"])
def test_the_window(benchmark, pytestconfig, module):
    """Frames are timed in the process that has the display, in milliseconds."""
    command = ["xvfb-run", "-a", "-s", "-screen 0 1600x1000x24", sys.executable, "-m", f"benchmarks.{module}"]
    run = partial(subprocess.run, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=600)
    done = once(benchmark, run, command)
    assert done.returncode == 0, done.stdout + done.stderr
    benchmark.extra_info.update(json.loads(done.stdout[done.stdout.index("{") : done.stdout.rindex("}") + 1]))
