"""A scene's world, which can be laid out afresh for any seed and keep its machine code."""

import functools
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError
from rulebots.env.seats import Seats
from rulebots.files.layout import Layout
from rulebots.files.modules import RuleModules
from rulebots.files.problems import in_file
from rulebots.files.scene import build_world, field_teams
from rulebots.files.schema import Scene


class Stage:
    def __init__(self, scene: Scene, path: Path, compile: bool) -> None:
        self._build = functools.partial(build_world, scene, path, modules=RuleModules(), with_teams=False, extra=Seats)
        self.world = world = self._build(compile=compile)
        if world.has_parts:
            raise InputError(f"{path}: an environment needs a single arena, and this scene has several")
        world.runner.merges = False  # or a fighter's look would be run with the settings of its first rule
        self.table: Any = world.table
        self._scene, self._path, self._layout, self._empty = scene, path, Layout(scene, path.parent), world.snapshot()

    def lay_out(self, seed: int) -> None:
        world, empty = self.world, self._empty
        if world.plugins.keys() != {Seats.name}:  # a system may use the seed as the world is built
            empty = replace(empty, arrays=self._build(seed=seed, compile=False).snapshot().arrays)
        world.restore(empty)
        self.table.seed = world.options["seed"] = seed
        with in_file(self._path):
            field_teams(world, self._scene, self._layout)
            world.plugins.start()

    def needs_no_python(self) -> bool:
        table, ticker = self.table, self.world._ticker
        is_quiet = ticker.compiling.play_ticks and table.resolvers and not (table.listeners or ticker.stepping)
        return bool(is_quiet) and self.world.runner.is_all_compiled()
