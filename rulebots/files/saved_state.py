"""Checking a save's arrays before a world is given them. Machine code makes indices of them, and checks nothing."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from rulebots.combat import projectiles
from rulebots.combat.condition import TOP_LEVEL
from rulebots.combat.effects import LARGEST, NO_COLOR
from rulebots.combat.grid import OPEN, SLOWEST, WALL
from rulebots.combat.movement import RADIUS
from rulebots.combat.squads.shapes import FORMATIONS
from rulebots.combat.teams import LIVING, NEUTRAL, TEAMS
from rulebots.core.limits import MAX_FIGHTERS, MAX_MAP_SIDE, MAX_RULES, MAX_SQUAD, MAX_SQUADS, MAX_TEAMS
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, Shape
from rulebots.engine.snapshot import Snapshot, part
from rulebots.engine.table import Table
from rulebots.engine.waiting import PREFIX
from rulebots.files.save_file import Damaged
from rulebots.files.saved_commands import check_commands
from rulebots.systems.data import SEPARATOR
from rulebots.world.arena import Arena
from rulebots.world.kinds import BUILT_IN_STATS
from rulebots.world.world import World

Range = tuple[Any, Any]
_MOST_ARRAYS = 4096
_LARGEST = np.finfo(float).max
_EXACT = 2**53
_FINITE, _AMOUNT, _ANY_NUMBER = (-_LARGEST, _LARGEST), (0, _LARGEST), (-np.inf, np.inf)
_TEAM = NEUTRAL, MAX_TEAMS - 1


def check_state(state: Snapshot, world: World) -> None:
    """References need no check: they are saved as ids, and one that nobody has is restored as nobody."""
    prefixes = tuple(f"{kind}/" for kind in world.extra_tables)
    own = {name: cells for name, cells in state.arrays.items() if not name.startswith(prefixes)}
    own, commands = _without_commands(own)
    _check_shapes(own, world.table)
    _check_values(own, _ranges(state, world.arena))
    check_commands(commands, own, world.table, len(state.kinds))
    for kind, extra in world.extra_tables.items():  # its own columns are for its `restored` to check
        arrays, commands = _without_commands(part(state.arrays, kind))
        _check_shapes(arrays, extra.table)
        check_commands(commands, arrays, extra.table, 0)
        ranges = {"tick": (own["tick"], own["tick"]), "choice": (NOBODY, MAX_RULES)}
        _check_values(arrays, _row_ranges(arrays, len(extra.table.kind_names)) | ranges)


def _without_commands(arrays: dict[str, Array]) -> tuple[dict[str, Array], dict[str, Array]]:
    return {name: cells for name, cells in arrays.items() if not name.startswith(PREFIX)}, part(arrays, PREFIX[:-1])


def _check_values(arrays: dict[str, Array], ranges: dict[str, Range]) -> None:
    for name, cells in arrays.items():
        if SEPARATOR in name.partition(".")[0]:  # a system's own data, which only checked code reads
            continue
        low, high = ranges.get(name.partition(".")[0], _FINITE)
        cells = cells.reshape(-1, len(low)) if isinstance(low, tuple) else cells
        if not ((low <= cells) & (cells <= high)).all():
            raise Damaged(f"the array {name} holds an impossible value")


def _check_shapes(arrays: dict[str, Array], table: Table) -> None:
    fields = {name: table.fields.get(name.partition(".")[0]) for name in arrays}
    fields |= {name: None for stat in BUILT_IN_STATS if (name := f"stats.{stat}") in arrays}  # these go by plain names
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


def _row_ranges(arrays: dict[str, Array], kinds: int) -> dict[str, Range]:
    """Of what any table has."""
    return {
        **dict.fromkeys(["memory", "rule_state"], _ANY_NUMBER),
        **dict.fromkeys(["tick", "next_id"], (0, _EXACT)),
        "id": (np.append(0, arrays["id"][:-1].clip(0, _EXACT) + 1), arrays["next_id"] - 1),
        "present": (1, 1),
        "kind": (0, kinds - 1),
    }


def _ranges(state: Snapshot, sides: Arena) -> dict[str, Range]:
    """By array or family. Any other must be finite, since infinity soon makes a NaN, and a NaN any index at all."""
    half = max(sides) / 2
    arrays, arena, kinds = state.arrays, (-half, half), (0, len(state.kinds) - 1)
    lengths = np.array([*map(len, state.lists.values()), 0])
    side, squads = arrays.get("grid_side", np.zeros(1)), arrays.get("squad_count", 0)
    joins = (NOBODY, int(np.max(squads)) - 1), (0, 1)
    return {
        **dict.fromkeys([*BUILT_IN_STATS, "health"], _AMOUNT),
        **_row_ranges(arrays, len(state.kinds)),
        "team_memory": _ANY_NUMBER,
        **dict.fromkeys(["x", "y", "places", "zones", "way_goal_x", "way_goal_y"], arena),
        **dict.fromkeys(["trail_x", "trail_y"], (-2 * half, 2 * half)),  # it may lead over an open edge
        "rules": (0, len(state.lists) - 1),
        "choice": (NOBODY, lengths.take(arrays["rules"], mode="clip") - 1),
        "team": _TEAM,
        "fielded": (0, LIVING),
        "half": (half, half),
        "arena_width": (sides.width, sides.width),
        "arena_height": (sides.height, sides.height),
        "grid_side": (1, MAX_MAP_SIDE),
        "cells_a_unit": (side / (2 * half), side / (2 * half)),
        "ground": (np.where(arrays.get("ground", WALL) == WALL, WALL, SLOWEST), OPEN),
        "terrain_version": (1, np.inf),  # with 0, the arrays for finding paths would pass for made already
        "clearance": (0, RADIUS),
        **dict.fromkeys(["way", "stopover", "stopover_for", "refuge"], (NOBODY, side**2 - 1)),
        "sight": (0, np.inf),
        "allied": (0, 1),
        "allies": (0, TEAMS),
        "effect_terms": ((0, 0, 0, 0, NO_COLOR), (LARGEST, LARGEST, LARGEST, 1, 0xFFFFFF)),
        "effect_changes": ((-LARGEST, 0), (LARGEST, LARGEST)),
        "level": (0, TOP_LEVEL),
        "squad_count": (1, MAX_SQUADS),
        "squad": (NOBODY, squads - 1),
        "squad_named": (0, squads - 1),
        "squad_shape": (0, len(FORMATIONS) - 1),
        "squad_abreast": (0, MAX_SQUAD),
        "squad_files": (1, MAX_SQUAD),
        **dict.fromkeys(["squad_spacing", "squad_trail_gap"], (1e-9, _LARGEST)),
        **dict.fromkeys(["squad_front", "squad_end", "squad_way", "place_x", "place_y"], arena),
        **dict.fromkeys(["squad_heading", "squad_first_heading"], (-1.001, 1.001)),
        "squad_stopover": (NOBODY, side**2 - 1),
        "shots": _records(_shot_ranges(half)),
        "waves": _records([*[(1, _EXACT)] * 3, _TEAM, kinds, (0, MAX_FIGHTERS), *[arena] * 4, *joins]),
    }


def _shot_ranges(half: float) -> list[Range]:
    near, flight, aim = (-half - 1, half + 1), (0, 3 * half + projectiles.BLAST_TICKS), (-1.001, 1.001)
    ranges: dict[int, Range] = {
        projectiles.SORT: (projectiles.ARROW, projectiles.BLAST),
        **dict.fromkeys([projectiles.X, projectiles.Y], near),
        **dict.fromkeys([projectiles.AIM_X, projectiles.AIM_Y], aim),
        **dict.fromkeys([projectiles.FLOWN, projectiles.RANGE], flight),
        projectiles.STEP: (1e-9, _LARGEST),
        projectiles.OWNER: (0, _EXACT),
        projectiles.TEAM: _TEAM,
    }
    return [ranges.get(cell, _AMOUNT) for cell in range(projectiles.WIDTH)]


def _records(ranges: list[Range]) -> Range:
    """For an array of records, with a range for each cell of one."""
    lows, highs = zip(*ranges, strict=True)
    return lows, highs
