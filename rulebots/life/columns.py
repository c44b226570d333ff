"""Life's state, and the search for water and berries.

Times are kept as durations and never as ticks, and no row points at a source, so a row means the same in any region.
"""

import math

from rulebots.combat.character import CombatColumns
from rulebots.combat.grid import cell_at
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.fields import NOBODY, column, mark, scratch, stat, stored, value
from rulebots.engine.kernel import service

DRINK, EAT, PICK, SCAVENGE = 1, 2, 3, 4
SPRING, TAINTED, BUSH = 1, 2, 4
"""The sorts of source, as bits."""
SOURCE = 5
SORT, X, Y, STOCK, CLAIMED = range(SOURCE)
"""The cells of one source. CLAIMED is the strongest claim on it so far this tick."""
GRASP = 1.3
PACK, FLASK, BERRIES = 4, 2, 5
"""The most rations of food and of water that one can carry, and that a bush bears."""
GROWN_UP = 0.15
"""As a share of the lifespan."""
SICK_FOR = 6.0


class LifeColumns(CombatColumns):
    lifespan = stat(300)
    """In seconds. With 0 it never ages."""
    fertility = stat(1)
    """Children a minute, in an empty land."""
    appetite = stat(1)
    """What hunger and thirst are multiplied by as they grow."""
    meat = stat(1)
    """Rations that its body gives."""
    venom = stat()
    """Seconds of poison that its blows give."""

    hunger = column(float)
    thirst = column(float)
    rations = column(int)
    sips = column(int)
    chewing = column(int)
    """Ticks until it can eat, drink or take again."""
    lived = column(float)
    hardiness = column(float)
    """What its lifespan is multiplied by, or 0 until its first tick."""
    doom = column(float)
    """Seconds until an epidemic takes it, or 0."""
    deed = mark()
    deed_source = mark(NOBODY, below="source_count")
    deed_body = mark(NOBODY, refers=True)
    body_claim = scratch(float)

    source_count = value(int, saved=True)
    sources = stored(float, lambda table: SOURCE * table.source_count)
    world_census = stored(int, lambda table: MAX_TEAMS)
    """The living of each team in all regions, or all 0 where there are no regions."""
    outbreaks = value(int, saved=True)

    # Settings. The rates are by the tick.
    hunger_rate = value(float)
    thirst_rate = value(float)
    regrow_rate = value(float)
    room_for = value(int)


@service
def nearest_source(table: LifeColumns, me: int, sorts: int, within: float) -> int:
    """Of those that have something to give, and that it can walk to."""
    sources, x, y = table.sources, table.x[me], table.y[me]
    found, least = NOBODY, within * within
    for source in range(table.source_count):
        at = SOURCE * source
        dx, dy = sources[at + X] - x, sources[at + Y] - y
        squared = dx * dx + dy * dy if int(sources[at + SORT]) & sorts and sources[at + STOCK] >= 1 else math.inf
        if squared < least and (
            not table.terrain
            or table.region[cell_at(table, sources[at + X], sources[at + Y])] == table.region[cell_at(table, x, y)]
        ):
            found, least = source, squared
    return found
