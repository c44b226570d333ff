"""The table of buildings, with the grids that lie under them and the town's accounts."""

from typing import Any, NoReturn

import numpy as np

from rulebots.core.errors import InputError, RuleError, suggest
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, Cells, column, family, moment, scratch, stored, value
from rulebots.engine.handle import Handle, Minds
from rulebots.engine.orders import command

DAY, MONTH = 60, 30
"""In ticks, and in days."""
MAX_SIDE, MAX_LEVELS, LARGEST, MOST_TYPES = 512, 64, 4, 32

FOODS, WARES = ("grain", "fish", "fruit"), ("pottery", "cloth", "furniture", "wine")
GOODS = (*FOODS, *WARES)
NEEDS = ("water", "food", *WARES, "religion", "entertainment", "schooling", "health", "desirability")
SERVICES = (
    *("shrine", "temple", "theatre", "arena", "school", "library", "clinic", "baths"),  # two for each need, in order
    *("market", "fire station", "mason", "guardhouse"),
)
RISKS = ("fire", "collapse", "disease", "crime")
FOOD_COUNT, GOOD_COUNT, SERVICE_COUNT, RISK_COUNT = len(FOODS), len(GOODS), len(SERVICES), len(RISKS)
WATER, FOOD, RELIGION, DESIRABILITY = map(NEEDS.index, ("water", "food", "religion", "desirability"))
MARKET = SERVICES.index("market")
FIRE, COLLAPSE, DISEASE, CRIME = range(RISK_COUNT)
GUARDS = tuple(map(SERVICES.index, ("fire station", "mason", "clinic", "guardhouse")))
"""The service that keeps off each risk."""

PACE = 10
"""A walker's ticks to a tile. It divides a day."""
BEAT = 112
"""The most tiles of road that one walker serves."""
TURNS_A_WORD, ROUTE_WORDS = 31, 8
"""A round has two turns for each tile of the beat, and a turn takes two bits."""

LEVEL = DESIRABILITY + 5
RISE, FALL, SIZE, CAPACITY, TAX = range(DESIRABILITY, LEVEL)
"""The cells of one level, after an amount for each need."""
HOUSE = 0
STANDING, BURNING, RUINED = range(3)

EVOLVE, DEVOLVE, MERGE, EXPAND, CONSUME = map(command, ("evolve", "devolve", "merge", "expand", "consume"))
SPLIT, IGNITE, TOPPLE, REBUILD, RECRUIT = map(command, ("split", "ignite", "topple", "rebuild", "recruit"))
"""What the kernels leave for Python to do, since it is rare and changes the rows."""

ACCOUNTS = {
    "people": ("arrived", "left", "died", "enlisted"),
    "goods": ("made", "used", "lost"),
    "money": ("taxes", "spent", "wages", "stolen"),
    "mishaps": ("fires", "collapses", "outbreaks", "thefts"),
}


def _tiles(table: Any) -> int:
    count: int = table.side**2
    return count


