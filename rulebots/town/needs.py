"""What a house has, what it lacks, and where it could grow."""

from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import service
from rulebots.town.columns import (
    DESIRABILITY,
    FALL,
    FOOD,
    FOOD_COUNT,
    RELIGION,
    RISE,
    SIZE,
    WATER,
    Buildings,
    cover_of,
    is_home,
    of_level,
    stock_of,
)

REACH = 2
"""Tiles from a road within which a house is served."""


class Needs(Buildings):
    """Holds the links to the services below."""


@service
def supply(table: Needs, slot: int, need: int) -> int:
    """How much it has of a need. For water and desirability, its best tile counts."""
    return _supply(table, slot, need)


def _supply(table: Needs, slot: int, need: int) -> int:
    found = 0
    if need in (WATER, DESIRABILITY):
        found = -(2**31)
        for up in range(table.size[slot]):
            for across in range(table.size[slot]):
                tile = table.tile[slot] + up * table.side + across
                water = 2 if table.fountains[tile] else 1 if table.wells[tile] else 0
                found = max(found, water if need == WATER else table.appeal[tile])
    elif need == FOOD:
        for good in range(FOOD_COUNT):
            found += stock_of(table, good)[slot] > 0
    elif need < RELIGION:
        found += stock_of(table, need - FOOD - 1 + FOOD_COUNT)[slot] > 0
    else:
        for source in range(2 * (need - RELIGION), 2 * (need - RELIGION) + 2):
            found += cover_of(table, source)[slot] > table.tick
    return found


@service
def shortfall(table: Needs, slot: int, rising: int) -> int:
    """A bit for each need that is not met: of the next level if `rising`, or else of its own."""
    level, bits = table.level[slot] + rising, 0
    if level == 0:
        return 0
    for need in range(DESIRABILITY + 1):
        wanted = of_level(table, level, need if need < DESIRABILITY else RISE if rising else FALL)
        if (wanted or need == DESIRABILITY) and _supply(table, slot, need) < wanted:
            bits |= 1 << need
    return bits


def has_road(table: Needs, slot: int) -> bool:
    row, column = divmod(table.tile[slot], table.side)
    for up in range(max(row - REACH, 0), min(row + table.size[slot] + REACH, table.side)):
        for across in range(max(column - REACH, 0), min(column + table.size[slot] + REACH, table.side)):
            if table.road[up * table.side + across]:
                return True
    return False


def can_merge(table: Needs, slot: int) -> bool:
    """Whether it is the bottom left of four single houses of one level."""
    row, column = divmod(table.tile[slot], table.side)
    if max(row, column) + 1 >= table.side:
        return False
    for corner in range(4):
        other = table.owner[table.tile[slot] + (corner >> 1) * table.side + (corner & 1)]
        if not is_home(table, other) or table.size[other] != 1 or table.level[other] != table.level[slot]:
            return False
    return True


def _harm(table: Needs, slot: int, row: int, column: int, size: int) -> int:
    """How poor a choice a square is, or NOBODY if it cannot be had. Whole houses are best, and open ground worst."""
    harm = 0
    for up in range(row, row + size):
        for across in range(column, column + size):
            tile = up * table.side + across
            other = table.owner[tile]
            if other == NOBODY:
                if table.road[tile] or table.rough[tile]:
                    return NOBODY
                harm += 32
            elif not is_home(table, other) or table.level[other] > table.level[slot] or table.size[other] >= size:
                return NOBODY
            else:
                bottom, left = divmod(table.tile[other], table.side)
                spare = size - table.size[other]
                harm += not (0 <= bottom - row <= spare and 0 <= left - column <= spare)
    return harm


@service
def room_for(table: Needs, slot: int) -> int:
    """The corner of the best square for its next level, or NOBODY. It may take open ground and lesser houses."""
    size, (row, column) = of_level(table, table.level[slot] + 1, SIZE), divmod(table.tile[slot], table.side)
    best, least, spare = NOBODY, 2**31, size - table.size[slot]
    if spare <= 0:
        return NOBODY
    for up in range(max(row - spare, 0), min(row, table.side - size) + 1):
        for across in range(max(column - spare, 0), min(column, table.side - size) + 1):
            harm = _harm(table, slot, up, across, size)
            if harm != NOBODY and harm < least:
                best, least = up * table.side + across, harm
    return best
