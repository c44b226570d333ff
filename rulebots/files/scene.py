"""From a scene to a world that is ready to play."""

import os
from pathlib import Path
from typing import Any

from rulebots.core.limits import MAX_SEED
from rulebots.files.modules import RuleModules
from rulebots.files.problems import at, in_file
from rulebots.files.rulebook import make_rules
from rulebots.files.save import resume
from rulebots.files.save_file import is_save
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import Scene, Spawn
from rulebots.files.shipped import find_scene
from rulebots.world.kinds import whole
from rulebots.world.world import World


def load_scene(path_or_name: str | os.PathLike[str], *, seed: int | None = None, compile: bool = True) -> World:
    """The world of a scene file, a shipped scene or a save. Any Python file that it names is run.

    `seed` replaces the scene's own. Bad input raises `InputError`.
    """
    if seed is not None:
        whole("seed", seed, 0, MAX_SEED)  # here, or the file would be blamed for it
    path = find_scene(path_or_name)
    if is_save(path):
        return resume(path, seed=seed, compile=compile)
    return build_world(read_scene(path), path, seed=seed, compile=compile)


def build_world(scene: Scene, path: Path, *, seed: int | None = None, compile: bool = True) -> World:
    modules = RuleModules()
    rulebook = make_rules(scene, path, modules)
    with in_file(path):
        world = World(scene.seed if seed is None else seed, scene.size, scene.collisions, compile)
        world.title = scene.title or path.stem
        world.scene, world.rule_files = path.absolute(), modules.files
        world.team_names = [team.name or f"Team {number}" for number, team in enumerate(scene.teams)]
        for name, kind in scene.kinds.items():
            with at("kinds", name):
                world.factory.define(name, rulebook.get(name), None, **kind.all_stats)
        for number, team in enumerate(scene.teams):
            for index, spawn in enumerate(team.spawn):
                with at("teams", number, "spawn", index):
                    _spawn(world, number, spawn)
        return world


def _spawn(world: World, team: int, spawn: Spawn) -> None:
    corners = spawn.position * 2 if spawn.position else spawn.area  # a position is an area of one point
    wounds: dict[str, Any] = {} if spawn.health is None else {"health": spawn.health}
    world.factory.create_many(team, spawn.count, corners, kind=spawn.kind, **wounds)
