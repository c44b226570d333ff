"""From a world to a save, and back."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import Field, ValidationError

from rulebots.core.errors import InputError
from rulebots.core.limits import MAX_KINDS
from rulebots.engine.snapshot import Rules, Snapshot
from rulebots.files.problems import explain, in_file
from rulebots.files.save_file import Damaged, is_save, read_save, write_save
from rulebots.files.saved_rules import RuleReader, RuleWriter, find, locate
from rulebots.files.saved_state import check_state
from rulebots.files.schema import Section
from rulebots.world.world import World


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
        check_state(state, world)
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
