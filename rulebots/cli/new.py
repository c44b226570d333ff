"""`rulebots new`."""

import keyword
import os
import re
import shlex
import sys
from importlib import resources
from pathlib import Path
from string import Template
from typing import Annotated

import typer

from rulebots.cli.output import say
from rulebots.core.errors import InputError

_FILES = ("scene.toml", "my_rules.py", "test_my_rules.py", "test_speed.py")
_FOLDER = 'Where to write. It is made if need be. Or the word "system", followed by a NAME.'


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=_FOLDER)],
    name: Annotated[Path | None, typer.Argument(metavar="[NAME]", help="Of the new system.")] = None,
) -> None:
    """Write a scene, a rule, a test and a benchmark to start from, or a system. Nothing is overwritten."""
    if name is None:
        _new_folder(folder)
    elif folder == Path("system"):
        _new_system(name.parent, name.name.removesuffix(".py"))
    else:
        raise InputError('give one folder, as in "rulebots new my_battle", or a system: "rulebots new system camp"')


def _new_folder(folder: Path) -> None:
    _write(folder, {name: _starter(name) for name in _FILES}, "Try a new folder")
    say("  rulebots scene.toml        # watch, and edit my_rules.py while it runs")
    say("  rulebots check scene.toml  # look for mistakes")
    say("  pytest                     # test the rule, and time it if pytest-benchmark is installed")


def _new_system(folder: Path, stem: str) -> None:
    name = _system_name(stem)
    words = {"name": name, "file": stem, "title": name.title().replace("_", "")}
    texts = {f"{stem}.{suffix}": Template(_starter(f"system.{suffix}")).substitute(words) for suffix in ("py", "toml")}
    _write(folder, texts, "Try another name")
    say(f"  rulebots {stem}.toml  # watch, and edit {stem}.py while it runs")


def _system_name(stem: str) -> str:
    from rulebots.combat.character import Character
    from rulebots.files.schema import Scene
    from rulebots.systems.plugins import installed_names
    from rulebots.systems.system import NAME

    name = stem.lower().replace("-", "_")
    if not re.fullmatch(NAME, name):
        raise InputError(f'"{stem}" cannot name a system. Use letters, digits and single underscores, as in "camp"')
    if keyword.iskeyword(name) or hasattr(Character, name) or name in (*Scene.model_fields, *installed_names()):
        raise InputError(f'"{name}" already means something to Python, a rule or a scene. Choose another name')
    return name


def _starter(name: str) -> str:
    return (resources.files(__package__) / "starter" / f"{name}.txt").read_text(encoding="utf-8")


def _write(folder: Path, texts: dict[str, str], remedy: str) -> None:
    if taken := [name for name in texts if os.path.lexists(folder / name)]:
        raise InputError(f"{folder}: {', '.join(taken)} would be overwritten, so nothing was written. {remedy}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            with (folder / name).open("xb") as file:
                file.write(text.encode())
    except OSError as error:
        cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"{folder}: cannot be written: {cause}") from None
    say(f"Wrote {', '.join(texts)}. Next:\n")
    if folder != Path():
        say(f'  cd "{folder}"' if sys.platform == "win32" else f"  cd {shlex.quote(str(folder))}")
