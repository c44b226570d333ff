"""Fighters' inventories and gear, between the table's columns and the objects that the planner works with."""

from rulebots.crafting.book import RecipeBook
from rulebots.crafting.columns import PLANNED, WORN, CraftColumns
from rulebots.crafting.intent import Intent, Mind, Targets
from rulebots.crafting.inventory import Inventory
from rulebots.crafting.section import Calling, Settings
from rulebots.engine.fields import NOBODY

_LEAST = {"max_health": 0.01}  # gear may weaken, but never kills


class Packs:
    def __init__(self, table: CraftColumns, book: RecipeBook, settings: Settings) -> None:
        self._table, self._book, self._settings = table, book, settings
        self.mind, self.names = Mind(book, settings), list(book.items)
        self.numbers: dict[str | None, int] = {None: NOBODY, "": NOBODY} | {n: i for i, n in enumerate(self.names)}
        self._stats = sorted({stat for gear in settings.gear.values() for stat in gear.adds})
        for number, name in enumerate(self.names):
            table.item_codes[number] = table.code(name)
            if name not in table.carried:
                table.add_column("carried", name)
                table.add_column("stance", name)
        table.item_count = len(self.names)
        for stat in self._stats:
            table.admit_stat(stat)
            if stat not in table.bonus:
                table.add_column("bonus", stat)

    def calling(self, slot: int) -> Calling:
        return self._settings.kinds.get(self._table.kind_names[self._table.kind[slot]]) or Calling()

    def targets(self, slot: int) -> Targets:
        listed, chosen = self.calling(slot).targets, self._table.chosen_target[slot]
        if chosen != NOBODY:
            return (self.names[chosen], *(listed or ()))
        return None if listed is None else tuple(listed)

    def inventory(self, slot: int) -> Inventory:
        carried = self._table.carried
        return Inventory(self._book, [(n, c) for n in self.names if (c := carried[n][slot])], self._settings.slots)

    def worn(self, slot: int) -> frozenset[str]:
        return frozenset(name for name in self._settings.gear if self._table.stance[name][slot] & WORN)

    def intent(self, slot: int, inventory: Inventory) -> Intent:
        return self.mind.intent(inventory, self.targets(slot), self.worn(slot))

    def store(self, slot: int, inventory: Inventory, put_on: str | None = None) -> None:
        """Give a fighter this inventory, and all that follows from it."""
        table, gear = self._table, self._settings.gear
        worn = {gear[name].on: name for name in (*self.worn(slot), put_on) if name and name in inventory}
        intent = self.mind.intent(inventory, self.targets(slot), frozenset(worn.values()))
        stances = 0
        for name in self.names:
            table.carried[name][slot] = inventory.count(name)
            table.stance[name][slot] = stance = intent.stance.get(name, 0)
            stances |= stance
        job = self.numbers[intent.job and intent.job.item]
        if job != table.next_craft[slot]:
            table.next_craft[slot], table.progress[slot] = job, 0
        table.target[slot], table.next_gear[slot] = self.numbers[intent.plan.target], self.numbers[intent.gear]
        table.stances[slot], table.planned[slot], table.must_look[slot] = stances, PLANNED, 1
        for stat in self._stats:
            self._boost(slot, stat, sum(gear[name].adds.get(stat, 0.0) for _, name in sorted(worn.items())))

    def _boost(self, slot: int, stat: str, bonus: float) -> None:
        table = self._table
        if bonus != table.bonus[stat][slot]:
            bare = table.stats[stat][slot] - table.bonus[stat][slot]
            if stat in table.declared_stats:
                bonus = max(bonus, _LEAST.get(stat, 0.0) - bare)
            table.stats[stat][slot], table.bonus[stat][slot] = bare + bonus, bonus
            table.health[slot] = min(table.health[slot], table.max_health[slot])
