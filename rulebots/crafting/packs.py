"""Fighters' inventories and gear, between the table's columns and the objects that the planner works with."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass

from rulebots.crafting.book import RecipeBook
from rulebots.crafting.columns import NEW, PLANNED, WORN, CraftColumns
from rulebots.crafting.intent import Intent, Mind, Targets
from rulebots.crafting.inventory import Inventory, Pieces, discard
from rulebots.crafting.payment import craft
from rulebots.crafting.planner import fetch
from rulebots.crafting.section import Settings
from rulebots.engine.fields import NOBODY

_LEAST = {"max_health": 0.01}  # gear may weaken, but never kills
_REMEMBERED = 20_000


@dataclass(frozen=True, eq=False)
class Pack:
    """What a fighter holds, wears and aims for, and all that follows. Alike fighters share one."""

    pieces: Pieces
    worn: frozenset[str]
    targets: Targets
    intent: Intent
    bonus: Mapping[str, float]


Outcome = tuple[Pack, tuple[str, ...]]
"""The pack after a job, and the pieces dropped for it."""


class Packs:
    def __init__(self, table: CraftColumns, book: RecipeBook, settings: Settings) -> None:
        self._table, self._book, self._settings = table, book, settings
        self.mind, self.names = Mind(book, settings), list(book.items)
        self.numbers: dict[str | None, int] = {None: NOBODY, "": NOBODY} | {n: i for i, n in enumerate(self.names)}
        self._stats = sorted({stat for gear in settings.gear.values() for stat in gear.adds})
        self._targets = {
            kind: None if each.targets is None else tuple(each.targets) for kind, each in settings.kinds.items()
        }
        remembered = functools.lru_cache(_REMEMBERED)
        self._pack, self.picked_up, self.crafted = (
            remembered(self._new_pack),
            remembered(self._picked_up),
            remembered(self._crafted),
        )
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

    def targets(self, slot: int) -> Targets:
        table = self._table
        listed, chosen = self._targets.get(table.kind_names[table.kind[slot]]), table.chosen_target[slot]
        return listed if chosen == NOBODY else (self.names[chosen], *(listed or ()))

    def of(self, slot: int) -> Pack:
        table, carried, gear = self._table, self._table.carried, self._settings.gear
        if table.planned[slot] == NEW:
            calling = self._settings.kinds.get(table.kind_names[table.kind[slot]])
            pieces = frozenset(calling.carries.items() if calling else ())
        else:
            pieces = frozenset([(name, count) for name in self.names if (count := carried[name][slot])])
        worn = frozenset([name for name, _ in pieces if name in gear and table.stance[name][slot] & WORN])
        return self._pack(pieces, worn, self.targets(slot))

    def inventory(self, pack: Pack) -> Inventory:
        """A copy, to change."""
        return Inventory(self._book, pack.pieces, self._settings.slots)

    def changed(self, pack: Pack, pieces: Pieces, put_on: str | None = None) -> Pack:
        gear = self._settings.gear
        worn = {gear[name].on: name for name in (*pack.worn, put_on) if name and name in pieces}
        return self._pack(frozenset(pieces.items()), frozenset(worn.values()), pack.targets)

    def store(self, slot: int, pack: Pack) -> None:
        table, intent, stances = self._table, pack.intent, 0
        carried, stance = table.carried, table.stance
        for name in self.names:
            stance[name][slot] = carried[name][slot] = 0
        for name, count in pack.pieces.items():
            carried[name][slot] = count
        for name, bits in intent.stance.items():
            stance[name][slot], stances = bits, stances | bits
        job = self.numbers[intent.job and intent.job.item]
        if job != table.next_craft[slot]:
            table.next_craft[slot], table.progress[slot] = job, 0
        table.target[slot], table.next_gear[slot] = self.numbers[intent.plan.target], self.numbers[intent.gear]
        table.stances[slot], table.planned[slot], table.must_look[slot] = stances, PLANNED, 1
        for stat, bonus in pack.bonus.items():
            if bonus != table.bonus[stat][slot]:
                self._boost(slot, stat, bonus)

    def _new_pack(self, held: frozenset[tuple[str, int]], worn: frozenset[str], targets: Targets) -> Pack:
        gear, pieces = self._settings.gear, dict(sorted(held, key=lambda piece: self.numbers[piece[0]]))
        on = [gear[name] for name in sorted(worn, key=lambda name: gear[name].on)]
        bonus = {stat: sum(piece.adds.get(stat, 0.0) for piece in on) for stat in self._stats}
        return Pack(pieces, worn, targets, self.mind.intent(pieces, targets, worn), bonus)

    def _picked_up(self, pack: Pack, name: str) -> Outcome | None:
        """None if it has no room for the piece, and will make none."""
        inventory, dropped = self.inventory(pack), []
        if not inventory.fits(name):
            if not (action := fetch(pack.intent.plan, inventory, name)):
                return None
            dropped = discard(inventory, action.item)
        inventory.add(name)
        return self.changed(pack, inventory), tuple(dropped)

    def _crafted(self, pack: Pack) -> Outcome:
        inventory, dropped = self.inventory(pack), []
        if (job := pack.intent.job) and job.recipe:
            craft(inventory, job.recipe, job.using)
        elif job:
            dropped = discard(inventory, job.item)
        return self.changed(pack, inventory), tuple(dropped)

    def _boost(self, slot: int, stat: str, bonus: float) -> None:
        table = self._table
        bare = table.stats[stat][slot] - table.bonus[stat][slot]
        if stat in table.declared_stats:
            bonus = max(bonus, _LEAST.get(stat, 0.0) - bare)
        table.stats[stat][slot], table.bonus[stat][slot] = bare + bonus, bonus
        table.health[slot] = min(table.health[slot], table.max_health[slot])
