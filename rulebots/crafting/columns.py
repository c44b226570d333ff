"""Crafting's state, and the search for things to pick up and allies to trade with."""

import math
from typing import Any, NoReturn

import numpy as np

from rulebots.combat.alliances import side_of
from rulebots.combat.character import CombatColumns
from rulebots.combat.grid import WALL, cell_at
from rulebots.core.errors import InputError, RuleError, suggest
from rulebots.crafting.inventory import MAX_PIECES
from rulebots.crafting.schema import MAX_ITEMS
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, column, family, mark, moment, reference, scratch, stored, value
from rulebots.engine.handle import Handle
from rulebots.engine.kernel import service
from rulebots.engine.space import Found, first_cursor, next_cursor
from rulebots.engine.waiting import command_with_text

AIM, DROP = command_with_text("set_target"), command_with_text("drop")
PICK_UP, CRAFT, EQUIP, TRADE = 1, 2, 3, 4
NEW, PLANNED, UNPLANNED, EMPTIED = 0, 1, 2, 3
WANTED, NEEDED, SPARE, WORN = 1, 2, 4, 8
"""The bits of a stance towards an item. What is wanted is worth picking up; what is needed is worth a trade."""
GRASP, HANDSHAKE, EARSHOT = 0.8, 1.2, 8.0
LOOK_EVERY = 30
PILE = 5
ITEM, X, Y, BACK_AT, REGROW = range(PILE)
"""The cells of one piece on the floor. It lies there from the tick BACK_AT, and REGROW is in ticks, or DROPPED."""
DROPPED = -1.0


class CraftColumns(CombatColumns):
    item_count = value(int)
    item_codes = scratch(int, lambda rows: MAX_ITEMS)
    pile_count = value(int, saved=True)
    piles = stored(float, lambda table: PILE * table.pile_count)
    """Those that were scattered, from left to right so that a search can stop early, and then those dropped."""
    scattered = scratch(int, lambda rows: MAX_ITEMS)
    """How many of each item are among the former."""

    carried = family(int)
    stance = family(int)
    bonus = family(float)
    """What gear has added to each stat."""
    planned = column(int)
    chosen_target = column(int, NOBODY)
    target = column(int, NOBODY)
    next_craft = column(int, NOBODY)
    next_gear = column(int, NOBODY)
    progress = column(int)
    stances = column(int)
    """Every bit that it has towards any item."""
    must_look = column(int)
    resource = column(int, NOBODY, local=True)
    loot = column(int, NOBODY, local=True)
    partner = reference()
    trade_at = moment()
    doing = mark()
    reaching = mark(NOBODY, below="pile_count")

    craft_ticks = value(int)
    # What `list_chores` leaves for Python.
    with_chores = scratch(int)
    chore_takers = value(int)
    lot = scratch(float)
    has_crafting_orders = value(int)

    def __init__(self, handle_class: type[Handle]) -> None:
        super().__init__(handle_class)
        families: tuple[Any, ...] = (self.carried, self.stance)
        for columns in families:
            columns.missing = self._no_such_item

    def _no_such_item(self, name: str) -> NoReturn:
        raise RuleError(f'no item named "{name}". {suggest(name, self.carried)}')

    def set_stat(self, slot: int, name: str, value: float) -> None:
        """A stat that is set from outside is the bare one. Gear is added again when the next tick ends."""
        super().set_stat(slot, name, value)
        if name in self.bonus and self.bonus[name][slot]:
            self.bonus[name][slot], self.planned[slot] = 0.0, UNPLANNED

    def restored(self) -> None:
        """Machine code uses these as indices, and a save may be damaged."""
        super().restored()
        if not self.item_count:  # the copy that a departed fighter keeps, on which nothing runs
            return
        items, piles = self.item_count, self.pile_rows()
        names = {self.text(code) for code in self.array("item_codes")[:items]}
        limits = dict.fromkeys(("chosen_target", "target", "next_craft", "next_gear"), items)
        limits |= dict.fromkeys(("resource", "loot"), self.pile_count)
        spans = [(self.array(name), NOBODY, end - 1) for name, end in limits.items()]
        spans += [(self.array(f"carried.{name}"), 0, MAX_PIECES) for name in self.carried]
        spans += [(piles[:, ITEM], 0, items - 1), (abs(piles[:, [X, Y]]) / self.half, 0, 1)]
        in_range = all(((low <= cells) & (cells <= high)).all() for cells, low, high in spans)
        if not (in_range and names == set(self.carried) == set(self.stance)):
            raise InputError("its crafting state is damaged")
        self.count_scattered()

    def pile_rows(self) -> Array:
        return self.array("piles")[: PILE * self.pile_count].reshape(-1, PILE)

    def count_scattered(self) -> None:
        items = (piles := self.pile_rows())[piles[:, REGROW] != DROPPED, ITEM]
        self.array("scattered")[:] = np.bincount(items.astype(int), minlength=MAX_ITEMS)


