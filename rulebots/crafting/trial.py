"""One NPC, a floor that offers something at random each turn, and a count of what gets made."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean

from rulebots.crafting.book import RecipeBook
from rulebots.crafting.inventory import Inventory, discard
from rulebots.crafting.payment import craft
from rulebots.crafting.planner import PASS, Action, Decider


@dataclass(frozen=True)
class Outcome:
    made: float
    """The mean number of the target that was made or found. With no target, the mean value held at the end."""
    crafts: int
    refused: int
    """Crafts that were proposed, and that the exact check turned down."""


def take_turn(
    decider: Decider, inventory: Inventory, target: str | None = None, floor: str | None = None
) -> tuple[Action, int]:
    """Carry out one action. A craft that the check refuses is not tried: the decider hears why and thinks again.

    Returns the action, and how many were refused first.
    """
    for refusals in range(len(inventory.book.recipes) + 1):
        action = decider.decide(inventory, target, floor)
        if action.verb == "pick up":
            inventory.add(action.item)
        elif action.verb == "drop":
            discard(inventory, action.item)
        elif action.recipe and not (verdict := craft(inventory, action.recipe, action.using)):
            decider.refused(action.recipe, verdict)
            continue
        return action, refusals
    return PASS, refusals + 1


def experiment(
    book: RecipeBook,
    new_decider: Callable[[], Decider],
    target: str | None,
    seeds: Iterable[int] = range(1000),
    turns: int = 100,
    slots: int | None = None,
) -> Outcome:
    scores, crafts, refused = [], 0, 0
    for seed in seeds:
        rng, inventory, decider = random.Random(seed), Inventory(book, slots=slots), new_decider()
        made = 0
        for _ in range(turns):
            floor = book.sources[rng.randrange(len(book.sources))] if book.sources else None
            action, refusals = take_turn(decider, inventory, target, floor)
            crafts, refused = crafts + (action.verb == "craft"), refused + refusals
            made += action.item == target and action.verb != "drop"
        value = sum(book.items[name].value * count for name, count in inventory.items())
        scores.append(value if target is None else made)
    return Outcome(fmean(scores), crafts, refused)
