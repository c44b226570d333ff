"""Merging, expanding and splitting. People and stock go with the ground."""

from rulebots.engine.fields import NOBODY, Cells
from rulebots.engine.kernel import kernel
from rulebots.town.columns import GOOD_COUNT, RISK_COUNT, SERVICE_COUNT, SIZE, cover_of, of_level, risk_of, stock_of
from rulebots.town.days import turn_out
from rulebots.town.land import Land
from rulebots.town.needs import can_merge, room_for
from rulebots.town.walkers import Streets


@kernel
def absorb(table: Streets, slot: int, corner: int, size: int) -> None:
    """Cover a square, and take in all that its houses held."""
    for up in range(size):
        for tile in range(corner + up * table.side, corner + up * table.side + size):
            other, table.owner[tile] = table.owner[tile], slot
            if other in (NOBODY, slot) or not table.present[other]:
                continue
            table.people[slot], table.people[other] = table.people[slot] + table.people[other], 0
            for good in range(GOOD_COUNT):
                cells = stock_of(table, good)
                cells[slot], cells[other] = cells[slot] + cells[other], 0
            for service in range(SERVICE_COUNT):
                cells = cover_of(table, service)
                cells[slot] = max(cells[slot], cells[other])
            table.present[other] = 0
            table.gone += 1
    table.tile[slot], table.size[slot] = corner, size
    turn_out(table, slot)


@kernel
def bequeath(table: Streets, slot: int, first: int) -> None:
    """Give each house from `first` on a tile's share of this one, at the best level that a single house can have."""
    level, shares = table.level[slot], table.size[slot] * table.size[slot]
    while level and of_level(table, level, SIZE) > 1:
        level -= 1
    for heir in range(first, table.count):
        table.level[heir], table.meal_at[heir] = level, table.meal_at[slot]
        _share(table.people, slot, heir, shares)
        for good in range(GOOD_COUNT):
            _share(stock_of(table, good), slot, heir, shares)
        for service in range(SERVICE_COUNT):
            cover_of(table, service)[heir] = cover_of(table, service)[slot]
        for risk in range(RISK_COUNT):
            risk_of(table, risk)[heir] = risk_of(table, risk)[slot]
        turn_out(table, heir)
        shares -= 1


def _share(cells: Cells[int], slot: int, heir: int, shares: int) -> None:
    cells[heir] = cells[slot] // shares
    cells[slot] -= cells[heir]


class Reshaping:
    """Each checks afresh, since a neighbour may have been quicker in the same tick."""

    def __init__(self, table: Streets, land: Land) -> None:
        self._table, self._land = table, land

    def merge(self, slot: int) -> None:
        if can_merge(self._table, slot):
            self._take_over(slot, self._table.tile[slot], 2)

    def expand(self, slot: int) -> None:
        table = self._table
        if table.level[slot] == table.top or table.changed_at[slot] == table.tick:
            return
        if (corner := room_for(table, slot)) != NOBODY:
            table.level[slot], table.changed_at[slot], table.bad_days[slot] = table.level[slot] + 1, table.tick, 0
            self._take_over(slot, corner, of_level(table, table.level[slot], SIZE))

    def split(self, slot: int) -> None:
        """Shrink to its level's size, at the corner that is best served. The rest becomes single houses."""
        table = self._table
        size, (row, column) = of_level(table, table.level[slot], SIZE), divmod(table.tile[slot], table.side)
        spare, appeal = table.size[slot] - size, table.grid("appeal")
        corners = [(row + up, column + across) for up in (0, spare) for across in (0, spare)]
        row, column = max(corners, key=lambda at: appeal[at[0] : at[0] + size, at[1] : at[1] + size].max())
        self._shed(slot, self._tiles(row * table.side + column, size))
        table.tile[slot], table.size[slot] = row * table.side + column, size
        turn_out(table, slot)

    def _tiles(self, corner: int, size: int) -> list[int]:
        return [corner + up * self._table.side + across for up in range(size) for across in range(size)]

    def _take_over(self, slot: int, corner: int, size: int) -> None:
        table, tiles = self._table, self._tiles(corner, size)
        owner, sizes = table.owner, table.size
        for other in sorted({owner[tile] for tile in tiles} - {slot, NOBODY}):
            if sizes[other] > 1:
                self._shed(other, tiles)
        absorb(table, slot, corner, size)
        table.surveys += 1

    def _shed(self, slot: int, kept: list[int]) -> None:
        """Make single houses of its other tiles, each with its share."""
        table, first = self._table, self._table.count
        for tile in self._tiles(table.tile[slot], table.size[slot]):
            if tile not in kept:
                self._land.add("house", *divmod(tile, table.side))
        if table.count > first:
            bequeath(table, slot, first)
