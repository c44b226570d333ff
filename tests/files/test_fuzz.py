"""Shipped files, each spoilt in one place, load and play or are refused in one line. FUZZ=100 tries 100 times more."""

import copy
import os
import random
import shutil
import tomllib
from pathlib import Path

import pytest
import tomli_w

from rulebots import InputError, RuleError, load_scene
from rulebots.crafting import read_recipes
from rulebots.files.tiled import read_tiled
from rulebots.town.levels import read_levels

ROOT = Path(__file__).parents[2]
EFFORT = int(os.environ.get("FUZZ", "1"))
VALUES = [0, -1, 1, 2, 0.5, 1e-300, 2**63 - 1, 1e300, float("inf"), float("nan"), True, "", "a", "1", "\0", "é\n#"]
VALUES += [[], [[]], [0, 0], [1, 1, 0, 0], [1e300, 0], ["a"], [{}], {}, {"a": 1}]
SCRAPS = [b"", b"\0", b"\n", b"\r", b",", b";", b'"', b"-", b".", b"9" * 30, b"e999", b"\xff", b"[", b"<", b"=", b" x "]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = shutil.copytree(ROOT / "scenes", tmp_path_factory.mktemp("fuzz") / "scenes")
    shutil.copy(ROOT / "docs" / "reference" / "stone_age.csv", folder)
    return folder


def spoil_a_value(document, rng):
    """Walks down at random, so that a long list does not crowd out the small sections."""
    holder = document
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and rng.random() < 0.9):
            break
        holder = holder[key]
    if rng.random() < 0.1:
        del holder[key]
    elif isinstance(holder[key], str) and holder[key] and rng.random() < 0.5:
        holder[key] = spoil_bytes(holder[key].encode(), rng).decode(errors="replace")
    else:
        holder[key] = rng.choice(VALUES)
    return key


def spoil_bytes(data, rng):
    at, other = rng.randrange(len(data)), rng.randrange(len(data))
    scrap = rng.choice([*SCRAPS, data[other : other + rng.randrange(40)]])
    return data[:at] + scrap + data[at + rng.choice([0, 1, 1, 5]) :]


def is_refused(read, path):
    try:
        read(path)
    except InputError as error:
        assert str(error).startswith(str(path.parent)) and "\n" not in str(error)
        return True
    return False


def play(path):
    world = load_scene(path, compile=False)
    try:
        world.step(1)
    except RuleError as error:  # some settings are wrong only once a rule uses them
        assert error.__notes__


@pytest.mark.parametrize("scene", ["siege", "tactics", "stone-age", "kingdom", "wasteland"])
def test_a_scene_with_one_value_spoilt(folder, scene):
    original = next(folder.glob(f"*/{scene}.toml"))
    sound, path = tomllib.loads(original.read_text(encoding="utf-8")), original.with_name("spoilt.toml")
    refusals = []
    for seed in range(16 * EFFORT):
        key = spoil_a_value(document := copy.deepcopy(sound), random.Random(seed))
        print(seed, key)
        path.write_text(tomli_w.dumps(document), encoding="utf-8")
        refusals.append(is_refused(play, path))
    assert any(refusals) and not all(refusals)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("stone_age.csv", read_recipes),
        ("crafting/recipes/stone_age.toml", read_recipes),
        ("towns/levels/hut_to_estate.csv", read_levels),
        ("tactics/siege.tmx", read_tiled),
    ],
)
def test_a_table_or_map_with_some_bytes_spoilt(folder, name, read):
    sound, path = (folder / name).read_bytes(), (folder / name).with_stem("spoilt")
    refusals = []
    for seed in range(60 * EFFORT):
        print(seed)
        path.write_bytes(spoil_bytes(sound, random.Random(seed)))
        refusals.append(is_refused(read, path))
    assert any(refusals) and not all(refusals)
