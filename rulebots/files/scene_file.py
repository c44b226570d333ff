"""Reading a scene and checking it, without running any of its code or allocating its world."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rulebots.core.errors import InputError, suggest
from rulebots.core.limits import MAX_FIGHTERS
from rulebots.files.problems import Problem, at, explain, in_file, shown
from rulebots.files.schema import DEFAULT_KIND, VERSION, Kind, Scene, Spawn

MAX_BYTES = 16 * 2**20


def read_scene(path: Path) -> Scene:
    with in_file(path):
        document = _read_toml(path)
        _check_version(document.get("version"))
        try:
            scene = Scene.model_validate(document)
        except ValidationError as error:
            raise explain(error, Scene) from None
        _check_across_sections(scene)
        return scene


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"is larger than {MAX_BYTES // 2**20} MiB, the limit for a scene")
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text. Save the file as UTF-8") from None
    except ValueError as error:
        raise InputError(f"is not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("has lists or tables nested too deeply") from None


def _check_version(version: object) -> None:
    """Comes first, or a newer scene's new keys would be reported as mistakes."""
    if isinstance(version, int) and version > VERSION:
        cause = f"this scene is version {shown(version)}, and this rulebots reads up to {VERSION}. Upgrade rulebots"
        raise Problem(cause, "version")


def _check_across_sections(scene: Scene) -> None:
    if scene.fighters > MAX_FIGHTERS:
        raise Problem(f"has {scene.fighters:,} fighters, and the limit is {MAX_FIGHTERS:,}", "teams")
    for name, kind in scene.kinds.items():
        for stat in kind.stats:
            if stat in Kind.model_fields:
                raise Problem(f"is built in. Set it directly under kinds.{name}", "kinds", name, "stats", stat)
            if stat in Spawn.model_fields or stat == "team":
                raise Problem("this name is taken. Give the stat another", "kinds", name, "stats", stat)
    for number, team in enumerate(scene.teams):
        for index, spawn in enumerate(team.spawn):
            with at("teams", number, "spawn", index):
                _check_spawn(spawn, scene)


def _check_spawn(spawn: Spawn, scene: Scene) -> None:
    if spawn.kind != DEFAULT_KIND and spawn.kind not in scene.kinds:
        raise Problem(f"no kind named {shown(spawn.kind)}. {suggest(spawn.kind, [DEFAULT_KIND, *scene.kinds])}", "kind")
    edge = scene.size / 2
    for key, numbers in (("area", spawn.area), ("position", spawn.position)):
        if numbers and max(map(abs, numbers)) > edge:
            raise Problem(f"is outside the arena, which runs from {-edge:g} to {edge:g}. Move it, or raise size", key)
    if spawn.area and (spawn.area[0] > spawn.area[2] or spawn.area[1] > spawn.area[3]):
        raise Problem("must be [left, bottom, right, top], with the lower numbers first", "area")
