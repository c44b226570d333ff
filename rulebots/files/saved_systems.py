"""How a save points at the systems that are in the user's files. Those that are installed need only their names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.files.modules import RuleModules
from rulebots.files.saved_names import Finder, Json, Namer, Unsavable
from rulebots.systems.data import SEPARATOR
from rulebots.systems.plugins import is_installed, is_system
from rulebots.world.world import World


def write_systems(world: World, save: Path) -> dict[str, Json]:
    namer, paths = Namer(save, world.python.reach), {}
    for name, cls in world.plugins.classes.items():
        try:
            if not is_installed(cls):
                if (path := namer.by_name(cls)) is None:
                    raise Unsavable(f"{cls.__name__} is inside a function. Move it to the top of its file")
                paths[name] = path
        except Unsavable as error:
            raise InputError(f'the system "{name}" cannot be saved: {error}') from None
    return paths


def with_systems(
    options: Mapping[str, Any], paths: dict[str, Json], save: Path, modules: RuleModules
) -> dict[str, Any]:
    """A world's options, with classes in place of the names that have paths. Their files are run."""
    finder = Finder(list(paths.values()), save, modules)
    classes = {name: finder.need(path) for name, path in paths.items()}
    for name, cls in classes.items():
        if not (is_system(cls) and cls.name == name):
            raise InputError(f'needs {paths[name]["name"]} to be a System named "{name}", which it is not')
    return {**options, "systems": {classes.get(name, name): own for name, own in options.get("systems", {}).items()}}


def as_declared(arrays: dict[str, Array], world: World) -> dict[str, Array]:
    """Data that a system has gained since the save starts at its default, and what it has dropped is left out."""
    fields = {name: f for system in world.plugins.values() for name, f in system.declared.fields.items() if f.saved}
    owners, rows = tuple(name + SEPARATOR for name in world.plugins), len(arrays.get("id", ()))
    kept = {name: cells for name, cells in arrays.items() if name in fields or not name.startswith(owners)}
    new = {name: field for name, field in fields.items() if name not in kept}
    return kept | {name: np.full(f.length(rows) if f.length else rows, f.blank, f.kind) for name, f in new.items()}
