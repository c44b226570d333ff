"""Regions, as a scene loads them. They assemble a world of worlds, so no arena has an instance."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_FIGHTERS, MAX_SEED
from rulebots.engine.table import Table
from rulebots.files.layout import Layout
from rulebots.files.problems import Problem, at
from rulebots.files.scene import add_spawn
from rulebots.files.scene_file import check_name
from rulebots.files.schema import DEFAULT_KIND, Scene, Spawn
from rulebots.regions.crossing import CAME_AT, CAME_BY
from rulebots.regions.grid import lay_out, seed_of
from rulebots.regions.ground import lay_ground
from rulebots.regions.looks.looks import RegionLooks
from rulebots.regions.open_world import OpenWorld
from rulebots.regions.region import make_region
from rulebots.regions.section import check_size, checked, read
from rulebots.rules.kinds import STOCK_KINDS
from rulebots.systems import System
from rulebots.world.arena import Arena, Size
from rulebots.world.kinds import whole


class RegionSystem(System):
    name = "regions"
    looks = RegionLooks

    def __init__(self, settings: Mapping[str, Any]) -> None:
        raise InputError("a World is one region. For several, use load_scene on a scene with a [regions] section")

    @classmethod
    def read(cls, given: Mapping[str, Any], scene: Path) -> dict[str, Any]:
        return read(given, scene)

    @classmethod
    def assemble(cls, options: Mapping[str, Any], compile: bool) -> OpenWorld:
        return _assemble(**options, compile=compile)

    @classmethod
    def furnish(cls, world: OpenWorld, scene: Scene, layout: Layout) -> None:
        _furnish(world, scene, layout)


def _assemble(
    seed: int, size: Size, collisions: bool, compile: bool, systems: Mapping[type[System], Mapping[str, Any]]
) -> OpenWorld:
    with at("regions"):
        settings = checked(systems[RegionSystem])
    check_size(settings, Arena.sized(size).side("an open world"))
    grid = lay_out(settings, whole("seed", seed, 0, MAX_SEED))
    others = {cls: given for cls, given in systems.items() if cls is not RegionSystem}
    regions = []
    for number, biome in enumerate(grid.biomes):
        own = {cls: settings.sections(biome).get(cls.name, given) for cls, given in others.items()}
        options = {"seed": seed_of(seed, number), "size": size, "collisions": collisions, "systems": own}
        regions.append(region := make_region(options, compile, len(grid.biomes)))
        if region.table.ticks_a_second != Table.ticks_a_second:
            raise Problem("works only in real time, so not in a scene that has turns", "regions")
        region.table.next_id = number
        for name in (CAME_BY, CAME_AT):
            region.table.add_column("rule_state", name)
    stored = {cls.name: dict(given) for cls, given in systems.items()}
    given_as = {"seed": seed, "size": regions[0].size, "collisions": bool(collisions), "systems": stored}
    world = OpenWorld(regions, given_as, settings, grid)
    world.own_looks["regions"] = RegionLooks
    return world


def _furnish(world: OpenWorld, scene: Scene, layout: Layout) -> None:
    """Give each region its biome's ground, unless it has some, and its inhabitants."""
    everywhere = [spawn for team in scene.teams for spawn in team.spawn]
    counts = {name: sum(spawn.count for spawn in (*everywhere, *b.spawn)) for name, b in world.biomes.items()}
    if (fighters := sum(counts[name] for name in world.grid.biomes)) > MAX_FIGHTERS:
        raise Problem(f"hold {fighters:,} fighters in all, and the limit is {MAX_FIGHTERS:,}", "regions")
    kinds = [DEFAULT_KIND, *STOCK_KINDS, *scene.kinds]
    for name, biome in world.biomes.items():
        for index, spawn in enumerate(biome.spawn):
            with at("regions", "biomes", name, "spawn", index):
                check_name("team", spawn.team, scene.team_names, "team")
                check_name("kind", spawn.kind, kinds, "kind")
                layout.area_of(spawn)
    for region, name in zip(world.parts, world.grid.biomes, strict=True):
        biome = world.biomes[name]
        if region.terrain.ground is None:
            lay_ground(region, biome, _clearings(layout, [*everywhere, *biome.spawn]))
        for index, spawn in enumerate(biome.spawn):
            with at("regions", "biomes", name, "spawn", index):
                add_spawn(region, scene.team_names.index(spawn.team), spawn, layout)


def _clearings(layout: Layout, spawns: list[Spawn]) -> list[list[float]]:
    """The scene's author cannot know where the walls will be."""
    areas = filter(None, map(layout.area_of, spawns))
    return [*layout.places.values(), *([(x0 + x1) / 2, (y0 + y1) / 2] for x0, y0, x1, y1 in areas)]