class Buildings(Minds):
    """A tile's number counts along the rows of the grid from the bottom left. Levels count from 0 here."""

    side = value(int, saved=True)
    road = stored(int, _tiles)
    road_version = value(int)
    """Goes up whenever a road comes or goes, or the rows move."""
    appeal = stored(int, _tiles)
    wells = stored(int, _tiles)
    fountains = stored(int, _tiles)
    owner = scratch(int, lambda rows: 0)
    on_beat = scratch(int, lambda rows: 0)
    rough = scratch(int, lambda rows: 0)
    """Whether the ground is a wall or slow."""

    top = value(int, saved=True)
    levels = stored(int, lambda table: LEVEL * (table.top + 1))
    danger = value(float)
    drill = value(int)
    # By a building's kind.
    sends = scratch(int, lambda rows: MOST_TYPES)
    makes = scratch(int, lambda rows: MOST_TYPES)
    burns = scratch(int, lambda rows: MOST_TYPES)
    trains = scratch(int, lambda rows: MOST_TYPES)
    good_codes = scratch(int, lambda rows: GOOD_COUNT)
    service_codes = scratch(int, lambda rows: SERVICE_COUNT)
    risk_codes = scratch(int, lambda rows: RISK_COUNT)
    word_codes = scratch(int, lambda rows: ROUTE_WORDS)
    need_codes = scratch(int, lambda rows: len(NEEDS))

    # The chains of `shifts`.
    chained = value(int)
    first_in_chain = scratch(int, lambda rows: DAY + PACE)
    last_in_chain = scratch(int, lambda rows: DAY + PACE)
    next_on_shift = scratch(int)
    next_walker = scratch(int)

    tile = column(int)
    """Its bottom left one."""
    size = column(int)
    shift = column(int)
    """The tick of each day on which it acts."""
    state = column(int)
    changed_at = moment()
    """When its level or its state last did."""
    level = column(int)
    people = column(int)
    bad_days = column(int)
    meal_at = moment()
    walker = column(int, NOBODY)
    came_from = column(int, NOBODY)
    steps_left = column(int)
    route = family(int)
    stock = family(int)
    covered_until = family(int)
    risk = family(float)

    stores = stored(int, lambda table: GOOD_COUNT)
    store_room = value(int, saved=True)
    treasury = value(int, saved=True)
    homeless = value(int, saved=True)
    arrived = value(int, saved=True)
    left = value(int, saved=True)
    died = value(int, saved=True)
    enlisted = value(int, saved=True)
    made = value(int, saved=True)
    used = value(int, saved=True)
    lost = value(int, saved=True)
    taxes = value(int, saved=True)
    spent = value(int, saved=True)
    wages = value(int, saved=True)
    stolen = value(int, saved=True)
    fires = value(int, saved=True)
    collapses = value(int, saved=True)
    outbreaks = value(int, saved=True)
    thefts = value(int, saved=True)

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        for word, names in [*_FAMILIES.values(), ("need", NEEDS)]:
            self.array(f"{word}_codes")[:] = list(map(self.code, names))
        for attribute, (word, names) in _FAMILIES.items():
            for name in names:
                self.add_column(attribute, name)
            getattr(self, attribute).missing = lambda name, word=word, names=names: unknown(word, name, names)
        self.resize({"stores": GOOD_COUNT})
        self.surveys = 0
        """Goes up whenever a road or a building comes or goes."""

    def lay_out(self, side: int) -> None:
        self.side = side
        self.resize(dict.fromkeys(("road", "appeal", "wells", "fountains", "owner", "on_beat", "rough"), side**2))
        self._find_owners()

    def grid(self, name: str) -> Array:
        return self.array(name)[: self.side**2].reshape(self.side, self.side)

    def level_rows(self) -> Array:
        return self.array("levels")[: LEVEL * (self.top + 1)].reshape(-1, LEVEL)

    def rows_of(self, kind: int) -> Array:
        """The slots of those that stand."""
        column = self.array
        return np.flatnonzero((column("kind") == kind) & (column("state") == STANDING) & (column("present") != 0))

    def compact(self) -> None:
        super().compact()
        self._find_owners()

    def restored(self) -> None:
        """Machine code uses much of this as indices, and a save may be damaged."""
        super().restored()
        if not self._is_sound():
            raise InputError("its town is damaged")
        self.lay_out(self.side)

    def _is_sound(self) -> bool:
        if not (0 < self.side <= MAX_SIDE and 0 <= self.top < MAX_LEVELS):
            return False
        column, levels = self.array, self.level_rows()
        row, across = np.divmod(column("tile"), self.side)
        spans = [
            (column("size"), 1, LARGEST),
            (levels[:, SIZE], 1, LARGEST),
            (levels, -(2**31), 2**31),
            (row, 0, self.side - column("size")),
            (across, 0, self.side - column("size")),
            (column("level"), 0, np.where(column("present"), self.top, MAX_LEVELS)),
            (column("walker"), NOBODY, self.side**2 - 1),
            (column("steps_left"), 0, 2 * BEAT),
            (column("people"), 0, 2**31),
            (column("shift"), 0, DAY - 1),
            (column("state"), STANDING, RUINED),
        ]
        whole = all({*getattr(self, attribute)} == {*names} for attribute, (_, names) in _FAMILIES.items())
        return whole and all(((low <= cells) & (cells <= high)).all() for cells, low, high in spans)

    def _find_owners(self) -> None:
        owner, slots = self.array("owner"), np.flatnonzero(self.array("present"))
        owner[:] = NOBODY
        tiles, sizes = self.array("tile")[slots], self.array("size")[slots]
        for up, across in np.ndindex(LARGEST, LARGEST):
            covers = sizes > max(up, across)
            owner[tiles[covers] + up * self.side + across] = slots[covers]
        self.surveys, self.road_version, self.chained = self.surveys + 1, self.road_version + 1, 0


_FAMILIES: dict[str, tuple[str, tuple[str, ...]]] = {
    "stock": ("good", GOODS),
    "covered_until": ("service", SERVICES),
    "risk": ("risk", RISKS),
    "route": ("word", tuple(map(str, range(ROUTE_WORDS)))),
}


def unknown(word: str, name: str, names: tuple[str, ...]) -> NoReturn:
    raise RuleError(f'no {word} named "{name}". {suggest(name, names)}')


def stock_of(table: Buildings, good: int) -> Cells[int]:
    return table.stock[table.text(table.good_codes[good])]


def cover_of(table: Buildings, service: int) -> Cells[int]:
    return table.covered_until[table.text(table.service_codes[service])]


def risk_of(table: Buildings, risk: int) -> Cells[float]:
    return table.risk[table.text(table.risk_codes[risk])]


def route_of(table: Buildings, word: int) -> Cells[int]:
    return table.route[table.text(table.word_codes[word])]


def of_level(table: Buildings, level: int, cell: int) -> int:
    """Beyond the top, it is the top's."""
    return table.levels[LEVEL * min(level, table.top) + cell]


def capacity_of(table: Buildings, slot: int) -> int:
    """A merged house holds as many as its parts did."""
    level, size = table.level[slot], table.size[slot]
    usual = of_level(table, level, SIZE)
    return of_level(table, level, CAPACITY) * size * size // (usual * usual)


def is_home(table: Buildings, slot: int) -> bool:
    return slot != NOBODY and table.kind[slot] == HOUSE and table.state[slot] == STANDING and table.present[slot] != 0
