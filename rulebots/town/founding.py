"""The town that a scene starts with. It is free, and must all fit."""

import numpy as np

from rulebots.core.errors import InputError
from rulebots.files.problems import at
from rulebots.town import construction
from rulebots.town.columns import CAPACITY, DAY, FOODS, HOUSE, NEEDS, RELIGION, SERVICES, SIZE, WARES
from rulebots.town.land import Land
from rulebots.town.plan import lines_of, read_plan
from rulebots.town.section import HOUSE_KIND, Settings
from rulebots.town.walkers import COVER_DAYS, Streets

_WEEK = 7


def found(table: Streets, land: Land, settings: Settings) -> None:
    side, lines = table.side, lines_of(settings.plan)
    middle = (side - len(lines)) // 2, (side - max(map(len, lines), default=0)) // 2
    bottom, left = land.tile_at(settings.plan_at) if settings.plan_at else middle
    with at("plan"):
        # Those that do the same work then lie together in memory, which a large town feels.
        drawn = sorted(read_plan(lines), key=lambda entry: (entry[0] != HOUSE_KIND, entry[0] in SERVICES))
        for kind, row, column, place in drawn:
            if obstacle := land.obstacle(kind, bottom + row, left + column):
                raise InputError(f"{place}: this {kind} {obstacle}")
            land.add(kind, bottom + row, left + column)
    for index, entry in enumerate(settings.buildings):
        with at("buildings", index):
            ends = map(land.tile_at, (entry.at, entry.to or entry.at))
            construction.carry_out(land, entry.kind, construction.quote(land, side, entry.kind, *ends, strict=True))
    if settings.start_level:
        with at("start_level"):
            _settle(table, settings.start_level)


def _settle(table: Streets, level: int) -> None:
    """Fill every house, and give it what walkers would have brought."""
    rows, houses = table.level_rows(), table.rows_of(HOUSE)
    if level > (singles := np.count_nonzero(rows[:, SIZE] == 1)):
        raise InputError(f"is {level}, but houses start on one tile, so it can be {singles} at most")
    needs, people = dict(zip(NEEDS, rows[level - 1].tolist(), strict=False)), int(rows[level - 1, CAPACITY])
    goods = [*FOODS[: needs["food"]], *(ware for ware in WARES if needs[ware])]
    services = [name for number, name in enumerate(SERVICES[:8]) if number % 2 < needs[NEEDS[RELIGION + number // 2]]]
    values = {f"stock.{good}": people + 4 for good in goods}
    values |= {f"covered_until.{name}": COVER_DAYS * DAY for name in services}
    table.write(houses, values | {"level": level - 1, "people": people})
    table.array("changed_at")[houses] = -DAY * (table.array("id")[houses] % _WEEK)  # or all would rise on one day
    table.arrived, table.made = people * len(houses), (people + 4) * len(goods) * len(houses)
