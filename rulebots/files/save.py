"""From a world to a save, and back."""

import os
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from pydantic import Field, ValidationError

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_FIGHTERS, MAX_KINDS, MAX_TEAMS
from rulebots.engine.fields import NOBODY, Shape
from rulebots.engine.snapshot import Rules, Snapshot
from rulebots.files.problems import explain, in_file
from rulebots.files.save_file import Damaged, is_save, read_save, write_save
from rulebots.files.saved_rules import RuleReader, RuleWriter, find, locate
from rulebots.files.schema import Section
from rulebots.world.world import World

_MOST_ARRAYS = 4096


class _Kind(Section):
    rules: list[int]
    stats: dict[str, float]
    like: str | None


class _Document(Section):
    options: dict[str, Any]
    title: str
    team_names: list[str]
    scene: list[str]
    victory: Any
    rules: list[dict[str, Any]]
    lists: list[list[int]]
    """By the number in the `rules` column. Each holds places in `rules` above."""
    kinds: dict[str, _Kind] = Field(max_length=MAX_KINDS)
    """In the order of the numbers in the `kind` column."""


def save(world: World, path: str | os.PathLike[str]) -> None:
    """Write the battle as it stands, for `load_scene` to resume. An earlier save stays whole until this one is."""
    path, state = Path(path), world.snapshot()
    with in_file(path):
        document = _document(world, state, path)
        _, numbers = np.unique(state.arrays["rules"], return_inverse=True)
        write_save(path, document, state.arrays | {"rules": numbers.astype(np.int64)})


def check_can_save(world: World, path: Path) -> None:
    """Refuse before a long battle what would be refused after it."""
    with in_file(path):
        _document(world, world.snapshot(), path)


def resume(path: Path, *, seed: int | None = None, compile: bool = True) -> World:
    with in_file(path):
        found, arrays = read_save(path)
        try:
            document = _Document.model_validate(found)
            options: dict[str, Any] = document.options | ({} if seed is None else {"seed": seed})
            world = World(**options, compile=compile)
        except (ValidationError, TypeError) as error:
            raise Damaged(str(explain(error) if isinstance(error, ValidationError) else error)) from None
        reader = RuleReader(document.rules, path)
        world.victory = reader.value(document.victory)
        world.title, world.team_names, world.rule_files = document.title, document.team_names, reader.modules.files
        world.scene = find(document.scene, path)
        lists = {number: _rules(places, reader) for number, places in enumerate(document.lists)}
        state = Snapshot(arrays | {"seed": np.array([world.seed])}, tuple(document.kinds), lists)
        _check_shapes(state, world)
        _check_ranges(state, world)
        world.restore(state)
        for name, kind in document.kinds.items():
            world.factory.define(name, _rules(kind.rules, reader), kind.like, **kind.stats)
        return world


def _document(world: World, state: Snapshot, path: Path) -> dict[str, Any]:
    # Unlike Path's methods, these never raise, whatever the name.
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"cannot be written: there is no folder {path.parent}")
    if os.path.exists(path) and not (os.path.isfile(path) and (is_save(path) or not path.stat().st_size)):  # noqa: PTH110, PTH113
        raise InputError("is there already and is not a save, so it is left alone. Choose another name")
    writer = RuleWriter(path)
    kinds = {name: world.factory.kind(name) for name in state.kinds}
    return {
        "options": world.options,
        "title": world.title,
        "team_names": world.team_names,
        "scene": locate(world.scene, path) if world.scene else [],
        "lists": [list(map(writer.number_of, state.lists[number])) for number in sorted(state.lists)],
        "kinds": {
            name: {"rules": list(map(writer.number_of, k.rules)), "stats": k.stats, "like": k.like}
            for name, k in kinds.items()
        },
        "victory": writer.victory(world.victory),
        "rules": writer.entries,
    }


def _rules(places: list[int], reader: RuleReader) -> Rules:
    if not all(0 <= place < len(reader.rules) for place in places):
        raise Damaged("a list holds a rule that is not there")
    return tuple(reader.rules[place] for place in places)


def _check_shapes(state: Snapshot, world: World) -> None:
    table, arrays = world.table, state.arrays
    fields = {name: table.fields.get(name.partition(".")[0]) for name in arrays}
    awake = {None, *(field.group for field in fields.values() if field)}
    for name, declared in table.fields.items():
        if declared.saved and declared.group in awake and declared.shape is not Shape.FAMILY and name not in arrays:
            raise Damaged(f"it lacks the array {name}")
    if len(arrays["id"]) > MAX_FIGHTERS or len(arrays) > _MOST_ARRAYS:
        raise Damaged("it holds more than a world can")
    values = SimpleNamespace(**{name: cells.item() for name, cells in arrays.items() if len(cells) == 1})
    # Single values come first, since the lengths of some arrays follow from them.
    for name, field in sorted(fields.items(), key=lambda pair: bool(pair[1] and pair[1].used)):
        if field is None or not field.saved or (field.shape is Shape.FAMILY) != ("." in name):
            raise Damaged(f"it has an unknown array {name}")
        rows = len(arrays["id"])
        length = field.used(values) if field.used else field.length(rows) if field.length else rows
        if len(arrays[name]) != length or arrays[name].dtype != (np.float64 if field.kind is float else np.int64):
            raise Damaged(f"the array {name} has the wrong length or type")


def _check_ranges(state: Snapshot, world: World) -> None:
    """Machine code uses these as indices, and checks nothing."""
    arrays, half = state.arrays, world.size / 2
    lengths = np.array([*map(len, state.lists.values()), 0])
    ranges = {
        "id": (np.append(0, arrays["id"][:-1] + 1), arrays["next_id"] - 1),
        "present": (1, 1),
        "kind": (0, len(state.kinds) - 1),
        "rules": (0, len(state.lists) - 1),
        "choice": (NOBODY, lengths.take(arrays["rules"], mode="clip") - 1),
        "team": (-1, MAX_TEAMS - 1),
        "half": (half, half),
        "x": (-half, half),
        "y": (-half, half),
    }
    for name, cells in arrays.items():
        low, high = ranges.get(name, (-np.inf, np.inf))
        if not ((low <= cells) & (cells <= high)).all():
            raise Damaged(f"the array {name} holds an impossible value")
