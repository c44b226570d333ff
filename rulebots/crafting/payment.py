"""The exact check: can a recipe be paid for, and with what?

One piece may suit several needs, so taking the first that fits can miss a way to pay. Instead the items are
dealt out one at a time, keeping the cheapest way to reach each remainder of the needs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulebots.core.errors import InputError
from rulebots.crafting.book import Item, Need, Recipe
from rulebots.crafting.inventory import Inventory, Pieces

MAX_TRIES = 500_000
_Owed = tuple[int, ...]
_Price = tuple[float, int, int, int]
"""Value, units, pieces, and tags: of two that are otherwise alike, the one with more uses is kept."""
_Way = tuple[_Price, tuple[tuple[str, int], ...]]


@dataclass(frozen=True)
class Check:
    """True if the recipe can be crafted."""

    spend: Pieces = field(default_factory=dict)
    missing: Literal["tool", "ingredients", "room"] | None = None
    short: tuple[Need, ...] = ()
    """What is still owed after the payment that comes nearest."""

    def __bool__(self) -> bool:
        return self.missing is None


def check(inventory: Inventory, recipe: Recipe, using: Pieces | None = None) -> Check:
    """The cheapest way to pay, or what is missing. With `using`, only those pieces may be spent."""
    if recipe.tool and not any(name in inventory for name in inventory.book.payers(recipe.demands[0])):
        return Check(missing="tool", short=recipe.demands[:1])
    ways = _ways(inventory, recipe, using)
    paid = [way for (owed, room), way in ways.items() if room and not any(owed)]
    if paid:
        return Check(dict(min(paid)[1]))
    tools = len(recipe.demands) - len(recipe.needs)
    nearest = min((owed for owed, _ in ways if not any(owed[:tools])), key=lambda owed: (sum(owed), owed))
    short = tuple(need._replace(n=n) for need, n in zip(recipe.demands, nearest, strict=True) if n)
    return Check(missing="ingredients" if short else "room", short=short)


def craft(inventory: Inventory, recipe: Recipe, using: Pieces | None = None) -> Check:
    """Pay and receive, or else change nothing."""
    if verdict := check(inventory, recipe, using):
        for name, count in verdict.spend.items():
            inventory.remove(name, count)
        inventory.add(recipe.makes)
    return verdict


def _ways(inventory: Inventory, recipe: Recipe, using: Pieces | None) -> dict[tuple[_Owed, bool], _Way]:
    """By what is still owed and whether the result would have room, the cheapest payment."""
    book, demands = inventory.book, recipe.demands
    ways: dict[tuple[_Owed, bool], _Way] = {
        (tuple(need.n for need in demands), inventory.fits(recipe.makes)): ((0.0, 0, 0, 0), ())
    }
    tries, tools = 0, len(demands) - len(recipe.needs)
    for places, items in _groups(inventory, demands):
        for item in items:
            held = inventory[item.name]
            allowed = held if using is None else min(held, using.get(item.name, 0))
            worths = [book.payers(need).get(item.name, 0) for need in demands]
            for (owed, room), ((value, units, pieces, tags), spend) in list(ways.items()):
                for left, n in _shares(owed, worths, tools, held, allowed):
                    if (tries := tries + 1) > MAX_TRIES:
                        raise InputError(f"{recipe.makes} has over {MAX_TRIES:,} ways to be paid. Use smaller amounts")
                    price = (value + n * item.value, units + n * item.units, pieces + n, tags + n * len(item.tags))
                    way = (price, (*spend, (item.name, n)) if n else spend)
                    key = (left, room or n == held or (n > 0 and not item.stacks))
                    if key not in ways or way < ways[key]:
                        ways[key] = way
        # No later item can help with these needs, so only the ways that came nearest are worth going on with.
        debts = {key: (sum(key[0][:tools]), sum(key[0][place] for place in places)) for key in ways}
        least = min(debts.values())
        ways = {key: way for key, way in ways.items() if debts[key] == least}
    return ways


def _groups(inventory: Inventory, demands: tuple[Need, ...]) -> Iterator[tuple[set[int], list[Item]]]:
    """The demands that compete for the same held items, with those items."""
    book, groups = inventory.book, list[tuple[set[int], set[str]]]()
    for place, need in enumerate(demands):
        places, names = {place}, {name for name in book.payers(need) if name in inventory}
        for rival in [group for group in groups if group[1] & names]:
            groups.remove(rival)
            places, names = places | rival[0], names | rival[1]
        groups.append((places, names))
    for places, names in groups:
        # Large pieces go first, so the piece that completes a material never makes an earlier one needless.
        yield places, sorted((book.items[name] for name in names), key=lambda item: (-item.units, item.name))


def _shares(owed: _Owed, worths: list[int], tools: int, held: int, allowed: int) -> Iterator[tuple[_Owed, int]]:
    """Each way to deal one item's pieces among the demands: what is then owed, and how many are spent."""
    if tools and owed[0] and worths[0]:
        yield from _deal((0, *owed[1:]), worths, 1, min(allowed, held - 1), 0)
    yield from _deal(owed, worths, tools, allowed, 0)


def _deal(owed: _Owed, worths: list[int], first: int, pieces: int, spent: int) -> Iterator[tuple[_Owed, int]]:
    yield owed, spent
    for place in range(first, len(owed)):
        if worth := worths[place]:
            for n in range(1, min(pieces, -(-owed[place] // worth)) + 1):
                left = (*owed[:place], max(owed[place] - n * worth, 0), *owed[place + 1 :])
                yield from _deal(left, worths, place + 1, pieces - n, spent + n)
