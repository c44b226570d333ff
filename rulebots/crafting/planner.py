"""What to do this turn, by following a plan."""

import functools
import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, Protocol

from rulebots.crafting.book import Recipe, RecipeBook
from rulebots.crafting.inventory import Inventory, Pieces
from rulebots.crafting.payment import Check, check
from rulebots.crafting.plan import Plan, Router, Step

_CANDIDATES = 12  # how many valuable items are weighed against each other
_AHEAD = 2  # how many later pieces idle turns are spent on


class Action(NamedTuple):
    verb: Literal["pick up", "craft", "drop", "pass"]
    item: str = ""
    recipe: Recipe | None = None
    using: Pieces | None = None
    """The pieces that a craft may spend, if others are set aside."""


PASS = Action("pass")


class Decider(Protocol):
    """What `Planner` and `Advisor` have in common."""

    def decide(self, inventory: Inventory, target: str | None = None, floor: str | None = None) -> Action: ...

    def refused(self, recipe: Recipe, verdict: Check) -> None: ...


class Planner:
    """It remembers nothing but answers, so one serves everyone and a target may change at any time."""

    def __init__(self, book: RecipeBook, sources: Iterable[str] | None = None) -> None:
        self.book = book
        self.sources = book.sources if sources is None else tuple(book.item(name).name for name in sources)
        self._router = Router(book, self.sources)
        cost = self._router.costs.of
        prized = [item for item in book.items.values() if item.value > 0 and book.makers[item.name]]
        self._prized = [item.name for item in sorted(prized, key=lambda item: -item.value / cost[item.name])]
        self._remembered = functools.lru_cache(20_000)(self._plan)
        self.worth_stocking = functools.cache(self._worth_stocking)

    def plan(self, inventory: Pieces, target: str | None = None, keep: Iterable[str] = ()) -> Plan:
        """How to get one more of the target without spending `keep`. With none, what gains most value an action."""
        return self._remembered(frozenset(inventory.items()), target, frozenset(keep))

    def decide(self, inventory: Inventory, target: str | None = None, floor: str | None = None) -> Action:
        """One action, given the item that lies on the floor this turn."""
        plan = self.plan(inventory, target)
        if floor is not None:
            prized = self.book.item(floor).value > 0 and target is None
            if floor in plan.wanted and (action := fetch(plan, inventory, floor)):
                return action
            stocked = floor in self.worth_stocking(plan.target) and _has_room_to_spare(plan, inventory, floor)
            if stocked or (prized and inventory.fits(floor)):
                return Action("pick up", floor)
        return work(plan, inventory, self.ready(inventory, plan)) or PASS

    def ready(self, inventory: Inventory, plan: Plan) -> list[Step]:
        """The plan's steps that can be taken now. With none, and slots to spare, those of the pieces after it."""
        held, tools = Counter(inventory), {step.tool for step in plan.steps if step.tool}
        for _ in range(_AHEAD if inventory.slots is None and self.worth_stocking(plan.target) else 0):
            if plan.ready or not tools < plan.uses.keys() | (tools & held.keys()):  # tools first, and one set only
                break
            held -= Counter({name: n - (name in tools) for name, n in plan.uses.items()})
            plan = self.plan(held, plan.target, tools)
        return plan.ready

    def refused(self, recipe: Recipe, verdict: Check) -> None:
        """It asks the exact check before it speaks, so there is nothing to learn."""

    def _plan(self, pieces: frozenset[tuple[str, int]], target: str | None, keep: frozenset[str]) -> Plan:
        held, kept = dict(sorted(pieces)), sorted(keep)
        if target is not None:
            return self._router.plan(held, target, kept)
        reachable = [name for name in self._prized if name not in self._router.relics][:_CANDIDATES]
        if self._router.relics.intersection(held):
            reachable += [name for name in self._prized if name in self._router.relics][:_CANDIDATES]
        best = max((self._router.plan(held, name, kept) for name in reachable), key=self._gain, default=None)
        return best if best and self._gain(best) > 0 else Plan("", unreachable="nothing that can be made adds value")

    def _gain(self, plan: Plan) -> float:
        items = self.book.items
        made = sum(items[step.recipe.makes].value for step in plan.steps)
        spent = sum(items[name].value * n for step in plan.steps for name, n in step.spend.items())
        return -math.inf if plan.unreachable else (made - spent) / plan.actions

    def _worth_stocking(self, target: str) -> frozenset[str]:
        """What to pick up for the pieces after this one.

        If waiting for the floor takes longer than the work, a craft can wait for an idle turn, but the floor will
        not. Otherwise turns are what is scarce, and a stockpile only wastes them.
        """
        if not target:
            return frozenset()
        tools = {step.tool: 1 for step in self.plan({}, target).steps if step.tool}
        again = self.plan(tools, target, tools)
        waits = [n * len(self.sources) / self.sources.count(name) for name, n in again.gather.items()]
        return frozenset(again.gather if max(waits, default=0) > again.actions else ())


def fetch(plan: Plan, inventory: Inventory, item: str) -> Action | None:
    """Pick up a wanted item, or drop another for it. In a tight inventory, only what is needed next may crowd it."""
    if _has_room_to_spare(plan, inventory, item):
        return Action("pick up", item)
    step = next((step for step in plan.steps if not step.ready), None)
    if item != plan.target and not (step and item in step.spend.keys() | {step.tool} and item in plan.gather):
        return None
    return Action("pick up", item) if inventory.fits(item) else _make_room(plan, inventory)


def work(plan: Plan, inventory: Inventory, ready: list[Step]) -> Action | None:
    """Craft the first step that is ready, or drop something to make room for it."""
    for step in ready:
        if inventory.fits(step.recipe.makes) or check(inventory, step.recipe, step.spend):
            return Action("craft", step.recipe.makes, step.recipe, step.spend)
    return _make_room(plan, inventory) if ready else None


def _has_room_to_spare(plan: Plan, inventory: Inventory, item: str) -> bool:
    if inventory.slots is None or not inventory.slots_for(item):
        return True
    others = sum(inventory.slots_for(name, n - (name == item)) for name, n in plan.gather.items())
    return inventory.used + others < inventory.slots


def _make_room(plan: Plan, inventory: Inventory) -> Action | None:
    """Give up the cheapest slot that the plan does not use, or failing that one that it needs later."""
    items = inventory.book.items
    spare = [n for n in inventory if n not in plan.uses or (inventory[n] > plan.uses[n] and not items[n].stacks)]
    if spare:
        return Action("drop", min(spare, key=lambda name: (name == plan.target, items[name].value, name)))
    soon = {name for step in plan.steps[:1] for name in (*step.spend, step.tool)}
    later = [name for name in plan.uses if name not in soon]
    return Action("drop", later[-1]) if later else None