def _stance(table: CraftColumns, me: int, item: int) -> int:
    return table.stance[table.text(table.item_codes[item])][me]


def _tempts(table: CraftColumns, me: int, pile: int) -> bool:
    piles, at = table.piles, PILE * pile
    if piles[at + BACK_AT] > table.tick + 1 or not _stance(table, me, int(piles[at + ITEM])) & WANTED:
        return False
    return not table.terrain or table.ground[cell_at(table, piles[at + X], piles[at + Y])] != WALL


def _wants_any_scattered(table: CraftColumns, me: int) -> bool:
    for item in range(table.item_count):  # noqa: SIM110 - generators do not compile
        if table.scattered[item] and _stance(table, me, item) & WANTED:
            return True
    return False


def _scattered_left_of(table: CraftColumns, x: float) -> int:
    low, high = 0, table.pile_count
    while low < high:
        middle = (low + high) >> 1
        if table.piles[PILE * middle + REGROW] != DROPPED and table.piles[PILE * middle + X] < x:
            low = middle + 1
        else:
            high = middle
    return low


def _nearer(table: CraftColumns, me: int, first: int, end: int, found: Found) -> Found:
    """Improve on `found` with the pieces from `first` up or down to `end`."""
    piles, x, y, (least, best) = table.piles, table.next_x[me], table.next_y[me], found
    for pile in range(first, end, 1 if first < end else -1):
        dx, dy = piles[PILE * pile + X] - x, piles[PILE * pile + Y] - y
        if dx * dx >= least and piles[PILE * pile + REGROW] != DROPPED:
            break
        if dx * dx + dy * dy < least and _tempts(table, me, pile):
            least, best = dx * dx + dy * dy, pile
    return least, best


def _find_piles(table: CraftColumns, me: int) -> None:
    resource = loot = math.inf, NOBODY
    if table.stances[me] & WANTED:
        here, scattered = _scattered_left_of(table, table.next_x[me]), _scattered_left_of(table, math.inf)
        if _wants_any_scattered(table, me):
            resource = _nearer(table, me, here - 1, -1, _nearer(table, me, here, scattered, resource))
        loot = _nearer(table, me, scattered, table.pile_count, loot)
    table.resource[me], table.loot[me] = resource[1], loot[1]


def _has_for(table: CraftColumns, giver: int, taker: int) -> bool:
    if table.stances[giver] & SPARE and table.stances[taker] & NEEDED:
        for item in range(table.item_count):
            if _stance(table, giver, item) & SPARE and _stance(table, taker, item) & NEEDED:
                return True
    return False


def _find_partner(table: CraftColumns, me: int) -> int:
    if table.tick < table.trade_at[me] or not (table.stances[me] & SPARE and table.stances[me] & NEEDED):
        return NOBODY
    x, y, side = table.x[me], table.y[me], side_of(table, table.team[me])
    best, least = NOBODY, math.inf
    cursor = next_cursor(table, x, y, me, side, EARSHOT, first_cursor(table, y, EARSHOT))
    while cursor[0] >= 0:
        other = table.by_cell[cursor[0]]
        dx, dy = table.x[other] - x, table.y[other] - y
        squared = dx * dx + dy * dy
        if squared < least and _has_for(table, me, other) and _has_for(table, other, me):
            best, least = other, squared
        cursor = next_cursor(table, x, y, me, side, EARSHOT, cursor)
    return best


@service
def look_around(table: CraftColumns) -> None:
    """Each looks twice a second, and at once when its plan changes or what it was making for has gone."""
    for me in range(table.count):
        if table.health[me] == 0 or not table.present[me]:
            continue
        resource, loot = table.resource[me], table.loot[me]
        is_due = table.must_look[me] != 0 or (table.tick + table.id[me]) % LOOK_EVERY == 0
        if is_due:
            table.partner[me], table.must_look[me] = _find_partner(table, me), 0
        lost = resource != NOBODY and not _tempts(table, me, resource)
        if is_due or lost or (loot != NOBODY and not _tempts(table, me, loot)):
            _find_piles(table, me)
