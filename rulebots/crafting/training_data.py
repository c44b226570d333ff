"""Situations for the advisor to learn from, each with the exact check's and the planner's answers."""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np

from rulebots.crafting.book import Recipe, RecipeBook
from rulebots.crafting.inventory import Inventory
from rulebots.crafting.payment import check
from rulebots.crafting.planner import Planner
from rulebots.engine.columns import Array

_EVERY_COUNT_TO = 8
_MOST_KINDS = 24  # of item, in one made-up inventory


class Example(NamedTuple):
    levels: Array
    """For each of the maker's levels, whether it is reached."""
    target: int
    can: Array
    should: Array


def _can_pay(inventory: Inventory, recipe: Recipe) -> bool:
    """The exact check's answer. Adding up gives it far sooner, unless needs compete for an item."""
    held: list[str] = []
    for need in recipe.demands:
        payers = inventory.book.payers(need)
        held += (names := [name for name in payers if name in inventory])
        if sum(inventory[name] * payers[name] for name in names) < need.n:
            return False
    return len(held) == len(set(held)) or bool(check(inventory, recipe))


class ExampleMaker:
    def __init__(self, book: RecipeBook, seed: int) -> None:
        self._book, self._planner, self._rng = book, Planner(book), random.Random(seed)
        self._numbers = {name: number for number, name in enumerate(book.items)}
        self._recipes = {recipe: number for number, recipe in enumerate(book.recipes)}
        self._targets = [None, *(name for name in book.items if book.makers[name] or name in book.sources)]
        self._crafted = [name for name in book.items if book.makers[name]]
        self._parts = {target: self._pieces_for(target) for target in self._targets}
        self._counts = self._counts_that_matter()
        self.levels = np.array([(self._numbers[name], n) for name, counts in self._counts.items() for n in counts])
        """Pairs of an item and a count. Each has an embedding, which is added while that many are held."""
        self._users: dict[str, set[int]] = {name: set() for name in book.items}
        for recipe, number in self._recipes.items():
            for name in book.payers(recipe.needs[0]):
                self._users[name].add(number)

    def example(self) -> Example:
        book, planner, rng, numbers = self._book, self._planner, self._rng, self._numbers
        target = rng.choice(self._crafted if rng.random() < 0.85 else self._targets)
        inventory = Inventory(book, self._holdings(target))
        held, can = np.zeros(len(numbers), int), np.zeros(len(book.recipes), bool)
        held[[numbers[name] for name in inventory]] = list(inventory.values())
        for number in set().union(*(self._users[name] for name in inventory)):
            can[number] = _can_pay(inventory, book.recipes[number])
        plan = planner.plan(inventory, target)
        craft, take, spare = np.zeros_like(can), np.zeros(len(numbers), bool), held > 0
        craft[[self._recipes[step.recipe] for step in planner.ready(inventory, plan)]] = True
        take[[numbers[name] for name in plan.wanted | planner.worth_stocking(plan.target)]] = True
        if target is None:
            take |= [item.value > 0 for item in book.items.values()]
        spare[[numbers[name] for name in plan.uses]] = False
        row = len(numbers) if target is None else numbers[target]
        return Example(held[self.levels[:, 0]] >= self.levels[:, 1], row, can, np.concatenate([craft, take, spare]))

    def _pieces_for(self, target: str | None) -> Counter[str]:
        """All that is gathered or made on the way."""
        plan = self._planner.plan({}, target)
        return Counter(plan.gather) + Counter(step.recipe.makes for step in plan.steps)

    def _counts_that_matter(self) -> dict[str, list[int]]:
        book = self._book
        marks = {name: {1} for name in book.items}
        for need in {need for recipe in book.recipes for need in recipe.needs}:
            for name, worth in book.payers(need).items():
                marks[name].add(-(-need.n // worth))
        for parts in self._parts.values():
            for name, count in parts.items():
                marks[name].add(min(count, _EVERY_COUNT_TO))
        return {name: sorted({*ns, *range(1, min(max(ns) + 1, _EVERY_COUNT_TO) + 1)}) for name, ns in marks.items()}

    def _holdings(self, target: str | None) -> dict[str, int]:
        """Part of the way to some target, with clutter. A net that only ever starts empty fails on anything else."""
        rng, held = self._rng, {}
        if rng.random() < 0.3:  # where play spends most turns: a pile of what is common, and a wait for the rest
            parts = self._parts[target]
            lacking = rng.sample(list(parts), min(rng.randint(1, 2), len(parts)))
            kept = [
                name for name in parts if name not in lacking and (name in self._book.sources or rng.random() < 0.4)
            ]
            return {name: self._count(name, 1.0) for name in kept}
        if rng.random() < 0.75:
            share = rng.random()
            for name in self._parts[target if rng.random() < 0.8 else rng.choice(self._targets)]:
                held[name] = rng.random() < share
        clutter = round(rng.random() ** 2 * min(len(self._counts), _MOST_KINDS))
        held |= dict.fromkeys(rng.sample(list(self._counts), clutter), True)
        wealth = rng.choice((0.3, 0.6, 1.0, 1.0))  # or there would nearly always be enough of everything
        return {name: self._count(name, wealth) for name, is_held in held.items() if is_held}

    def _count(self, name: str, wealth: float) -> int:
        counts = self._counts[name]
        level = counts[int(self._rng.random() * wealth * len(counts))]
        return max(level - (self._rng.random() < 0.25), 1)
