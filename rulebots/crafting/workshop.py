"""Carrying out a tick's crafting commands. Only those whose inventory changes cost any Python."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence

from rulebots.combat.character import Character
from rulebots.core.errors import InputError, RuleError
from rulebots.crafting import columns
from rulebots.crafting.book import RecipeBook
from rulebots.crafting.chores import ALL_DONE, UNPLANNED_FIRST, list_chores
from rulebots.crafting.columns import CraftColumns, look_around
from rulebots.crafting.floor import Floor
from rulebots.crafting.inventory import Inventory, Pieces
from rulebots.crafting.packs import Outcome, Pack, Packs
from rulebots.crafting.plan import Plan
from rulebots.crafting.section import Settings
from rulebots.engine.fields import NOBODY
from rulebots.engine.handle import TICKS_PER_SECOND, slot_in
from rulebots.world.arena import Arena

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
        self.craft_ticks = self._table.craft_ticks = max(math.ceil(settings.craft_time * TICKS_PER_SECOND - 1e-9), 1)

    def inventory(self, fighter: Character) -> Inventory:
        """A copy of what it holds."""
        return self._packs.inventory(self._packs.of(self._slot(fighter)))

    def plan(self, fighter: Character) -> Plan:
        return self._packs.of(self._slot(fighter)).intent.plan

    def give(self, fighter: Character, item: str, count: int = 1) -> None:
        self._refuse_rules()
        inventory = self.inventory(fighter)
        inventory.add(item, count)
        self._hold(self._slot(fighter), inventory)

    def place(self, item: str, position: Sequence[float]) -> None:
        """Lay a piece on the floor, as loot."""
        self._refuse_rules()
        self.floor.drop([self.book.item(item).name], *Arena.of(self._table).inside("position", position, 2))
        self._table.array("must_look")[:] = 1

    def resolve(self) -> None:
        table, packs = self._table, self._packs
        if (verdict := list_chores(table)) == ALL_DONE:
            return
        if verdict == UNPLANNED_FIRST:
            for slot in self._listed():
                packs.store(slot, packs.of(slot))
            if list_chores(table) == ALL_DONE:
                return
        # Pieces are claimed before any is dropped, or a number might have come to mean another piece.
        jobs = {columns.PICK_UP: self._pick_up, columns.CRAFT: self._craft, columns.EQUIP: self._equip}
        dropped: list[tuple[int, Sequence[str]]] = []
        listed = self._listed()
        for slot in sorted((slot for slot in listed if table.health[slot] > 0), key=table.lot.__getitem__):
            if outcome := jobs.get(table.doing[slot], self._trade)(slot):
                packs.store(slot, outcome[0])
                dropped.append((slot, outcome[1]))
        dropped += self._obey_orders() if table.has_crafting_orders else []
        for slot in (slot for slot in listed if table.health[slot] == 0):
            dropped.append((slot, list(Counter(packs.of(slot).pieces).elements())))
            self._hold(slot, {})
            table.planned[slot] = columns.EMPTIED
        for slot, names in dropped:
            if names:
                self.floor.drop(names, table.next_x[slot], table.next_y[slot])
        look_around(table)

    def _listed(self) -> list[int]:
        slots: list[int] = self._table.array("with_chores")[: self._table.chore_takers].tolist()
        return slots

    def _hold(self, slot: int, pieces: Pieces) -> None:
        self._packs.store(slot, self._packs.changed(self._packs.of(slot), pieces))

    def _slot(self, fighter: Character) -> int:
        if (slot := slot_in(self._table, fighter)) == NOBODY:
            raise InputError(f"{fighter!r} has left the world")
        return slot

    def _refuse_rules(self) -> None:
        if self._table.deciding:
            raise RuleError("give and place are for use between ticks; in a rule, use me.pick_up() or me.drop(item)")

    def _pick_up(self, slot: int) -> Outcome | None:
        pile = self._table.reaching[slot]
        name = self.floor.item_at(pile)
        if outcome := None if name is None else self._packs.picked_up(self._packs.of(slot), name):
            self.floor.take(pile)
        return outcome

    def _craft(self, slot: int) -> Outcome:
        self._table.progress[slot] = 0
        return self._packs.crafted(self._packs.of(slot))

    def _equip(self, slot: int) -> Outcome:
        pack = self._packs.of(slot)
        return self._packs.changed(pack, pack.pieces, pack.intent.gear), ()

    def _trade(self, slot: int) -> None:
        table, packs, other = self._table, self._packs, self._table.partner[slot]
        if other == NOBODY or table.health[other] == 0:
            return
        pair = packs.of(slot), packs.of(other)
        intents = [pack.intent for pack in pair]
        offers = [
            sorted(name for name, bits in giver.stance.items() if bits & columns.SPARE and name in taker.plan.wanted)
            for giver, taker in (intents, intents[::-1])
        ]
        table.partner[slot] = NOBODY
        for mine, theirs in itertools.product(*offers):
            after = [self._swapped(pair[0], mine, theirs), self._swapped(pair[1], theirs, mine)]
            if after[0] is not None and after[1] is not None:
                packs.store(slot, after[0])
                packs.store(other, after[1])
                table.partner[other] = NOBODY
                return
        table.trade_at[slot] = table.tick + _SULK

    def _swapped(self, pack: Pack, given: str, taken: str) -> Pack | None:
        """The pack after a swap, if that brings its target nearer."""
        inventory, before = self._packs.inventory(pack), pack.intent.plan
        inventory.remove(given)
        if not inventory.fits(taken):
            return None
        inventory.add(taken)
        after = self._packs.mind.plan(inventory, pack.targets)
        nearer = after.target == before.target and not after.unreachable and after.actions < before.actions
        return self._packs.changed(pack, inventory) if nearer or taken == before.target else None

    def _obey_orders(self) -> list[tuple[int, Sequence[str]]]:
        table, dropped = self._table, list[tuple[int, Sequence[str]]]()
        what = table.array("order_what")[: table.orders]
        ours = ((what == columns.AIM) | (what == columns.DROP)).nonzero()[0].tolist()
        for order in sorted(ours, key=lambda order: table.order_source[order]):
            slot, name = table.order_source[order], table.text(table.order_key[order])
            is_aim, number = what[order] == columns.AIM, self._packs.numbers[name]
            if table.health[slot] == 0 or (is_aim and table.chosen_target[slot] == number):
                continue
            inventory = self._packs.inventory(self._packs.of(slot))
            if is_aim:
                table.chosen_target[slot] = number
            elif name in inventory:
                inventory.remove(name)
                dropped.append((slot, [name]))
            self._hold(slot, inventory)
        return dropped
