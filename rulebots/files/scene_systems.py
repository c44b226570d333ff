"""The systems that a scene names, with their settings. This runs the files of those that are the user's."""

from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError
from rulebots.files.modules import RuleModules
from rulebots.files.problems import at
from rulebots.files.rulebook import import_source
from rulebots.files.scene_file import check_section
from rulebots.files.schema import Scene
from rulebots.systems import System
from rulebots.systems.plugins import check_names, installed, installed_names, systems_in


def systems_of(scene: Scene, path: Path, modules: RuleModules) -> dict[type[System], dict[str, Any]]:
    """Those that it lists, and the installed ones that it has a section for."""
    classes: list[type[System]] = []
    for index, written in enumerate(scene.systems):
        with at("systems", index):
            classes += _in_file(written, path.parent, modules) if written.endswith(".py") else [installed(written)]
            check_names(classes)
    listed = [cls.name for cls in classes]
    for name in [name for name in scene.sections if name not in listed]:
        check_section(name, *listed)
        with at(name):
            classes.append(installed(name))
    settings = {}
    for cls in classes:
        with at(cls.name):
            settings[cls] = cls.read(scene.sections.get(cls.name, {}), path)
    return settings


def _in_file(source: str, folder: Path, modules: RuleModules) -> list[type[System]]:
    if not (classes := systems_in(import_source(source, folder, modules, "file"))):
        raise InputError(f"{source} has no system. Give it a subclass of rulebots.System")
    for cls in classes:
        if cls.name in Scene.model_fields or cls.name in installed_names():
            owner = "a key of every scene" if cls.name in Scene.model_fields else "an installed system"
            raise InputError(f'{cls.__name__} ({cls.origin}) is named "{cls.name}", and so is {owner}. Rename it')
    return classes
