"""A building's day: who acts on this tick, what their commands do, and what happens to them anyway."""

from rulebots.engine.chance import chance
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel
from rulebots.engine.orders import CANCELLED, push
from rulebots.town import columns
from rulebots.town.columns import (
    BURNING,
    COLLAPSE,
    CONSUME,
    CRIME,
    DAY,
    DEVOLVE,
    DISEASE,
    EVOLVE,
    FIRE,
    GOOD_COUNT,
    GUARDS,
    HOUSE,
    MONTH,
    RISK_COUNT,
    SIZE,
    STANDING,
    TAX,
    capacity_of,
    cover_of,
    is_home,
    of_level,
    risk_of,
    stock_of,
)
from rulebots.town.needs import has_road, shortfall
from rulebots.town.shifts import first_due
from rulebots.town.walkers import Streets, gate_of

MEAL_DAYS, BURN_DAYS, RUIN_DAYS = MONTH // 2, 4, 20
YIELD = 40
"""What a farm or workshop makes in a day."""
_DAYS_TO_HAPPEN = (150.0, 240.0, 200.0, 120.0)  # for each risk, to an average building that nobody guards
_EASED, _SPARKS = 0.1, 0.2  # in a day: by a walker's cover, and by a fire next door
_FRAILTY = -30  # a purpose for `chance`


@kernel
def group_due(table: Streets, lists: int) -> None:
    """Queue the houses whose tick of the day it is. They all have the last list, and the rest keep their choice."""
    for slot in range(table.count):
        table.next_choice[slot] = table.choice[slot]
    slot, due = first_due(table, table.tick % DAY), 0
    while slot != NOBODY:
        if is_home(table, slot):
            table.queue[due], table.next_choice[slot] = slot, NOBODY
            due += 1
        slot = table.next_on_shift[slot]
    for number in range(lists):
        table.starts[number] = 0
    table.starts[lists], table.regroup = due, 1


def _obey(table: Streets, order: int) -> None:
    """Whatever is done, or cannot be, is struck from the list."""
    what, slot = table.order_what[order], table.order_source[order]
    level = table.level[slot]
    if what == CONSUME:
        table.order_what[order] = CANCELLED
        table.meal_at[slot] = max(table.meal_at[slot], table.tick - 7 * DAY) + MEAL_DAYS * DAY
        for good in range(GOOD_COUNT):
            serving = min((table.people[slot] + 3) // 4, stock_of(table, good)[slot])
            stock_of(table, good)[slot] -= serving
            table.used += serving
    elif what in (EVOLVE, DEVOLVE):
        table.order_what[order], new = CANCELLED, level + 1 if what == EVOLVE else level - 1
        if table.changed_at[slot] == table.tick or not 0 <= new <= table.top:
            return
        size = of_level(table, new, SIZE)
        if what == DEVOLVE or size <= table.size[slot]:
            table.level[slot], table.changed_at[slot], table.bad_days[slot] = new, table.tick, 0
            if what == DEVOLVE and size < min(of_level(table, level, SIZE), table.size[slot]):
                table.order_what[order] = columns.SPLIT
            else:
                turn_out(table, slot)


def turn_out(table: Streets, slot: int) -> None:
    """Those who no longer fit look for another home."""
    over = max(table.people[slot] - capacity_of(table, slot), 0)
    table.people[slot] -= over
    table.homeless += over


def _keep_house(table: Streets, slot: int, day: int) -> None:
    table.bad_days[slot] = table.bad_days[slot] + 1 if shortfall(table, slot, 0) else 0
    turn_out(table, slot)
    room = capacity_of(table, slot) - table.people[slot]
    if room and not table.bad_days[slot] and has_road(table, slot):
        rehoused = min(room, table.homeless)
        migrants = min(room - rehoused, table.size[slot] * table.size[slot])
        table.people[slot] += rehoused + migrants
        table.homeless -= rehoused
        table.arrived += migrants
    if day % MONTH == MONTH - 1:
        tax = table.people[slot] * of_level(table, table.level[slot], TAX)
        table.treasury += tax
        table.taxes += tax


def _run_risks(table: Streets, slot: int) -> None:
    people = table.people[slot]
    for risk in range(RISK_COUNT if people else 0 if table.kind[slot] == HOUSE else DISEASE):
        cells = risk_of(table, risk)
        if cover_of(table, GUARDS[risk])[slot] > table.tick:
            cells[slot] = max(cells[slot] - _EASED, 0.0)
            continue
        frailty = 0.5 + chance(table.seed, table.id[slot], risk, _FRAILTY)
        cells[slot] += table.danger * frailty / _DAYS_TO_HAPPEN[risk]
        if cells[slot] < 1:
            continue
        cells[slot] = 0.0
        if risk == CRIME:
            loot = min(2 * people * of_level(table, table.level[slot], TAX), table.treasury)
            table.treasury, table.stolen, table.thefts = table.treasury - loot, table.stolen + loot, table.thefts + 1
        elif risk == DISEASE:
            dead = (people + 1) // 2
            table.people[slot], table.died, table.outbreaks = people - dead, table.died + dead, table.outbreaks + 1
        else:
            _leave_to_python(table, columns.TOPPLE if risk == COLLAPSE else columns.IGNITE, slot)
            return


def _throw_sparks(table: Streets, slot: int) -> None:
    row, column = divmod(table.tile[slot], table.side)
    for up in range(max(row - 1, 0), min(row + table.size[slot] + 1, table.side)):
        for across in range(max(column - 1, 0), min(column + table.size[slot] + 1, table.side)):
            other = table.owner[up * table.side + across]
            if other != NOBODY and table.state[other] == STANDING and table.burns[table.kind[other]]:
                risk_of(table, FIRE)[other] += table.danger * _SPARKS / min(table.size[other], table.size[slot])


def _leave_to_python(table: Streets, what: int, slot: int) -> None:
    push(table, what, slot, slot, 0, 0.0)


def _pass_day(table: Streets, slot: int, day: int) -> None:
    kind, days = table.kind[slot], (table.tick - table.changed_at[slot]) // DAY
    if table.state[slot] == BURNING:
        _throw_sparks(table, slot)
        if days >= BURN_DAYS:
            table.state[slot], table.changed_at[slot] = columns.RUINED, table.tick
    elif table.state[slot] != STANDING:
        if days >= RUIN_DAYS:
            _leave_to_python(table, columns.REBUILD, slot)
    elif table.burns[kind]:
        good = table.makes[kind]
        if kind == HOUSE:
            _keep_house(table, slot, day)
        elif (good != NOBODY or (table.trains[kind] and day % table.drill == 0)) and gate_of(table, slot) != NOBODY:
            if good == NOBODY:
                _leave_to_python(table, columns.RECRUIT, slot)
            else:
                amount = min(YIELD, table.store_room - table.stores[good])
                table.stores[good] += amount
                table.made += amount
        _run_risks(table, slot)


def pass_time(table: Streets) -> int:
    """Carry out commands, and bring the day to those who act next. Returns how many orders are left for Python."""
    for order in range(table.orders):
        if is_home(table, table.order_source[order]):
            _obey(table, order)
    day, shift = divmod(table.tick + 1, DAY)
    slot = first_due(table, shift)
    while slot != NOBODY:
        if table.present[slot]:
            _pass_day(table, slot, day)
        slot = table.next_on_shift[slot]
    if shift == 0:
        leaving = (table.homeless + 3) // 4
        table.homeless -= leaving
        table.left += leaving
    waiting = 0
    for order in range(table.orders):
        waiting += table.order_what[order] != CANCELLED
    return waiting
