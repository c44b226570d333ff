"""Fingerprints of a scene's parts, to tell later which of them have been edited."""

import zlib
from types import CodeType

from rulebots.files.layout import Layout
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import SQUAD_KEYS, Spawn
from rulebots.systems import System
from rulebots.world.world import World

SEED, RULES = "the seed", "the rules"
Setup = dict[str, int]
"""By the name that a message gives each part. All but `RULES` decide only how a battle begins."""


def setup_of(world: World) -> Setup:
    """Of its scene and rule files as they are now."""
    assert world.scene
    scene = world.unsaved or read_scene(world.scene)
    layout = Layout(scene, world.scene.parent)
    code = [path.read_bytes() for path in sorted(world.rule_files) if path.suffix == ".py" and path.is_file()]
    spawns = [
        (
            number,
            _said(spawn),
            layout.area_of(spawn),
        )
        for number, team in enumerate(scene.teams)
        for spawn in team.spawn
    ]
    allies = {(n, scene.team_names.index(ally)) for n, team in enumerate(scene.teams) for ally in team.allies}
    ground = layout.ground
    parts = {
        RULES: (scene.model_dump(include={"kinds", "victory"}, exclude_none=True, warnings=False), code),
        SEED: scene.seed,
        "the size": layout.arena.written,
        "collisions": scene.collisions,
        "the map": None if ground is None else (ground.shape, zlib.crc32(ground.tobytes())),
        "the spawns": spawns,
        "alliances": sorted({(min(pair), max(pair)) for pair in allies}),
    }
    for name, cls in world.plugins.classes.items():
        if cls.declared.has_member or cls.start is not System.start:
            parts[f"what {name} declares"] = cls.declared.layout
            parts[f"how {name} starts"] = _meaning(cls.start.__code__)
    return {name: zlib.crc32(repr(part).encode()) for name, part in parts.items()}


def _said(spawn: Spawn) -> dict[str, object]:
    """Keys for squads count only where they are given, so that a save from before them still matches."""
    return spawn.model_dump(exclude={"area", "position", *SQUAD_KEYS - spawn.model_fields_set}, warnings=False)


def _meaning(code: object) -> object:
    """Without the numbers of its lines."""
    return (code.co_code, code.co_names, [*map(_meaning, code.co_consts)]) if isinstance(code, CodeType) else code
