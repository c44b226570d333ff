"""From a world to a save, and back."""

import os
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ValidationError

from rulebots.core.errors import InputError
from rulebots.engine.columns import Array
from rulebots.engine.snapshot import Snapshot
from rulebots.files.modules import RuleModules, one_load_at_a_time
from rulebots.files.problems import explain, in_file
from rulebots.files.rule_reader import RuleReader
from rulebots.files.save_file import Damaged, holds_a_battle, read_save, write_save
from rulebots.files.saved_arrangements import SavedArrangements, write_arrangements
from rulebots.files.saved_names import find, locate
from rulebots.files.saved_part import Part, define_kinds, state_of, write_part
from rulebots.files.saved_rules import RuleWriter
from rulebots.files.saved_state import check_state
from rulebots.files.saved_systems import as_declared, with_systems, write_systems
from rulebots.files.scene_art import SavedArt, SceneArt
from rulebots.files.stand_ins import leave_out_rules
from rulebots.world.snapshots import WorldSnapshot
from rulebots.world.world import World, make_world


class _Document(Part):
    options: dict[str, Any]
    title: str
    team_names: list[str]
    scene: list[str]
    victory: Any
    rules: list[dict[str, Any]]
    systems: dict[str, dict[str, Any]] = {}  # noqa: RUF012 - pydantic copies it
    """Where those are that are not installed."""
    setup: dict[str, int] = {}  # noqa: RUF012 - pydantic copies it
    kept: list[Any] = []  # noqa: RUF012 - pydantic copies it
    """What rules have changed in their files' globals, classes and closures."""
    art: SavedArt | None = None
    arranged: SavedArrangements = SavedArrangements()
    parts: list[Part] = []  # noqa: RUF012 - pydantic copies it
    """Of a world that is made of several. The names of their arrays begin "0:", "1:" and so on."""


def save(world: World, path: str | os.PathLike[str]) -> None:
    """Write the battle as it stands, for `load_scene` to resume. An earlier save stays whole until this one is."""
    path = Path(path)
    with in_file(path):
        write_save(path, *contents(world, path))


def check_can_save(world: World, path: Path) -> None:
    """Refuse before a long battle what would be refused after it."""
    with in_file(path):
        contents(world, path)


def contents(world: World, path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    """What `write_save` takes. It is a copy, so the battle may go on while it is written."""
    # Unlike Path's methods, these never raise, whatever the name.
    if not os.path.isdir(path.parent):  # noqa: PTH112
        raise InputError(f"cannot be written: there is no folder {path.parent}")
    if os.path.exists(path) and not (os.path.isfile(path) and (holds_a_battle(path) or not path.stat().st_size)):  # noqa: PTH110, PTH113
        raise InputError("is there already and is not a save, so it is left alone. Choose another name")
    writer, state = RuleWriter(path, world.python), world.snapshot()
    parts = [write_part(*pair, writer) for pair in zip(world.parts, state.arenas, strict=True)]
    own, arrays = parts[0]
    if world.has_parts:
        own = {"lists": [], "kinds": {}, "parts": [part for part, _ in parts], "setup": dict(world.setup)}
        arrays = state.arrays | {
            f"{n}:{name}": cells for n, part in enumerate(parts) for name, cells in part[1].items()
        }
    document = {
        "options": world.options,
        "systems": write_systems(world, path),
        "title": world.title,
        "team_names": world.team_names,
        "scene": locate(world.scene, path) if world.scene else [],
        **own,
        "art": world.art.saved(path) if isinstance(world.art, SceneArt) else None,
        "victory": writer.victory(world.victory),
        "arranged": write_arrangements(world, writer),
        "kept": writer.kept(),
        "rules": writer.entries,
    }
    return document, arrays


@one_load_at_a_time()
def resume(path: Path, *, seed: int | None = None, compile: bool = True, redefined: Collection[str] = ()) -> World:
    """The kinds that are about to be `redefined` come without the user's own rules."""
    with in_file(path):
        found, arrays = read_save(path)
        try:
            if redefined:
                leave_out_rules(found, redefined)
            document = _Document.model_validate(found)
            options: dict[str, Any] = document.options | ({} if seed is None else {"seed": seed})
            world = make_world(with_systems(options, document.systems, path, modules := RuleModules()), compile)
        except (ValidationError, TypeError, LookupError, AttributeError) as error:
            raise Damaged(str(explain(error) if isinstance(error, ValidationError) else error)) from None
        reader = RuleReader(document.rules, path, world.python, document.kept, document.victory, modules)
        world.victory = reader.victory
        world.title, world.team_names, world.rule_files = document.title, document.team_names, reader.modules.files
        world.scene = find(document.scene, path)
        if document.art:
            world.art = SceneArt.resumed(document.art, path)
        if world.has_parts:
            world.setup = document.setup
            world.restore(_whole_state(world, document.parts, arrays, reader))
        else:
            world.restore(_checked_state(world, document, arrays, reader))
        for arena, part in zip(world.parts, document.parts or [document], strict=False):
            define_kinds(arena, part, reader.rules)
        known = {name: kind for arena in world.parts for name, kind in arena.factory.kinds.items()}
        for arena in world.parts:  # a part has saved only the stock kinds that it has met
            arena.factory.kinds = known | arena.factory.kinds
        reader.seat_fighters()
        document.arranged.restore(world, reader.rules)
        return world


def _checked_state(world: World, part: Part, arrays: dict[str, Array], reader: RuleReader) -> Snapshot:
    state = state_of(part, as_declared(arrays, world) | {"seed": np.array([world.seed])}, reader.rules)
    check_state(state, world)
    return state


def _whole_state(world: World, parts: list[Part], arrays: dict[str, Array], reader: RuleReader) -> Snapshot:
    if len(parts) != len(world.parts):
        raise Damaged(f"it has {len(parts):,} parts, and its settings call for {len(world.parts):,}")
    owned: defaultdict[str, dict[str, Array]] = defaultdict(dict)
    for name, cells in arrays.items():
        owner, plain = name.split(":", 1) if ":" in name else ("", name)
        owned[owner][plain] = cells
    try:
        world.check_own(owned[""])
    except ValueError as error:
        raise Damaged(str(error)) from None
    states = [_checked_state(world.parts[n], part, owned[str(n)], reader) for n, part in enumerate(parts)]
    return WorldSnapshot(owned[""], (), {}, parts=tuple(states))
