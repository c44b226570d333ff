"""Carrying out a tick's crafting commands. Only those whose inventory changes cost any Python."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from rulebots.combat.character import Character
from rulebots.core.errors import InputError, RuleError
from rulebots.crafting import columns
from rulebots.crafting.book import RecipeBook
from rulebots.crafting.columns import CraftColumns, look_around
from rulebots.crafting.floor import Floor
from rulebots.crafting.inventory import Inventory, discard
from rulebots.crafting.packs import Packs
from rulebots.crafting.payment import craft
from rulebots.crafting.plan import Plan
from rulebots.crafting.planner import fetch
from rulebots.crafting.section import Settings
from rulebots.engine.chance import CLAIM, chance
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import TICKS_PER_SECOND, slot_in
from rulebots.world.kinds import inside

_SULK = 10 * TICKS_PER_SECOND  # after a trade that came to nothing


class Workshop:
    """This is `world.systems["crafting"]`."""

    def __init__(self, table: CraftColumns, book: RecipeBook, settings: Settings) -> None:
        self._table = table
        self._adopt(book, settings)
        self.floor.scatter(settings.scatter)

    def revise(self, book: RecipeBook, settings: Settings) -> None:
        """Take an edited table. Everyone plans afresh when the next tick ends."""
        # Columns go by an item's number, and a pack that is full must still hold what it does.
        old, new = ([(item.name, item.stacks) for item in each.items.values()] for each in (self.book, book))
        if old != new:
            raise InputError("crafting.recipes: open the scene again to change which items there are, or which stack")
        self._adopt(book, settings)
        planned = self._table.array("planned")
        planned[planned == columns.PLANNED] = columns.UNPLANNED

    def _adopt(self, book: RecipeBook, settings: Settings) -> None:
        self.book, self.settings = book, settings
        self._packs, self.floor = Packs(self._table, book, settings), Floor(self._table, book)
        self.craft_ticks = max(math.ceil(settings.craft_time * TICKS_PER_SECOND - 1e-9), 1)

    def inventory(self, fighter: Character) -> Inventory:
        """A copy of what it holds."""
        return self._inventory(self._slot(fighter))

    def plan(self, fighter: Character) -> Plan:
        return self._packs.mind.plan(self.inventory(fighter), self._packs.targets(self._slot(fighter)))

    def give(self, fighter: Character, item: str, count: int = 1) -> None:
        self._refuse_rules()
        inventory = self.inventory(fighter)
        inventory.add(item, count)
        self._packs.store(self._slot(fighter), inventory)

    def place(self, item: str, position: Sequence[float]) -> None:
        """Lay a piece on the floor, as loot."""
        self._refuse_rules()
        self.floor.drop([self.book.item(item).name], *inside(self._table.half, "position", position, 2))
        self._table.array("must_look")[:] = 1

    def resolve(self) -> None:
        table, column = self._table, self._table.array
        doing, planned, present = column("doing"), column("planned"), column("present") != 0
        alive = (column("health") > 0) & present
        for slot in np.flatnonzero(alive & (planned != columns.PLANNED)).tolist():
            self._packs.store(slot, self._inventory(slot))
        column("progress")[alive & (doing == columns.CRAFT)] += 1
        busy = alive & (doing != 0) & ((doing != columns.CRAFT) | (column("progress") >= self.craft_ticks))
        # Pieces are claimed before any is dropped, or a number might have come to mean another piece.
        jobs = {columns.PICK_UP: self._pick_up, columns.CRAFT: self._craft, columns.EQUIP: self._equip}
        dropped: list[tuple[int, list[str]]] = []
        for slot in self._by_lot(np.flatnonzero(busy)):
            dropped.append((slot, jobs.get(table.doing[slot], self._trade)(slot) or []))
        dropped += self._obey_orders()
        for slot in np.flatnonzero(present & ~alive & (planned != columns.EMPTIED)).tolist():
            dropped.append((slot, list(Counter(self._inventory(slot)).elements())))
            self._packs.store(slot, Inventory(self.book))
            table.planned[slot] = columns.EMPTIED
        for slot, names in dropped:
            if names:
                self.floor.drop(names, table.next_x[slot], table.next_y[slot])
        look_around(table)

    def _by_lot(self, slots: Array) -> list[int]:
        if len(slots) > 1:
            table = self._table
            lots = chance(table.seed, table.array("id")[slots].astype(np.uint64), table.tick, CLAIM)
            slots = slots[np.argsort(lots, kind="stable")]
        ordered: list[int] = slots.tolist()
        return ordered

    def _slot(self, fighter: Character) -> int:
        if (slot := slot_in(self._table, fighter)) == NOBODY:
            raise InputError(f"{fighter!r} has left the world")
        return slot

    def _refuse_rules(self) -> None:
        if self._table.deciding:
            raise RuleError("give and place are for use between ticks; in a rule, use me.pick_up() or me.drop(item)")

    def _inventory(self, slot: int) -> Inventory:
        if self._table.planned[slot] == columns.NEW:
            return Inventory(self.book, self._packs.calling(slot).carries, self.settings.slots)
        return self._packs.inventory(slot)

    def _pick_up(self, slot: int) -> list[str] | None:
        pile = self._table.reaching[slot]
        if (name := self.floor.item_at(pile)) is None:
            return None
        inventory, dropped = self._inventory(slot), []
        if not inventory.fits(name):
            if not (action := fetch(self._packs.intent(slot, inventory).plan, inventory, name)):
                return None
            dropped = discard(inventory, action.item)
        inventory.add(name)
        self.floor.take(pile)
        self._packs.store(slot, inventory)
        return dropped

    def _craft(self, slot: int) -> list[str] | None:
        inventory, dropped = self._inventory(slot), None
        if job := self._packs.intent(slot, inventory).job:
            if job.recipe:
                craft(inventory, job.recipe, job.using)
            else:
                dropped = discard(inventory, job.item)
        self._table.progress[slot] = 0
        self._packs.store(slot, inventory)
        return dropped

    def _equip(self, slot: int) -> None:
        inventory = self._inventory(slot)
        self._packs.store(slot, inventory, self._packs.intent(slot, inventory).gear)

    def _trade(self, slot: int) -> None:
        table, packs, other = self._table, self._packs, self._table.partner[slot]
        if other == NOBODY or table.health[other] == 0:
            return
        pair = (slot, other)
        intents = [packs.intent(who, self._inventory(who)) for who in pair]
        offers = [
            sorted(name for name, bits in giver.stance.items() if bits & columns.SPARE and name in taker.plan.wanted)
            for giver, taker in (intents, intents[::-1])
        ]
        table.partner[slot] = NOBODY
        for mine, theirs in itertools.product(*offers):
            after = [self._swapped(slot, mine, theirs), self._swapped(other, theirs, mine)]
            if after[0] is not None and after[1] is not None:
                packs.store(slot, after[0])
                packs.store(other, after[1])
                table.partner[other] = NOBODY
                return
        table.trade_at[slot] = table.tick + _SULK

    def _swapped(self, slot: int, given: str, taken: str) -> Inventory | None:
        """Its inventory after a swap, if that brings its target nearer."""
        inventory, mind, targets = self._inventory(slot), self._packs.mind, self._packs.targets(slot)
        before = mind.plan(inventory, targets)
        inventory.remove(given)
        if not inventory.fits(taken):
            return None
        inventory.add(taken)
        after = mind.plan(inventory, targets)
        nearer = after.target == before.target and not after.unreachable and after.actions < before.actions
        return inventory if nearer or taken == before.target else None

    def _obey_orders(self) -> list[tuple[int, list[str]]]:
        table, dropped = self._table, []
        what = table.array("order_what")[: table.orders]
        ours = np.flatnonzero((what == columns.AIM) | (what == columns.DROP)).tolist()
        for order in sorted(ours, key=lambda order: table.order_source[order]):
            slot, name = table.order_source[order], table.text(table.order_key[order])
            is_aim, number = what[order] == columns.AIM, self._packs.numbers[name]
            if table.health[slot] == 0 or (is_aim and table.chosen_target[slot] == number):
                continue
            inventory = self._inventory(slot)
            if is_aim:
                table.chosen_target[slot] = number
            elif name in inventory:
                inventory.remove(name)
                dropped.append((slot, [name]))
            self._packs.store(slot, inventory)
        return dropped
