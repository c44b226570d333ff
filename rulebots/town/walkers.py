"""Each service's walker, who covers the buildings that it passes.

It walks the same round again and again, in less time than cover lasts. So a building is covered always or never.
"""

from rulebots.engine.fields import NOBODY, scratch
from rulebots.engine.kernel import service
from rulebots.town.columns import (
    BEAT,
    DAY,
    FOOD,
    FOOD_COUNT,
    GOOD_COUNT,
    MARKET,
    PACE,
    ROUTE_WORDS,
    STANDING,
    TURNS_A_WORD,
    capacity_of,
    cover_of,
    is_home,
    of_level,
    route_of,
    stock_of,
)
from rulebots.town.needs import REACH, Needs, supply
from rulebots.town.shifts import first_due

ROUND = 16
"""Steps from its gate that a walker may go."""
COVER_DAYS = 40
_ACROSS, _UP = (1, 0, -1, 0), (0, 1, 0, -1)


class Streets(Needs):
    """Each walker's round, which holds until the roads change, and room to plan one in."""

    planned_on = scratch(int)
    gate = scratch(int)
    round_steps = scratch(int)
    beat = scratch(int, lambda rows: BEAT)
    stem = scratch(int, lambda rows: BEAT)
    branch = scratch(int, lambda rows: BEAT)
    turn = scratch(int, lambda rows: BEAT)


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


def _find_beat(table: Streets, slot: int, gate: int) -> int:
    """List the roads nearest its gate, as a tree in which the branches of each are together. Returns how many."""
    table.beat[0], table.stem[0], table.on_beat[gate] = gate, NOBODY, 1
    count, steps, further = 1, 0, 1
    for node in range(BEAT):
        if node == count:
            break
        if node == further:
            steps, further = steps + 1, count
        row, column = divmod(table.beat[node], table.side)
        table.branch[node] = count
        for choice in range(4 if steps < ROUND else 0):
            turn = (choice + table.id[slot]) & 3  # so that neighbours set off different ways
            up, across = row + _UP[turn], column + _ACROSS[turn]
            if count < BEAT and _is_road(table, up, across) and not table.on_beat[up * table.side + across]:
                table.beat[count], table.stem[count], table.turn[count] = up * table.side + across, node, turn
                table.on_beat[table.beat[count]] = 1
                count += 1
    for node in range(count):
        table.on_beat[table.beat[node]] = 0
    return count


@service
def plan_round(table: Streets, slot: int) -> int:
    """Plan a walk down every branch of its beat and back. Returns the gate, or NOBODY."""
    gate, node = gate_of(table, slot), 0
    count = 1 if gate == NOBODY else _find_beat(table, slot, gate)
    table.steps_left[slot] = 2 * (count - 1)
    for word in range(ROUTE_WORDS):
        route_of(table, word)[slot] = 0
    for step in range(2 * (count - 1) - 1, -1, -1):
        branch = table.branch[node]
        if branch < count and table.stem[branch] == node:
            table.branch[node] += 1
            turn, node = table.turn[branch], branch
        else:
            turn, node = table.turn[node] ^ 2, table.stem[node]
        route_of(table, step // TURNS_A_WORD)[slot] |= turn << 2 * (step % TURNS_A_WORD)
    return gate


def _step(table: Streets, slot: int) -> None:
    """At the end of its round, or where the road has gone, it sets out from home again."""
    here, step = table.walker[slot], table.steps_left[slot] - 1
    if here != NOBODY and step >= 0:
        turn = route_of(table, step // TURNS_A_WORD)[slot] >> 2 * (step % TURNS_A_WORD) & 3
        row, column = divmod(here, table.side)
        if _is_road(table, row + _UP[turn], column + _ACROSS[turn]):
            table.came_from[slot], table.steps_left[slot] = here, step
            table.walker[slot] = here + _UP[turn] * table.side + _ACROSS[turn]
            return
    if table.planned_on[slot] != table.road_version:
        table.gate[slot] = plan_round(table, slot)
        table.planned_on[slot], table.round_steps[slot] = table.road_version, table.steps_left[slot]
    table.came_from[slot] = table.walker[slot] = table.gate[slot]
    table.steps_left[slot] = table.round_steps[slot]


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


def _ahead(table: Streets, line: int, moved: int) -> tuple[int, int]:
    """The rows, or the columns, that a step brings within reach."""
    low, high = line + (REACH if moved > 0 else -REACH), line + (-REACH if moved < 0 else REACH)
    return max(low, 0), min(high + 1, table.side)


def _serve(table: Streets, slot: int, sent: int) -> None:
    (row, column), moved = divmod(table.walker[slot], table.side), table.walker[slot] - table.came_from[slot]
    bottom, top = _ahead(table, row, moved if abs(moved) > 1 else 0)
    left, right = _ahead(table, column, 0 if abs(moved) > 1 else moved)
    cover, until = cover_of(table, sent), table.tick + COVER_DAYS * DAY
    cover[slot] = until
    for up in range(bottom, top):
        for across in range(left, right):
            other = table.owner[up * table.side + across]
            if other != NOBODY and cover[other] < until - DAY:
                cover[other] = until
                if sent == MARKET and is_home(table, other) and table.people[other]:
                    _sell(table, other)


def walk(table: Streets) -> None:
    slot = first_due(table, DAY + table.tick % PACE)
    while slot != NOBODY:
        if table.state[slot] == STANDING and table.present[slot]:
            _step(table, slot)
            if table.walker[slot] != NOBODY:
                _serve(table, slot, table.sends[table.kind[slot]])
        slot = table.next_walker[slot]
