"""The scenes that come with rulebots, and the choice between a name and a path."""

import os
from importlib import resources
from pathlib import Path

from rulebots.core.errors import InputError, suggest

DEFAULT_SCENE = "skirmish"


def shipped_folder() -> Path:
    return Path(str(resources.files("rulebots.scenes"))).resolve()


def shipped_files(pattern: str) -> dict[str, Path]:
    """Those that match in any of the scenes' folders, by name."""
    return dict(sorted((path.stem, path) for path in shipped_folder().glob(f"*/{pattern}")))


def shipped_scenes() -> dict[str, Path]:
    return shipped_files("*.toml")


def find_scene(path_or_name: str | os.PathLike[str]) -> Path:
    """The file meant by a path or a shipped scene's name. A file of that name comes first."""
    given, shipped = os.fspath(path_or_name), shipped_scenes()
    path = Path(given)
    # Unlike Path's methods, these never raise, whatever the name.
    exists, is_folder = os.path.exists(path), os.path.isdir(path)  # noqa: PTH110, PTH112
    if exists and not is_folder:
        return path
    if given in shipped:
        return shipped[given]
    if is_folder:
        raise InputError(f"{path}: this is a folder, not a scene. {suggest(path, files_in(path, '.toml', path))}")
    nearby = files_in(path.parent, ".toml", path.parent)
    raise InputError(f"{given}: no such file or shipped scene. {suggest(given, [*shipped, *nearby])}")


def files_in(folder: Path, suffix: str, shown_under: Path) -> list[str]:
    """The files of one type in a folder, to suggest in place of a missing one."""
    try:
        return [str(shown_under / path.name) for path in folder.iterdir() if path.suffix == suffix]
    except (OSError, ValueError):
        return []
