"""What a fighter means to do with what it holds. It follows from the inventory alone, so alike fighters share it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulebots.crafting.book import RecipeBook
from rulebots.crafting.columns import NEEDED, SPARE, WANTED, WORN
from rulebots.crafting.inventory import Inventory, Pieces
from rulebots.crafting.plan import Plan
from rulebots.crafting.planner import Action, Planner, fetch, work
from rulebots.crafting.section import Settings

Targets = tuple[str, ...] | None
"""In order. None means whatever adds most value."""


@dataclass(frozen=True)
class Intent:
    plan: Plan
    job: Action | None
    """A craft, or the drop that makes room for one."""
    gear: str | None
    """What to put on."""
    stance: Mapping[str, int]


class Mind:
    def __init__(self, book: RecipeBook, settings: Settings) -> None:
        self._book, self._settings = book, settings
        scattered = [name for entry in settings.scatter for name in ([entry.item] if entry.item else book.sources)]
        carried = [name for kind in settings.kinds.values() for name in kind.carries]
        # What is not scattered may yet be looted or traded for, but is not to be counted on.
        self._planners = [Planner(book, scattered), Planner(book, [*scattered, *book.sources, *carried])]

    def plan(self, inventory: Pieces, targets: Targets) -> Plan:
        """For the first target that is not held and can be had. Those that are held are never spent."""
        keep = [name for name in targets or () if name in inventory]
        plan = Plan("")
        for target in [None] if targets is None else [name for name in targets if name not in inventory]:
            for planner in self._planners:
                if not (plan := planner.plan(inventory, target, keep)).unreachable:
                    return plan
        return plan

    def intent(self, pieces: Pieces, targets: Targets, worn: frozenset[str]) -> Intent:
        inventory = Inventory(self._book, sorted(pieces.items()), self._settings.slots)
        plan, gear = self.plan(inventory, targets), self._settings.gear
        stance = {name: NEEDED | WANTED * bool(fetch(plan, inventory, name)) for name in plan.wanted}
        best = {gear[name].on: name for name in sorted(gear.keys() & inventory.keys(), key=self._merit)}
        for name, piece in gear.items():
            is_better = piece.on not in best or self._merit(name)[:2] > self._merit(best[piece.on])[:2]
            if is_better and inventory.fits(name):
                stance[name] = stance.get(name, 0) | WANTED
        for name, count in inventory.items():
            kept = plan.uses.get(name, 0) + (name in best.values() or name in (targets or ()))
            stance[name] = stance.get(name, 0) | SPARE * (count > kept) | WORN * (name in worn)
        better = min((name for name in best.values() if name not in worn), default=None)
        return Intent(plan, work(plan, inventory, plan.ready), better, stance)

    def _merit(self, name: str) -> tuple[float, float, str]:
        return self._book.items[name].value, sum(map(abs, self._settings.gear[name].adds.values())), name
