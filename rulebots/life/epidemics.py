"""The check on a race that has grown too many. It is rare enough to need no machine code."""

import numpy as np

from rulebots.combat.condition import SECONDS_A_POINT
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.chance import chance
from rulebots.engine.columns import Array
from rulebots.life.columns import SICK_FOR, LifeColumns

_FEWEST = 10  # a smaller race is spared, however few the others
_SPREAD = 8.0  # seconds from the first who falls sick to the last
_ROUNDING = -37  # a purpose for `chance`


def census(table: LifeColumns) -> Array:
    """The living of each team."""
    return np.bincount(table.array("team")[_of_a_race(table)] + 1, minlength=MAX_TEAMS + 1)[1:]


def _of_a_race(table: LifeColumns) -> Array:
    """Those who neither age nor breed, such as players, are of none."""
    column = table.array
    counted: Array = (column("health") > 0) & ((column("lifespan") > 0) | (column("fertility") > 0))
    return counted


def hear_census(table: LifeColumns, counts: Array) -> None:
    table.array("world_census")[:MAX_TEAMS] = counts


def populations(table: LifeColumns) -> Array:
    """Over all regions if there are any, or else here."""
    heard = table.array("world_census")[:MAX_TEAMS]
    return heard.copy() if heard.any() else census(table)


def dominant(counts: Array, dominance: float) -> list[int]:
    """The teams that have more than so many times an equal share of the living."""
    too_many = counts * np.count_nonzero(counts) > dominance * counts.sum()
    teams: list[int] = np.flatnonzero(too_many & (counts >= _FEWEST)).tolist()
    return teams


def strike(table: LifeColumns, team: int, toll: float) -> None:
    """Doom a share of a team, to die one by one from the most senior down."""
    column = table.array
    rows = np.flatnonzero((column("team") == team) & _of_a_race(table))
    if column("doom")[rows].any():
        return
    # Rounded by chance, so that a race that is spread thinly over many regions loses its share too.
    count = int(toll * len(rows) + chance(table.seed, team, table.tick, _ROUNDING))
    seniority = column("lived")[rows] + SECONDS_A_POINT * column("experience")[rows]
    victims = rows[np.argsort(-seniority, kind="stable")[:count]]
    column("doom")[victims] = SICK_FOR + np.linspace(0, _SPREAD, count, endpoint=False)
    table.outbreaks += count > 0
