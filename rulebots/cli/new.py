"""`rulebots new`."""

import os
import shlex
import sys
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from rulebots.cli.output import say
from rulebots.core.errors import InputError

_FILES = ("scene.toml", "my_rules.py", "test_my_rules.py", "test_speed.py")


def new(folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write. It is made if need be.")]) -> None:
    """Write a scene, a rule file, a test and a benchmark to start from. Nothing is overwritten."""
    if taken := [name for name in _FILES if os.path.lexists(folder / name)]:
        raise InputError(f"{folder}: {', '.join(taken)} would be overwritten, so nothing was written. Try a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name in _FILES:
            with (folder / name).open("xb") as file:
                file.write((resources.files(__package__) / "starter" / f"{name}.txt").read_bytes())
    except OSError as error:
        cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"{folder}: cannot be written: {cause}") from None
    say(f"Wrote {', '.join(_FILES)}. Next:\n")
    say(f'  cd "{folder}"' if sys.platform == "win32" else f"  cd {shlex.quote(str(folder))}")
    say("  rulebots scene.toml        # watch, and edit my_rules.py while it runs")
    say("  rulebots check scene.toml  # look for mistakes")
    say("  pytest                     # test the rule, and time it if pytest-benchmark is installed")
