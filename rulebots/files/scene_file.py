"""Reading a scene and checking it, without opening any file that it names or allocating its world."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rulebots.core.errors import suggest
from rulebots.core.limits import MAX_FIGHTERS
from rulebots.files.problems import Problem, explain, in_file, shown, unknown_key
from rulebots.files.schema import DEFAULT_KIND, VERSION, Kind, Scene
from rulebots.files.text import read_toml

_TAKEN = ("team", "kind", "count", "area", "position", "health")
"""The factory's other keywords."""
_STOCK_IN_VERSION_1 = ("soldier", "archer", "medic", "grenadier", "brute", "barrel", "rock", "trap")


def read_scene(path: Path) -> Scene:
    with in_file(path):
        document = read_toml(path)
    return scene_from(document, path)


def scene_from(document: dict[str, Any], path: Path) -> Scene:
    """Of a file at `path` that held this."""
    with in_file(path):
        scene = _validated(document)
        _check_across_sections(scene)
    return _with_bases(scene)


def _with_bases(scene: Scene) -> Scene:
    """Spell out what a kind with a stock name starts from, so that it can be copied under another."""
    from rulebots.rules.kinds import STOCK_KINDS

    bases = {name: name for name in scene.kinds if name in STOCK_KINDS}
    bases["cavalry"] = DEFAULT_KIND  # scenes had cavalry of their own before there was a stock kind
    if scene.version == 1:  # where a kind that lists its rules replaces the stock one
        bases |= {name: DEFAULT_KIND for name in _STOCK_IN_VERSION_1 if scene.kinds.get(name, Kind()).rules is not None}
    unsaid = {name: kind for name, kind in scene.kinds.items() if name in bases and kind.like is None}
    based = {name: kind.model_copy(update={"like": bases[name]}) for name, kind in unsaid.items()}
    return scene.model_copy(update={"kinds": scene.kinds | based}) if based else scene


def skim_scene(path: Path) -> Scene:
    """Without the checks that need the engine, which is slow to import."""
    with in_file(path):
        return _validated(read_toml(path))


def _validated(document: dict[str, Any]) -> Scene:
    _check_version(document.get("version"))
    for key, value in document.items():
        if key not in Scene.model_fields and not isinstance(value, dict):
            check_section(key)
            raise Problem(f"must be a table, not {shown(value)}", key)
    try:
        return Scene.model_validate(document)
    except ValidationError as error:
        raise explain(error, Scene) from None


def check_section(key: str, *others: str) -> None:
    """A key that scenes do not have must be the name of a system that is installed, or one of the `others`."""
    from rulebots.systems.plugins import installed_names

    if key not in (names := [*others, *installed_names()]):
        raise Problem(unknown_key(key, [*Scene.model_fields, *names]), key)


def _check_version(version: object) -> None:
    """Comes first, or a newer scene's new keys would be reported as mistakes."""
    if isinstance(version, int) and version > VERSION:
        cause = f"this scene is version {shown(version)}, and this rulebots reads up to {VERSION}. Upgrade rulebots"
        raise Problem(cause, "version")


def _check_across_sections(scene: Scene) -> None:
    from rulebots.world.kinds import BASES

    if not scene.systems:  # or else it takes running their files to know
        for key in scene.sections:
            check_section(key)
    if (fighters := sum(spawn.count for team in scene.teams for spawn in team.spawn)) > MAX_FIGHTERS:
        raise Problem(f"has {fighters:,} fighters, and the limit is {MAX_FIGHTERS:,}", "teams")
    for name, kind in scene.kinds.items():
        if kind.like is not None:
            check_name("stock kind", kind.like, list(BASES), "kinds", name, "like")
        for stat in kind.stats:
            if stat in Kind.model_fields and stat != "sprite":
                raise Problem(f"is built in. Set it directly under kinds.{name}", "kinds", name, "stats", stat)
            if stat in _TAKEN:
                raise Problem("this name is taken. Give the stat another", "kinds", name, "stats", stat)
    kinds = [*BASES, *scene.kinds]
    for number, team in enumerate(scene.teams):
        for index, spawn in enumerate(team.spawn):
            check_name("kind", spawn.kind, kinds, "teams", number, "spawn", index, "kind")
        for index, ally in enumerate(team.allies):
            check_name("team", ally, scene.team_names, "teams", number, "allies", index)
            if scene.team_names.count(ally) > 1:
                raise Problem(f"several teams are named {shown(ally)}", "teams", number, "allies", index)


def check_name(what: str, name: str, valid: list[str], *place: str | int) -> None:
    if name not in valid:
        raise Problem(f"no {what} named {shown(name)}. {suggest(name, valid)}", *place)
