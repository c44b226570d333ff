"""A scene as data that can be changed, played and written out again."""

import copy
import inspect
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import tomli_w
from pydantic import ValidationError

from rulebots.core.errors import InputError, suggest
from rulebots.core.rule import name_of
from rulebots.files.outputs import writing
from rulebots.files.problems import explain, in_file, shown
from rulebots.files.save_file import is_save
from rulebots.files.scene_file import read_scene
from rulebots.files.schema import DEFAULT_KIND, SWITCHED_OFF, Scene
from rulebots.files.shipped import find_scene
from rulebots.rules import default_rules
from rulebots.rules.kinds import STOCK_KINDS

SceneName = str | os.PathLike[str]
Data = dict[str, Any]
_PROSE = ("title", "description", "name", "kind")
_FILE = re.compile(r"(?P<file>.+\.\w+)(?P<member>:\w+)?")
_MODULE = re.compile(r"(?P<module>[\w.]+)(?P<member>:\w+)")


@dataclass(frozen=True)
class Variant:
    name: str
    path: Path
    """The scene file that it comes from, to which its paths are relative."""
    data: Data

    @classmethod
    def read(cls, scene: SceneName, least_teams: int = 2) -> Self:
        path = find_scene(scene)
        if is_save(path):
            raise InputError(f"{path}: this is a save. The lab needs a scene, which it can start from many seeds")
        return cls.of(read_scene(path), path, os.fspath(scene), least_teams)

    @classmethod
    def of(cls, scene: Scene, path: Path, name: str, least_teams: int = 2) -> Self:
        if len(scene.teams) < least_teams:
            raise InputError(f"{path}: the lab needs a scene with two teams or more")
        data = scene.model_dump(exclude_unset=True, by_alias=True, warnings=False)
        return cls(name, path.parent.resolve() / path.name, _switched_on(data))

    def scene(self) -> Scene:
        with in_file(self.path):
            try:
                return Scene.model_validate(self.data)
            except ValidationError as error:
                raise explain(error, Scene) from None

    def copy(self, name: str) -> Self:
        """One whose data may be edited."""
        return replace(self, name=name, data=copy.deepcopy(self.data))

    @property
    def teams(self) -> tuple[str, ...]:
        return tuple(team.get("name") or f"Team {number}" for number, team in enumerate(self.data["teams"]))

    def team(self, given: int | str) -> int:
        """A team's number, from its name or its number."""
        numbers = {str(number): number for number in range(len(self.teams))}
        known = numbers | ({} if isinstance(given, int) else {name: self.teams.index(name) for name in self.teams})
        if str(given) not in known:
            raise InputError(f"{self.name}: no team {shown(given)}. {suggest(given, self.teams)}")
        return known[str(given)]

    def groups(self, team: int) -> list[Data]:
        groups: list[Data] = self.data["teams"][team].get("spawn", [])
        return groups

    def kind(self, name: str) -> Data:
        """A kind's table, to read or edit, with its rules spelled out."""
        kinds = self.data.setdefault("kinds", {})
        if name not in (known := [DEFAULT_KIND, *kinds, *STOCK_KINDS]):
            raise InputError(f"{self.name}: no kind named {shown(name)}. {suggest(name, known)}")
        kind: Data = kinds.setdefault(name, {"like": name} if name in STOCK_KINDS else {})
        if "rules" not in kind:
            rules = STOCK_KINDS[kind["like"]]()[0] if kind.get("like") in STOCK_KINDS else default_rules()
            kind["rules"] = [entry_of(rule) for rule in rules]
        return kind

    def named_files(self) -> list[Path]:
        named: list[Path] = []

        def note(path: Path) -> str:
            named.append(path)
            return ""

        with_paths(self.data, self.path.parent, note)
        return named

    def write(self, path: Path) -> None:
        """As a scene file that plays the same battles."""
        data = moved(self.data, self.path.parent, path.parent.resolve())
        for kind in data.get("kinds", {}).values():
            if "rules" in kind:
                kind["rules"] = [entry if len(entry) > 1 else entry["rule"] for entry in kind["rules"]]
        with writing(path) as file:
            tomli_w.dump(data, file)


def _switched_on(data: Any) -> Any:
    """Without the rules that are switched off."""
    if isinstance(data, list):
        return [_switched_on(item) for item in data if not (isinstance(item, dict) and item.get(SWITCHED_OFF))]
    if isinstance(data, dict):
        return {key: _switched_on(item) for key, item in data.items() if key != SWITCHED_OFF}
    return data


def entry_of(rule: object) -> Data:
    """A stock rule as a scene names it. Each keeps its settings under their own names."""
    defaults = {name: parameter.default for name, parameter in inspect.signature(type(rule)).parameters.items()}
    settings = {
        name: vars(rule)[name] for name, default in defaults.items() if vars(rule).get(name, default) != default
    }
    return {"rule": name_of(rule), **settings}


def moved(data: Any, source: Path, target: Path) -> Any:
    """A copy of part of a scene in the folder `source`, for a scene in the folder `target`."""
    return with_paths(data, source, lambda path: path_from(target, path).as_posix())


def path_from(folder: Path, path: Path) -> Path:
    """On Windows, no relative path leads to another drive."""
    return Path(os.path.relpath(path, folder)) if path.drive.upper() == folder.drive.upper() else path


def with_paths(data: Any, folder: Path, respell: Callable[[Path], str]) -> Any:
    """Goes by what exists and not by key, so it needs no list of the sections that name files."""
    if isinstance(data, list):
        return [with_paths(item, folder, respell) for item in data]
    if isinstance(data, dict):
        kept = {key for key, item in data.items() if key in _PROSE and isinstance(item, str)}
        if "rule" in data:  # a setting means what its rule says, unless it names more code
            kept |= {key for key, item in data.items() if isinstance(item, str) and ":" not in item}
        return {key: item if key in kept else with_paths(item, folder, respell) for key, item in data.items()}
    if isinstance(data, str):
        files = [(match["file"], match["member"] or "")] if (match := _FILE.fullmatch(data)) else []
        if match := _MODULE.fullmatch(data):
            files.append((f"{match['module'].replace('.', '/')}.py", match["member"]))
        for file, member in files:
            if os.path.isfile(folder / file):  # noqa: PTH113 - Path.is_file raises for some names
                return respell(Path(os.path.normpath(folder / file))) + member
    return data
