"""Drawing a squad up: where its places are, and who takes which."""

import math

from rulebots.combat.squads.columns import TRAIL, SquadColumns, members_of, pair, position_of, set_pair, size_of
from rulebots.combat.squads.ground import dot, inside, is_joined, left_of, to_edge, to_last_ground, to_wall, unit
from rulebots.combat.squads.shapes import COLUMN, RING, fewest_files, offset_of, usual_files, width_of
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY

_ELBOW_ROOM = 0.5  # between a place and a wall or the edge
_FURTHEST_SLIDE = 12  # spacings by which a place moves out of an obstacle
_WORTH_TRADING = 0.1  # of a spacing squared
_PARTNERS, _PARTNERS_AFTER_CHANGE = 8, 256  # with whom each member compares places in a tick


def shape_now(table: SquadColumns, squad: int) -> int:
    return COLUMN if table.squad_filing[squad] > 0 else table.squad_shape[squad]


def files_wanted(table: SquadColumns, squad: int) -> int:
    shape, size = table.squad_shape[squad], max(size_of(table, squad), 1)
    return min(max(table.squad_abreast[squad] or usual_files(shape, size), fewest_files(shape, size)), size)


def width_now(table: SquadColumns, squad: int) -> float:
    return width_of(shape_now(table, squad), table.squad_files[squad]) * table.squad_spacing[squad]


def depth_now(table: SquadColumns, squad: int) -> float:
    """How far its last rank is behind its front."""
    shape, size = shape_now(table, squad), max(size_of(table, squad), 1)
    ranks = 0.0 if shape == RING else offset_of(shape, size - 1, size, table.squad_files[squad])[1]
    return ranks * table.squad_spacing[squad]


def lay_trail(table: SquadColumns, squad: int) -> None:
    """As if it had come straight."""
    front, heading = pair(table.squad_front, squad), pair(table.squad_heading, squad)
    for point in range(TRAIL):
        set_pair(table.squad_trail, TRAIL * squad + point, front - heading * (point * table.squad_trail_gap[squad]))


def _on_trail(table: SquadColumns, squad: int, back: float) -> Vec:
    front, newest = pair(table.squad_front, squad), pair(table.squad_trail, TRAIL * squad)
    if back <= (since := (newest - front).length):
        return front + unit(newest - front, -pair(table.squad_heading, squad)) * back
    gaps = (back - since) / table.squad_trail_gap[squad]
    point = min(int(gaps), TRAIL - 2)
    near, far = pair(table.squad_trail, TRAIL * squad + point), pair(table.squad_trail, TRAIL * squad + point + 1)
    return near + (far - near) * (gaps - point)


def _in_column(table: SquadColumns, squad: int, left: float, back: float) -> Vec:
    """A column bends to follow its head, and squeezes between walls."""
    spine, heading = _on_trail(table, squad, back), pair(table.squad_heading, squad)
    along = unit(_on_trail(table, squad, max(back - 2, 0.0)) - _on_trail(table, squad, back + 2), heading)
    side, out = left_of(along) * math.copysign(1.0, left), abs(left)
    if table.terrain and spine == inside(table, spine):
        out = max(to_wall(table, spine, side, out + _ELBOW_ROOM) - _ELBOW_ROOM, 0.0)
    return spine + side * out


def _fit_files(table: SquadColumns, squad: int) -> float:
    """Put no more abreast than the field has room for. Returns how far to the left they must all stand."""
    shape, size, spacing = shape_now(table, squad), size_of(table, squad), table.squad_spacing[squad]
    files, front = files_wanted(table, squad), pair(table.squad_front, squad)
    if shape == RING:
        across = 2 * (min(table.half_width, table.half_height) - _ELBOW_ROOM)
        table.squad_files[squad] = max(min(files, int(math.pi * across / spacing)), 1)
        return 0.0
    side = left_of(pair(table.squad_heading, squad))
    if shape == COLUMN:
        files = min(files, usual_files(COLUMN, size)) if table.squad_filing[squad] > 0 else files
        files = max(files, math.ceil(size * spacing / (2 * table.half)))
        left, right = to_edge(table, front, side), to_edge(table, front, -side)
    else:
        most = (files + 1) * spacing + 2 * _ELBOW_ROOM
        left, right = to_last_ground(table, front, side, most), to_last_ground(table, front, -side, most)
    files = table.squad_files[squad] = max(min(files, int((left + right - 2 * _ELBOW_ROOM) / spacing + 1e-6) + 1), 1)
    half = (files - 1) * spacing / 2 + _ELBOW_ROOM
    return 0.0 if shape == COLUMN else max(half - right, 0.0) - max(half - left, 0.0)


