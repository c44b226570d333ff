"""When a moving sphere first touches something, as a share of its way from 0 to 1, or infinity."""

import math

from rulebots.combat.grid import SLOWEST, WALL, Grid, first_obstacle, line_of, misses_walls


def touches_circle(x: float, y: float, dx: float, dy: float, radius: float) -> float:
    """For a point that starts at (x, y) from the circle's centre and moves by (dx, dy)."""
    outside, closing, squared = x * x + y * y - radius * radius, x * dx + y * dy, dx * dx + dy * dy
    if outside <= 0:
        return 0.0
    room = closing * closing - squared * outside
    if closing >= 0 or room < 0:
        return math.inf
    share = outside / (math.sqrt(room) - closing)
    return share if share <= 1 else math.inf


def _touches_side(along: float, move_along: float, off: float, move_off: float, half: float, radius: float) -> float:
    """For the nearer of a square's two sides that face along one axis."""
    gap = abs(along) - half - radius
    if gap < 0 or along * move_along >= 0 or gap > abs(move_along):
        return math.inf
    share = gap / abs(move_along)
    return share if abs(off + move_off * share) <= half else math.inf


def _touches_square(x: float, y: float, dx: float, dy: float, half: float, radius: float) -> float:
    first = min(_touches_side(x, dx, y, dy, half, radius), _touches_side(y, dy, x, dx, half, radius))
    for corner in range(4):
        share = touches_circle(x + (half if corner & 1 else -half), y + (half if corner & 2 else -half), dx, dy, radius)
        if share > 0:  # a shot may start right beside a wall
            first = min(first, share)
    return first


def touches_wall(table: Grid, x: float, y: float, dx: float, dy: float, radius: float) -> float:
    if not table.terrain or misses_walls(table, x, y, x + dx, y + dy, radius):
        return math.inf
    first, size = first_obstacle(table, x, y, x + dx, y + dy, SLOWEST), 1 / table.cells_a_unit
    pieces = int(max(abs(dx), abs(dy)) * table.cells_a_unit) + 1
    for piece in range(pieces):
        if piece / pieces > first:
            break
        x0, y0, x1, y1 = (
            x + dx * piece / pieces,
            y + dy * piece / pieces,
            x + dx * (piece + 1) / pieces,
            y + dy * (piece + 1) / pieces,
        )
        for row in range(line_of(table, min(y0, y1) - radius), line_of(table, max(y0, y1) + radius) + 1):
            for column in range(line_of(table, min(x0, x1) - radius), line_of(table, max(x0, x1) + radius) + 1):
                if table.ground[row * table.grid_side + column] == WALL:
                    from_x, from_y = x + table.half - (column + 0.5) * size, y + table.half - (row + 0.5) * size
                    first = min(first, _touches_square(from_x, from_y, dx, dy, size / 2, radius))
    return first
