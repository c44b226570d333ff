"""Each service's walker, who covers the buildings that it passes."""

from rulebots.compiler.native import inlined
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel, service
from rulebots.town.columns import (
    DAY,
    FOOD,
    FOOD_COUNT,
    GOOD_COUNT,
    MARKET,
    SERVICE_COUNT,
    STANDING,
    capacity_of,
    cover_of,
    is_home,
    of_level,
    stock_of,
)
from rulebots.town.needs import REACH, Needs, supply

PACE = 10
"""Ticks to a tile. It divides a day."""
ROUND = 9
"""Tiles from its building that a walker may go."""
COVER_DAYS = 40
_ACROSS, _UP = (1, 0, -1, 0), (0, 1, 0, -1)


class Streets(Needs):
    """Holds the link to the service below."""


@inlined
def _is_road(table: Streets, row: int, column: int) -> bool:
    return 0 <= row < table.side and 0 <= column < table.side and table.road[row * table.side + column] != 0


@service
def gate_of(table: Streets, slot: int) -> int:
    """A road that touches a building's side, or NOBODY."""
    size, (row, column) = table.size[slot], divmod(table.tile[slot], table.side)
    for turn in range(4):
        for along in range(size):
            beyond = -1 if turn < 2 else size
            up, across = (row + along, column + beyond) if turn & 1 else (row + beyond, column + along)
            if _is_road(table, up, across):
                return up * table.side + across
    return NOBODY


@inlined
def _next_tile(table: Streets, slot: int, sent: int) -> int:
    """The road that its service has left alone for longest. So all get their turn, and two walkers share the work."""
    (row, column), (bottom, left) = divmod(table.walker[slot], table.side), divmod(table.tile[slot], table.side)
    best, oldest, far = table.walker[slot], 2**62, table.size[slot] + ROUND
    for turn in range(4):
        up, across = row + _UP[turn], column + _ACROSS[turn]
        if _is_road(table, up, across) and -ROUND <= up - bottom < far and -ROUND <= across - left < far:
            tile = up * table.side + across
            if table.visited[tile * SERVICE_COUNT + sent] < oldest:
                best, oldest = tile, table.visited[tile * SERVICE_COUNT + sent]
    return best


@inlined
def _sell(table: Streets, house: int) -> None:
    """Fill a house with two months' worth of what its level or the next one needs."""
    level, enough, foods = table.level[house], capacity_of(table, house) + 4, supply(table, house, FOOD)
    for good in range(GOOD_COUNT):
        stock, need = stock_of(table, good), FOOD if good < FOOD_COUNT else good - FOOD_COUNT + FOOD + 1
        wanted = max(of_level(table, level, need), of_level(table, level + 1, need))
        amount = min(enough - stock[house], table.stores[good])
        if amount > 0 and wanted > (foods if need == FOOD and not stock[house] else 0):
            foods += need == FOOD and not stock[house]
            stock[house] += amount
            table.stores[good] -= amount


@inlined
def _serve(table: Streets, tile: int, sent: int) -> None:
    row, column = divmod(tile, table.side)
    cover, until = cover_of(table, sent), table.tick + COVER_DAYS * DAY
    for up in range(max(row - REACH, 0), min(row + REACH + 1, table.side)):
        for across in range(max(column - REACH, 0), min(column + REACH + 1, table.side)):
            other = table.owner[up * table.side + across]
            if other != NOBODY and cover[other] < until - DAY:
                cover[other] = until
                if sent == MARKET and is_home(table, other) and table.people[other]:
                    _sell(table, other)


@kernel
def walk(table: Streets) -> None:
    beat = table.tick % PACE
    for slot in range(table.count):
        if table.shift[slot] % PACE != beat:
            continue
        sent = table.sends[table.kind[slot]]
        if sent == NOBODY or table.state[slot] != STANDING or not table.present[slot]:
            continue
        here = table.walker[slot]
        there = gate_of(table, slot) if here == NOBODY else _next_tile(table, slot, sent)
        table.came_from[slot], table.walker[slot] = there if here == NOBODY else here, there
        if there != NOBODY:
            table.visited[there * SERVICE_COUNT + sent] = table.tick + 1
            cover_of(table, sent)[slot] = table.tick + COVER_DAYS * DAY
            _serve(table, there, sent)
