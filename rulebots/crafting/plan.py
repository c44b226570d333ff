"""From what is held to one more of a target: what to gather, and what to craft in which order."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from rulebots.crafting.book import Need, Recipe, RecipeBook
from rulebots.crafting.inventory import Inventory, Pieces
from rulebots.crafting.payment import check

MAX_WORK = 10_000
"""Pieces that one search may try to gather or make."""
MAX_DEPTH = 100
_NARROW_FIRST = ("tool", "item", "tag", "material")


@dataclass(frozen=True)
class Step:
    recipe: Recipe
    spend: Pieces
    tool: str | None
    ready: bool
    """Whether all of it is held already."""


@dataclass(frozen=True)
class Plan:
    target: str
    steps: tuple[Step, ...] = ()
    gather: Pieces = field(default_factory=dict)
    """In the order in which they are needed."""
    wanted: frozenset[str] = frozenset()
    """Every item that could stand in for something that is still to be gathered or made."""
    uses: Pieces = field(default_factory=dict)
    """The held pieces that it counts on, in the order in which they are needed."""
    unreachable: str | None = None
    """Why there is no plan."""

    @property
    def ready(self) -> list[Step]:
        return [step for step in self.steps if step.ready]

    @property
    def actions(self) -> int:
        return len(self.steps) + sum(self.gather.values())


class Costs:
    """Roughly how many actions each item takes from nothing. Infinity means that it cannot be had."""

    def __init__(self, book: RecipeBook, found: Iterable[str]) -> None:
        self.book, self.of = book, dict.fromkeys(book.items, math.inf) | dict.fromkeys(found, 1.0)
        improved = True
        while improved:  # a recipe costs more than any of its parts, so going round a cycle never helps
            improved = False
            for recipe in book.recipes:
                cost = 1 + sum(self.of_need(need, need.n) for need in recipe.demands)
                if cost < self.of[recipe.makes]:
                    self.of[recipe.makes], improved = cost, True

    def ranked(self, need: Need, n: int) -> list[str]:
        """The items that could pay so much of a need, cheapest first."""
        payers = self.book.payers(need)
        return sorted(payers, key=lambda name: self.of[name] * -(-n // payers[name]))

    def of_need(self, need: Need, n: int) -> float:
        return min(self.of[name] * -(-n // worth) for name, worth in self.book.payers(need).items()) if n > 0 else 0.0


class Router:
    """Makes plans for one book and one list of what can be found."""

    def __init__(self, book: RecipeBook, sources: Iterable[str]) -> None:
        self.book, self.sources = book, frozenset(sources)
        self.costs = Costs(book, self.sources)
        self.relics = frozenset(name for name, cost in self.costs.of.items() if cost == math.inf)
        """Items that can be neither found nor made from what is found."""
        self._costs_with = functools.lru_cache(64)(lambda relics: Costs(book, self.sources | relics))

    def plan(self, held: Pieces, target: str, keep: Iterable[str] = ()) -> Plan:
        """A piece of each item in `keep`, like those of the target, may be a tool but is never spent."""
        relics = self.relics.intersection(held) - {self.book.item(target).name}
        costs = self._costs_with(relics) if relics else self.costs
        if costs.of[target] == math.inf:
            return Plan(target, unreachable=self._dead_end(target, costs))
        search = _Search(self, costs, held, [name for name in (target, *keep) if name in held], target)
        try:
            if search.acquire(target, ()):
                return search.result(target)
        except _TooLong:
            return Plan(target, unreachable=f"no plan was found within {MAX_WORK:,} pieces and {MAX_DEPTH} levels")
        return Plan(target, unreachable=f"it takes more {' or '.join(sorted(relics))} than is held, and none is found")

    def _dead_end(self, name: str, costs: Costs) -> str:
        chain: list[str] = []
        while name not in chain and self.book.makers[name]:
            chain.append(name)
            need = next(n for n in self.book.makers[name][0].demands if costs.of_need(n, 1) == math.inf)
            name = next(iter(self.book.payers(need)))
        cause = "closes a circle with no way in" if name in chain else "is neither found nor made"
        return f"{' needs '.join([*chain, name])}{', which' if chain else ''} {cause}"


class _TooLong(Exception):
    pass


class _Search:
    """Depth first, likeliest way first, undoing any that comes to nothing."""

    def __init__(self, router: Router, costs: Costs, held: Pieces, kept: list[str], target: str) -> None:
        self.router, self.book, self.costs, self.work = router, router.book, costs, 0
        self.free = defaultdict(int, held)
        for name in set(kept):
            self.free[name] = 0 if name == target else self.free[name] - 1
        self.kept = kept
        self.tools: list[tuple[str, bool]] = []
        """Those set aside so far, and whether each is held already."""
        self.busy: list[str] = []
        """The tools of the recipes that are being worked out."""
        self.promised: list[tuple[str, bool]] = []
        """Their ingredients so far, which can serve as tools until they are spent."""
        self.steps: list[Step] = []
        self.gather: list[str] = []
        self.uses: list[str] = []
        self.unmet: list[Need] = []

    def result(self, target: str) -> Plan:
        wanted = frozenset([target, *(name for need in set(self.unmet) for name in self.book.payers(need))])
        return Plan(target, tuple(self.steps), Counter(self.gather), wanted, Counter(self.uses))

    def acquire(self, name: str, path: tuple[str, ...]) -> bool:
        self.work += 1
        if self.work > MAX_WORK or len(path) > MAX_DEPTH:
            raise _TooLong
        recipes = [] if name in path else self.book.makers[name]
        if name in self.router.sources:  # one action, so only a craft that is ready is as good
            recipes = [] if path else [recipe for recipe in recipes if self._estimate(recipe) == 0]
        for recipe in sorted(recipes, key=self._estimate) if len(recipes) > 1 else recipes:
            lists: tuple[list[Any], ...] = (self.steps, self.gather, self.uses, self.unmet, self.busy, self.promised)
            lengths, tools = [len(entries) for entries in lists], self.tools[:]
            if self._make(recipe, (*path, name)):
                return True
            for piece in self.uses[lengths[2] :]:
                self.free[piece] += 1
            for entries, length in zip(lists, lengths, strict=True):
                del entries[length:]
            self.tools = tools
        if name in self.router.sources:
            self.gather.append(name)
        return name in self.router.sources

    def _held_towards(self, need: Need) -> int:
        return sum(self.free[name] * worth for name, worth in self.book.payers(need).items())

    def _estimate(self, recipe: Recipe) -> float:
        unmet = [need for need in recipe.demands if need.by != "tool" or not self._tool_at_hand(need)]
        return sum(self.costs.of_need(need, need.n - self._held_towards(need)) for need in unmet)

    def _tool_at_hand(self, need: Need) -> tuple[str, bool] | None:
        payers, kept = self.book.payers(need), [(name, True) for name in self.kept]
        return next((tool for tool in [*kept, *self.tools, *self.promised] if tool[0] in payers), None)

    def _make(self, recipe: Recipe, path: tuple[str, ...]) -> bool:
        before, spend = (len(self.steps), len(self.gather)), Counter[str]()
        exact = self._exact_payment(recipe)
        for name in Counter(exact).elements():
            spend[self._take(name)] += 1
        tool = self._tool(recipe.demands[0], path) if recipe.tool else ("", True)
        if tool is None:
            return False
        self.busy.append(tool[0])
        ready, outer = tool[1], len(self.promised)
        for need in () if exact else sorted(recipe.needs, key=lambda need: _NARROW_FIRST.index(need.by)):
            owed = need.n
            while owed > 0:
                if (piece := self._piece(need, owed, path)) is None:
                    return False
                spend[piece[0]] += 1
                self.promised.append(piece)
                owed, ready = owed - self.book.payers(need)[piece[0]], ready and piece[1]
        self.busy.pop()
        del self.promised[outer:]
        self.steps.append(Step(recipe, spend, tool[0] or None, ready and before == (len(self.steps), len(self.gather))))
        return True

    def _exact_payment(self, recipe: Recipe) -> Pieces:
        """Where held pieces could go several ways, choosing them one by one might miss a way to pay."""
        if any(self._held_towards(need) < need.n for need in recipe.needs):
            return {}
        names = [name for need in recipe.demands for name in self.book.payers(need) if self.free[name]]
        if len(names) == len(set(names)) <= len(recipe.needs):
            return {}
        free = {name: self.free[name] for name in names}
        lacks_tool = recipe.tool and not self._tool_at_hand(recipe.demands[0])
        if lacks_tool and (verdict := check(Inventory(self.book, free), recipe)):
            return verdict.spend
        return check(Inventory(self.book, free), Recipe(recipe.makes, recipe.needs)).spend

    def _take(self, name: str) -> str:
        self.free[name] -= 1
        self.uses.append(name)
        return name

    def _tool(self, need: Need, path: tuple[str, ...]) -> tuple[str, bool] | None:
        if not (tool := self._tool_at_hand(need)) and (tool := self._piece(need, 1, path)):
            self.tools.append(tool)
        return tool

    def _piece(self, need: Need, owed: int, path: tuple[str, ...]) -> tuple[str, bool] | None:
        """One piece towards a need, and whether it can be used now."""
        payers, cost = self.book.payers(need), self.costs.of
        if held := [name for name in payers if self.free[name]]:
            return self._take(min(held, key=lambda name: (name in self.router.relics, cost[name]))), True
        for tool in self.tools:  # one that has done its work may be spent, but only after that work
            if tool[0] in payers and tool[0] not in self.busy:
                self.tools.remove(tool)
                return tool[0], False
        self.unmet.append(need)
        for name in self.costs.ranked(need, owed):
            if cost[name] < math.inf and self.acquire(name, path):
                return name, False
        return None
