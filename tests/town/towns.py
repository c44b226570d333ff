"""Short ways to stage a town."""

import numpy as np

from rulebots import World
from rulebots.town.catalogue import KINDS
from rulebots.town.columns import DAY, GOODS

WET = {"needs": {"water": 1}}


def ladder(*rungs):
    """A table of levels: a hut for four, and then these, which hold four to a tile unless they say otherwise."""
    rows = [{"capacity": 4 * rung.get("size", 1) ** 2, "tax": 1} | rung for rung in ({}, *rungs)]
    return {"levels": [{"level": number, "name": f"L{number}"} | row for number, row in enumerate(rows, 1)]}


def found(plan, *rungs, seed=0, size=40, compile=False, **settings):
    """The plan's bottom left tile is at the origin, and nothing goes wrong unless `danger` is given."""
    section = {"plan": plan, "plan_at": [0, 0], "danger": 0, "levels": ladder(*rungs)} | settings
    world = World(seed=seed, size=size, compile=compile, systems={"town": section})
    return world, world.systems["town"]


def pass_days(world, days):
    world.step(days * DAY)


def diary(world, days, read):
    """What `read` gives at the end of each day."""
    return [pass_days(world, 1) or read() for _ in range(days)]


def shapes(town):
    return sorted((house.size, house.level) for house in town.houses)


def places_of(town, kind):
    tiles = town.table.array("tile")[town.table.rows_of(KINDS.index(kind))].tolist()
    return [town.land.corner(*divmod(tile, town.table.side)) for tile in tiles]


def check_books(town, treasury):
    """Every person, good and coin is accounted for, given the treasury that it began with."""
    books, column = town.accounts, town.table.array
    stocks = [column(f"stock.{good}")[column("present") != 0] for good in GOODS]
    people = sum(house.people for house in town.houses)
    assert people == town.population
    assert people + books["homeless"] == books["arrived"] - books["left"] - books["died"] - books["enlisted"]
    assert sum(map(np.sum, stocks)) + sum(town.stores.values()) == books["made"] - books["used"] - books["lost"]
    assert town.treasury == treasury + books["taxes"] - books["spent"] - books["wages"] - books["stolen"]
    assert min(town.treasury, *books.values(), *town.stores.values(), np.min(stocks, initial=0)) >= 0


def check_ground(town):
    """No tile has two uses, and the grid of owners agrees with the buildings."""
    table = town.table
    uses, owners = table.grid("road").copy(), np.full((table.side, table.side), -1)
    for slot in np.flatnonzero(table.array("present")).tolist():
        size, (row, column) = table.size[slot], divmod(table.tile[slot], table.side)
        assert max(row, column) + size <= table.side
        uses[row : row + size, column : column + size] += 1
        owners[row : row + size, column : column + size] = slot
    assert uses.max() <= 1
    assert (owners == table.grid("owner")).all()
