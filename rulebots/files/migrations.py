"""The one place that turns an older save into one of today. Everything else knows only the current format."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.files.shipped import shipped_folder, shipped_scenes

VERSION = 3

Document = dict[str, Any]
Step = Callable[[Document, dict[str, Array]], None]
"""Changes a save's document and its dict of arrays in place. The arrays themselves are read-only: replace them."""

_COMBINATORS_TIMER = re.compile(r"rule_state\.\w+ [0-9a-f]{8}[.0-9]* waits_until")
_TIMERS = {
    "rulebots.crafting.rules": "rule_state.working_until",
    "rulebots.town.rules": "memory.raiding_until",
    "rulebots.scenes.necromancer": "memory.rested_at",
}
"""By the module whose rules keep them. In a save without those rules, the name is the user's own."""

_NEW_IN_3: dict[str, dict[str, float]] = {
    "face_x": {"velocity_x": 0.0, "velocity_y": 0.0},
    "way_until": {"refuge": NOBODY, "refuge_until": 0},
}
"""By an older array of the same length that is saved whenever they are: new ones, and the int or float in each cell."""


def _count_ages(document: Document, arrays: dict[str, Array]) -> None:
    """The product's own timers held ticks."""
    classes = [entry["class"] for entry in document["rules"] if "class" in entry]
    modules = {"rulebots.scenes." * (path["folder"] == "shipped") + path["module"] for path in classes}
    timers = {name for module, name in _TIMERS.items() if module in modules}
    for name, cells in arrays.items():
        table, column = re.findall(r"^(\d+:|\w+/|)(.*)", name)[0]
        is_crossing = table.endswith(":") and column == "rule_state.came_at"
        if is_crossing or column in timers or _COMBINATORS_TIMER.fullmatch(column):
            arrays[name] = cells - (cells != 0) * arrays[f"{table}born"]


def _gather_effects(document: Document, arrays: dict[str, Array]) -> None:
    """There were four, each with a column of its own."""
    for name in list(arrays):
        if found := re.fullmatch(r"(\d+:|)(poison|slow|stun|haste)_until", name):
            arrays[f"{found[1]}effect_until.{found[2]}"] = arrays.pop(name)


def _follow_shipped_scene(document: Document, arrays: dict[str, Array]) -> None:
    """The shipped scenes all lay in one folder."""
    moved = {shipped_folder() / path.name: str(path) for path in shipped_scenes().values()}
    document["scene"] = [moved.get(Path(way), way) for way in document.get("scene", [])]


def _plan_by_stopovers(document: Document, arrays: dict[str, Array]) -> None:
    """A far goal was shared with the others in a block of cells."""
    for name in [name for name in arrays if re.fullmatch(r"(\d+:)?way_block", name)]:
        table, nobody = name.removesuffix("way_block"), 0 * arrays.pop(name) + NOBODY
        arrays |= {f"{table}stopover": nobody, f"{table}stopover_for": nobody}


def _add_columns(document: Document, arrays: dict[str, Array]) -> None:
    for name in list(arrays):
        table, column = re.findall(r"^(\d+:|)(.*)", name)[0]
        arrays |= {table + new: np.full(len(arrays[name]), cell) for new, cell in _NEW_IN_3.get(column, {}).items()}


def _give_waves_squads(document: Document, arrays: dict[str, Array]) -> None:
    for name in [name for name in arrays if re.fullmatch(r"(\d+:)?waves", name)]:
        rows = arrays[name].reshape(-1, 10)
        arrays[name] = np.hstack([rows, np.tile([NOBODY, 0.0], (len(rows), 1))]).ravel()


_STEPS: dict[int, list[Step]] = {
    1: [_count_ages, _gather_effects, _follow_shipped_scene, _plan_by_stopovers],
    2: [_give_waves_squads, _add_columns],
}
"""By version, what takes a save to the next. A part that a version only added needs no step, but a default."""


def migrate(version: int, document: Document, arrays: dict[str, Array]) -> None:
    """Nothing has been checked yet. Whatever a step raises is reported as damage."""
    for old in range(version, VERSION):
        for step in _STEPS[old]:
            step(document, arrays)
