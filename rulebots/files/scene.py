"""From a scene to a world that is ready to play."""

import os
from pathlib import Path
from typing import Any

from rulebots.combat.character import Character
from rulebots.combat.squads.squad import Squad
from rulebots.core.limits import MAX_SEED
from rulebots.core.vec import Vec
from rulebots.engine.handle import DT
from rulebots.files.layout import Layout
from rulebots.files.modules import RuleModules, one_load_at_a_time
from rulebots.files.problems import at, in_file
from rulebots.files.rulebook import Rulebook
from rulebots.files.save import resume
from rulebots.files.save_file import is_save
from rulebots.files.scene_art import SceneArt
from rulebots.files.scene_file import read_scene
from rulebots.files.scene_systems import systems_of
from rulebots.files.schema import Scene, Spawn
from rulebots.files.shipped import find_scene
from rulebots.systems import System
from rulebots.world.kinds import whole
from rulebots.world.squads import Drill
from rulebots.world.world import World, make_world


def load_scene(
    path_or_name: str | os.PathLike[str], *, seed: int | None = None, compile: bool = True, threads: int | None = None
) -> World:
    """The world of a scene file, a shipped scene or a save. Any Python file that it names is run.

    `seed` replaces the scene's own. Bad input raises `InputError`.
    """
    if seed is not None:
        whole("seed", seed, 0, MAX_SEED)  # here, or the file would be blamed for it
    path = find_scene(path_or_name)
    if is_save(path):
        world = resume(path, seed=seed, compile=compile)
    else:
        world = build_world(read_scene(path), path, seed=seed, compile=compile)
    world.threads = threads
    return world


@one_load_at_a_time()
def build_world(
    scene: Scene,
    path: Path,
    *,
    seed: int | None = None,
    compile: bool = True,
    modules: RuleModules | None = None,
    with_teams: bool = True,
    extra: type[System] | None = None,
) -> World:
    """Given the `modules` of an earlier build, it does not run their files again. `extra` joins the scene's systems."""
    with in_file(path):
        layout = Layout(scene, path.parent)
        systems = systems_of(scene, path, modules := modules or RuleModules())
        if extra:
            systems = {**systems, extra: {}}
        options = {
            "seed": scene.seed if seed is None else seed,
            "size": layout.arena.written,
            "collisions": scene.collisions,
        }
        world = make_world(options | {"systems": systems}, compile)
        world.title, world.team_names = scene.title or path.stem, scene.team_names
        world.art = SceneArt.of(scene, path)
        for part in world.parts:
            if layout.ground is not None:
                with at("terrain"):
                    part.terrain.lay(layout.ground)
            with at("places"):
                part.zones.update(layout.zones)
                part.places.update(layout.places)
            part.routes.update(layout.routes)
        rulebook = Rulebook(path.parent, layout, modules, tuple(systems))
        for name, kind in scene.kinds.items():
            with at("kinds", name):
                rules = None if kind.rules is None else rulebook.rules(kind.rules, "rules")
                for part in world.parts:
                    part.factory.define(name, rules, kind.like, **kind.all_stats)
        for name, effect in scene.effects.items():
            with at("effects", name):
                for part in world.parts:
                    part.factory.define_effect(name, **dict(effect))
        if scene.victory:
            with at("victory"):
                world.victory = rulebook.function(scene.victory, "world")
        world.scene, world.rule_files = path.absolute(), rulebook.modules.files + layout.files
        for system in systems:
            system.furnish(world, scene, layout)
        for part in world.parts if with_teams else ():
            field_teams(part, scene, layout)
            part.plugins.start()
        return world


def field_teams(world: World, scene: Scene, layout: Layout) -> None:
    for number, team in enumerate(scene.teams):
        if team.allies:
            world.teams.ally(number, *map(scene.team_names.index, team.allies))
        for index, spawn in enumerate(team.spawn):
            with at("teams", number, "spawn", index):
                add_spawn(world, number, spawn, layout)


def add_spawn(world: World, team: int, spawn: Spawn, layout: Layout) -> None:
    area, first, every, times = layout.area_of(spawn), spawn.at, spawn.every and max(spawn.every, DT), spawn.times
    squad, comes_now = _squad_of(world, team, spawn, layout), first < DT
    if comes_now:
        first, times = every or 0, times - 1
    if times:  # first, since a squad that has members already is joined, and not copied
        world.factory.add_wave(
            team, spawn.count, area, spawn.kind, at=first, every=every or 0, times=times, squad=squad
        )
    if comes_now:
        wounds: dict[str, Any] = {} if spawn.health is None else {"health": spawn.health}
        before = world.table.count
        world.factory.create_many(team, spawn.count, area, kind=spawn.kind, **wounds)
        if squad is not None:
            members = map(world.table.lend, range(before, world.table.count))
            world.squads.join(squad, members, at_once=spawn.area is None)


def _squad_of(world: World, team: int, spawn: Spawn, layout: Layout) -> Squad[Character] | None:
    if spawn.formation is None:
        with at("squad"):
            return None if spawn.squad is None else world.squads[spawn.squad]
    with at("facing"):
        facing = layout.place(spawn.facing) if isinstance(spawn.facing, str) else spawn.facing
    x0, y0, x1, y1 = layout.area_of(spawn) or layout.arena.corners
    drill = Drill(spawn.formation, spawn.squad, spawn.abreast, spawn.spacing, facing)
    return world.squads.found(team, drill, Vec((x0 + x1) / 2, (y0 + y1) / 2))
