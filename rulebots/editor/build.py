"""One state of an edited scene, with the world that it gives."""

from functools import cached_property
from pathlib import Path

from rulebots.editor.data import Data
from rulebots.files.layout import Layout
from rulebots.files.modules import RuleModules
from rulebots.files.rulebook import Rulebook
from rulebots.files.scene import build_world
from rulebots.files.scene_file import scene_from


class Build:
    """Made as `rulebots run` would make it, so that an edit is refused if the file would be."""

    def __init__(self, data: Data, path: Path, modules: RuleModules, compile: bool = False) -> None:
        self.data, self.path, self._modules = data, path, modules
        self.scene = scene_from(data, path)
        self.world = build_world(self.scene, path, compile=compile, modules=modules)

    @cached_property
    def layout(self) -> Layout:
        return Layout(self.scene, self.path.parent)

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.path.parent, self.layout, self._modules, tuple(self.world.plugins.classes.values()))
