"""What users stored with a release opens whole. Each folder of `released` is a format version, and is never edited."""

import json
import re
import zipfile
from pathlib import Path

import numpy as np
import pytest

from rulebots import load_scene, save
from rulebots.files.migrations import migrate
from rulebots.files.shipped import find_scene, shipped_folder
from rulebots.systems.plugins import bundled

RELEASED = Path(__file__).with_name("released")
STARTS = {
    "combat": [5, 3, 2],
    "crafting": [5, 0],
    "life": [4, 4],
    "regions": [6, 2],
    "tiled": [3, 3],
    "town": [0, 2],
    "turns": [1, 2],
}


def each(pattern):
    return pytest.mark.parametrize("path", sorted(RELEASED.glob(pattern)), ids=lambda p: f"{p.parent.name}/{p.stem}")


def holds(new, old):
    """Whether all that was stored is still there. A later release may add more."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old.keys() - {"version", "scene", "folder"})
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_every_system_has_a_scene_and_a_save():
    for pattern in ("*/*.toml", "*/*.save"):
        assert {path.stem for path in RELEASED.glob(pattern)} >= {"combat", *bundled()}


@each("*/*.toml")
def test_a_scene_opens_and_plays(path):
    world = load_scene(path, compile=False)
    assert world.survivors() == STARTS[path.stem]
    world.step(2)
    assert world.tick == 2


@each("*/*.save")
def test_a_save_loses_nothing_and_plays_on(path, tmp_path):
    world, again = load_scene(path, compile=False), tmp_path / "again.save"
    save(world, again)
    with np.load(path) as old, np.load(again) as new:
        kept = [name for name in old if not name.endswith(("battle.json", "way_block"))]  # that chose among caches
        now = {name: re.sub(r"^(poison|slow|stun|haste)_until", r"effect_until.\1", name) for name in kept}
        cells = {name: new[now[name]] for name in kept}
        cells |= {name: cells[name].reshape(-1, 12)[:, :10].ravel() for name in kept if name.endswith("waves")}
        assert [name for name in kept if not np.array_equal(old[name], cells[name])] == []
    assert holds(*(json.loads(zipfile.Path(file, "battle.json").read_bytes()) for file in (again, path)))
    tick = world.tick
    world.step(2)
    assert world.tick == tick + 2


def test_a_save_of_a_shipped_scene_follows_it_into_its_folder():
    document = {"rules": [], "scene": ["../heroes.toml", str(shipped_folder() / "heroes.toml")]}
    migrate(1, document, {})
    assert document["scene"] == ["../heroes.toml", str(find_scene("heroes"))]
