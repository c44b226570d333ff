"""What there is to know of squads, and the roll call that lists each one's living members."""

import math

from rulebots.combat.terrain import TerrainColumns
from rulebots.core.limits import MAX_SQUADS
from rulebots.core.vec import Vec
from rulebots.engine.fields import NOBODY, Cells, N, column, detail, family, mark, scratch, stored, value
from rulebots.engine.kernel import service

TRAIL = 32
"""Points that a squad keeps of the way it has come."""


def _each(kind: type[N], cells: int = 1) -> Cells[N]:
    return stored(kind, lambda table: cells * table.squad_count)


def _counted(kind: type[N], cells: int = 1) -> Cells[N]:
    return scratch(kind, lambda rows: cells * MAX_SQUADS + 2, private=True)


class SquadColumns(TerrainColumns, asleep="squads"):
    squads = value(int)
    squad_count = value(int, saved=True)
    squad_named = family(int, cells=1)

    squad = column(int, NOBODY, local=True, bits=32)
    squad_place = column(int, NOBODY, local=True, bits=32)
    place_x = column(float, local=True)
    place_y = column(float, local=True)
    in_ranks = mark(bits=8)
    """Whether it is keeping to its place."""
    orders_march = mark(bits=8)
    march_x = detail("orders_march")
    march_y = detail("orders_march")
    march_facing_x = detail("orders_march")
    march_facing_y = detail("orders_march")
    orders_form = mark(bits=8)
    form_shape = detail("orders_form")
    form_abreast = detail("orders_form")

    # By squad. A point takes two cells.
    squad_team = _each(int)
    squad_shape = _each(int)
    squad_abreast = _each(int)
    """As ordered, or 0 for the usual number."""
    squad_files = _each(int)
    """As there is room for."""
    squad_spacing = _each(float)
    squad_full_health = _each(float)
    squad_goal = _each(float, 2)
    squad_facing = _each(float, 2)
    """The point to face. If that is the goal, it faces the way it goes."""
    squad_front = _each(float, 2)
    squad_heading = _each(float, 2)
    squad_first_heading = _each(float, 2)
    squad_filing = _each(float)
    """How much further it is to go as a column, having met a gap."""
    squad_trail = _each(float, 2 * TRAIL)
    squad_trail_gap = _each(float)
    squad_end = _each(float, 2)
    """The point nearest to the goal that it can get to."""
    squad_way = _each(float, 2)
    squad_way_until = _each(int)
    squad_stopover = _each(int, 2)

    mustered = value(int, private=True)
    roll = scratch(int, private=True, bits=32)
    roll_start = _counted(int)
    roll_leader = _counted(int)
    roll_health = _counted(float)
    roll_lag = _counted(float)
    """How far a member is from its place, on average."""
    roll_middle = _counted(float, 2)

    # By place, for the squad that is being drawn up.
    place_holder = scratch(int, bits=32)
    place_spot = scratch(float, lambda rows: 2 * rows)

    def add_squad(self) -> int:
        self.wake("squads")
        self.squad_count += 1
        lengths = {name: f.used(self) for name, f in self.fields.items() if f.group == "squads" and f.used}
        self.resize({name: 2 * length for name, length in lengths.items() if length > len(self.array(name))})
        return self.squad_count - 1


def pair(cells: Cells[float], index: int) -> Vec:
    return Vec(cells[2 * index], cells[2 * index + 1])


def set_pair(cells: Cells[float], index: int, point: Vec) -> None:
    cells[2 * index], cells[2 * index + 1] = point.x, point.y


def position_of(table: SquadColumns, slot: int) -> Vec:
    return Vec(table.x[slot], table.y[slot])


def place_of(table: SquadColumns, slot: int) -> Vec:
    return Vec(table.place_x[slot], table.place_y[slot])


def size_of(table: SquadColumns, squad: int) -> int:
    """It also brings the roll up to date."""
    if table.mustered != table.version + 1:
        call_roll(table)
    return table.roll_start[squad + 1] - table.roll_start[squad]


def members_of(table: SquadColumns, squad: int) -> range:
    """Where they are in the roll, which has them in the order of their ids."""
    size = size_of(table, squad)
    return range(table.roll_start[squad], table.roll_start[squad] + size)


def is_serving(table: SquadColumns, slot: int) -> bool:
    return table.squad[slot] != NOBODY and table.health[slot] > 0 and table.present[slot] != 0


@service
def call_roll(table: SquadColumns) -> None:
    start = table.roll_start
    for squad in range(table.squad_count + 2):
        start[squad] = 0
    for slot in range(table.count):
        if is_serving(table, slot):
            start[table.squad[slot] + 2] += 1
    for squad in range(table.squad_count):
        start[squad + 2] += start[squad + 1]
    for slot in range(table.count):
        if is_serving(table, slot):
            table.roll[start[table.squad[slot] + 1]] = slot
            start[table.squad[slot] + 1] += 1
    for squad in range(table.squad_count):
        _sum_up(table, squad, start[squad], start[squad + 1])
    table.mustered = table.version + 1


def _sum_up(table: SquadColumns, squad: int, first: int, end: int) -> None:
    front, total, health, lag = pair(table.squad_front, squad), Vec(0.0, 0.0), 0.0, 0.0
    leader, least = NOBODY, math.inf
    for entry in range(first, end):
        slot = table.roll[entry]
        here = position_of(table, slot)
        total, health, lag = total + here, health + table.health[slot], lag + (place_of(table, slot) - here).length
        if (distance := (here - front).length) < least:
            leader, least = slot, distance
    table.roll_leader[squad], table.roll_health[squad] = leader, health
    table.roll_lag[squad] = lag / max(end - first, 1)
    set_pair(table.roll_middle, squad, total / (end - first) if end > first else front)