def _into_field(along: float, low: float, high: float, half: float) -> float:
    """One coordinate of a place, once all from `low` to `high` are moved in, and pressed together if need be."""
    half = max(half - _ELBOW_ROOM, 0.0)
    if high - low > 2 * half:
        return (along - low) / (high - low) * 2 * half - half
    return along + max(-half - low, 0.0) - max(high - half, 0.0)


def _on_open_ground(table: SquadColumns, squad: int, spot: Vec, slide: Vec) -> Vec:
    front = pair(table.squad_front, squad)
    for steps in range(_FURTHEST_SLIDE):
        if is_joined(table, front, moved := inside(table, spot + slide * steps)):
            return moved
    direction = unit(spot - front, slide)
    return front + direction * max(to_last_ground(table, front, direction, (spot - front).length) - _ELBOW_ROOM, 0.0)


def _lay_spots(table: SquadColumns, squad: int, shift: float) -> None:
    shape, size, spacing = shape_now(table, squad), size_of(table, squad), table.squad_spacing[squad]
    front, heading = pair(table.squad_front, squad), pair(table.squad_heading, squad)
    ahead = Vec(1.0, 0.0) if shape == RING else heading  # a ring has no need to turn
    low, high = Vec(math.inf, math.inf), Vec(-math.inf, -math.inf)
    for place in range(size):
        left, back = offset_of(shape, place, size, table.squad_files[squad])
        if shape == COLUMN:
            spot = _in_column(table, squad, left * spacing, back * spacing)
        else:
            spot = front + left_of(ahead) * (left * spacing + shift) - ahead * (back * spacing)
        set_pair(table.place_spot, place, spot)
        low, high = Vec(min(low.x, spot.x), min(low.y, spot.y)), Vec(max(high.x, spot.x), max(high.y, spot.y))
    # On the march, whoever meets an obstacle makes for its far side. At rest, it stands on the near side.
    slide = unit(pair(table.squad_way, squad) - front, -heading) * spacing
    for place in range(size):
        x, y = pair(table.place_spot, place)
        spot = Vec(_into_field(x, low.x, high.x, table.half_width), _into_field(y, low.y, high.y, table.half_height))
        set_pair(table.place_spot, place, _on_open_ground(table, squad, spot, slide) if table.terrain else spot)


def _fill_places(table: SquadColumns, squad: int) -> bool:
    """Those at the back take the places of the fallen. Returns whether anyone did."""
    size, holder, vacant, changed = size_of(table, squad), table.place_holder, 0, False
    for place in range(size):
        holder[place] = NOBODY
    for entry in members_of(table, squad):
        if 0 <= (place := table.squad_place[table.roll[entry]]) < size:
            holder[place] = table.roll[entry]
    for entry in members_of(table, squad):
        slot = table.roll[entry]
        if not (0 <= (place := table.squad_place[slot]) < size and holder[place] == slot):
            while holder[vacant] != NOBODY:
                vacant += 1
            holder[vacant], changed = slot, True
    return changed


def _rank_of(table: SquadColumns, squad: int, place: int, size: int) -> float:
    shape, files = shape_now(table, squad), table.squad_files[squad]
    return float(place >= files) if shape == RING else offset_of(shape, place, size, files)[1]


def _trade_places(table: SquadColumns, squad: int, partners: int) -> None:
    """Two trade if their ways would cross, which soon leaves each with a short one. Longer weapons go behind."""
    size, holder = size_of(table, squad), table.place_holder
    stride, worth = 1 + size // partners, _WORTH_TRADING * table.squad_spacing[squad] ** 2
    for place in range(size):
        for later in range(place + 1 + table.tick % stride, size, stride):
            one, other = holder[place], holder[later]
            longer = table.reach[one] - table.reach[other]
            if longer != 0 and _rank_of(table, squad, place, size) != _rank_of(table, squad, later, size):
                trades = longer > 0
            else:
                apart = pair(table.place_spot, place) - pair(table.place_spot, later)
                trades = dot(position_of(table, one) - position_of(table, other), apart) < -worth
            if trades:
                holder[place], holder[later] = other, one


def draw_up(table: SquadColumns, squad: int) -> None:
    """Give each living member a place."""
    files = table.squad_files[squad]
    _lay_spots(table, squad, _fit_files(table, squad))
    changed = _fill_places(table, squad) or files != table.squad_files[squad]
    _trade_places(table, squad, _PARTNERS_AFTER_CHANGE if changed else _PARTNERS)
    for place in range(size_of(table, squad)):
        slot = table.place_holder[place]
        table.squad_place[slot] = place
        table.place_x[slot], table.place_y[slot] = pair(table.place_spot, place)
