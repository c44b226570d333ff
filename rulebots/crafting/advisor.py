"""What to do this turn, by asking a network. It can be wrong, so its crafts go through the exact check."""

import numpy as np

from rulebots.crafting.book import Recipe
from rulebots.crafting.inventory import Inventory
from rulebots.crafting.network import Network, heads
from rulebots.crafting.payment import Check
from rulebots.crafting.planner import PASS, Action
from rulebots.engine.columns import Array


class Advisor:
    """One for each NPC, since it follows an inventory as it changes. They can all share a network."""

    def __init__(self, network: Network) -> None:
        self._book, self._weights = network.book, network.weights
        self._numbers = {name: number for number, name in enumerate(self._book.items)}
        self._starts = self._weights["levels"][:, 0].searchsorted(np.arange(len(self._numbers) + 1))
        self._held: dict[str, int] = {}
        self.embedding: Array = np.zeros(self._weights["items"].shape[1])
        """Of the inventory that it last saw."""
        self._blocked: dict[int, list[int]] = {}
        """For each refused recipe, the rows of `deficits` that it lacked. With none, it lacked room."""
        self._answer: tuple[str | None, Array, Array] | None = None

    def decide(self, inventory: Inventory, target: str | None = None, floor: str | None = None) -> Action:
        """One action, given the item that lies on the floor this turn."""
        self._follow(inventory)
        recipes, items = len(self._book.recipes), len(self._numbers)
        if self._answer is None or self._answer[0] != target:
            row = items if target is None else self._number(target)
            self._answer = (target, *heads(self._weights, self.embedding.astype(np.float32), row))
        _, can, should = self._answer
        spare = should[recipes + items :]
        wanted = floor is not None and should[recipes + self._number(floor)] > 0
        if floor is not None and wanted and inventory.fits(floor):
            return Action("pick up", floor)
        urge = np.where(can > 0, should[:recipes], 0)
        crowded = any(urge[number] > 0 and not lacks for number, lacks in self._blocked.items())
        urge[list(self._blocked)] = 0
        if urge[best := int(urge.argmax())] > 0:
            return Action("craft", self._book.recipes[best].makes, self._book.recipes[best])
        if (wanted or crowded) and (junk := [name for name in inventory if spare[self._numbers[name]] > 0]):
            return Action("drop", min(junk, key=lambda name: self._book.items[name].value))
        return PASS

    def refused(self, recipe: Recipe, verdict: Check) -> None:
        """Block a recipe until something arrives that is like what it lacked, or leaves if that was room."""
        number = self._book.recipes.index(recipe)
        first = sum(len(earlier.demands) for earlier in self._book.recipes[:number])
        # Needs may compete for a piece, so more for any of them can free one for another.
        places = [0] if verdict.missing == "tool" else range(len(recipe.demands)) if verdict.short else []
        self._blocked[number] = [first + place for place in places]

    def _number(self, name: str) -> int:
        return self._numbers[self._book.item(name).name]

    def _follow(self, inventory: Inventory) -> None:
        held, weights = dict(inventory.items()), self._weights
        if held == self._held:
            return
        for name in {name for name, _ in held.items() ^ self._held.items()}:
            number, before, now = self._number(name), self._held.get(name, 0), held.get(name, 0)
            start, end = self._starts[number : number + 2]
            low, high = start + weights["levels"][start:end, 1].searchsorted(sorted((before, now)), "right")
            self.embedding += np.sign(now - before) * weights["items"][low:high].sum(axis=0, dtype=float)
            for recipe, lacks in list(self._blocked.items()):
                helps = weights["deficits"][lacks] @ weights["items"][start] > weights["deficit_thresholds"][lacks]
                if helps.any() if now > before else not lacks:
                    del self._blocked[recipe]
        self._held, self._answer = held, None
