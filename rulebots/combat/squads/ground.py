"""What a squad asks of directions and of the ground."""

import math

from rulebots.combat import reachable
from rulebots.combat.grid import SLOWEST, first_obstacle, is_open, on_arena
from rulebots.combat.terrain import TerrainColumns
from rulebots.core.vec import Vec


def dot(one: Vec, other: Vec) -> float:
    return one.x * other.x + one.y * other.y


def left_of(direction: Vec) -> Vec:
    return Vec(-direction.y, direction.x)


def unit(arrow: Vec, otherwise: Vec) -> Vec:
    return arrow / arrow.length if arrow.length > 1e-9 else otherwise


def inside(table: TerrainColumns, point: Vec) -> Vec:
    x, y = on_arena(table, point.x, point.y)
    return Vec(x, y)


def is_joined(table: TerrainColumns, one: Vec, other: Vec) -> bool:
    """Whether there is a way between two points of the arena."""
    return not table.terrain or reachable.is_joined(table, one.x, one.y, other.x, other.y)


def is_clear(table: TerrainColumns, start: Vec, end: Vec) -> bool:
    x, y = on_arena(table, end.x, end.y)
    return is_open(table, start.x, start.y, x, y)


def to_edge(table: TerrainColumns, start: Vec, direction: Vec) -> float:
    across = (table.half_width - start.x * math.copysign(1.0, direction.x)) / max(abs(direction.x), 1e-9)
    up = (table.half_height - start.y * math.copysign(1.0, direction.y)) / max(abs(direction.y), 1e-9)
    return max(min(across, up), 0.0)


def to_wall(table: TerrainColumns, start: Vec, direction: Vec, most: float) -> float:
    """How far one can go straight, up to `most`."""
    most = min(most, to_edge(table, start, direction))
    end = inside(table, start + direction * most)
    return most * min(first_obstacle(table, start.x, start.y, end.x, end.y, SLOWEST), 1.0) if table.terrain else most


def to_last_ground(table: TerrainColumns, start: Vec, direction: Vec, most: float) -> float:
    """Like `to_wall`, but it looks past whatever can be walked round."""
    distance = min(most, to_edge(table, start, direction))
    while table.terrain and distance > 0 and not is_joined(table, start, start + direction * (distance - 1e-6)):
        distance -= 0.5 / table.cells_a_unit
    return max(distance, 0.0)
