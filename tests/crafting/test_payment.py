import itertools
import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots.core.errors import InputError
from rulebots.crafting import Inventory, check, craft
from rulebots.crafting.book import Item, Need, Recipe, RecipeBook
from tests.crafting.books import STONE_AGE, recipe

CASES = json.loads(Path(__file__).with_name("cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_cases_that_first_fit_gets_wrong(case):
    for order in itertools.permutations(case["inventory"]):
        inventory = Inventory(STONE_AGE, order, case["slots"])
        before = Counter(inventory)
        verdict = craft(inventory, recipe(case["recipe"]))
        assert (bool(verdict), verdict.spend or None) == (case["feasible"], case["spend"])
        assert Counter(inventory) == (
            before - Counter(case["spend"]) + Counter([case["recipe"]]) if verdict else before
        )


def test_it_says_what_is_missing():
    def lack(pieces, slots=None):
        verdict = check(Inventory(STONE_AGE, pieces, slots), recipe("leather shield"))
        return verdict.missing, list(map(str, verdict.short))

    assert lack({"wooden stick": 4}) == ("tool", ["any awl as a tool"])
    assert lack({"bone awl": 1, "wooden stick": 3, "leather ribbon": 1}) == (
        "ingredients",
        ["1 of any handle", "3 leather (raw)"],
    )
    assert check(Inventory(STONE_AGE, {"stone": 1, "piece of metal": 2}, 2), recipe("metal knife")).missing == "room"


@pytest.mark.parametrize(
    ("pieces", "message"),
    [({"stne": 1}, 'Did you mean "stone"'), ({"stone": 0}, "from 1"), ({"wooden stick": 3}, "no room")],
)
def test_a_bad_inventory_is_refused(pieces, message):
    with pytest.raises(InputError, match=message):
        Inventory(STONE_AGE, pieces, slots=2)


def payments_by_brute_force(inventory, recipe):
    """Give each piece each role in turn. Keep those that pay, with no needless piece, and leave room."""
    items = inventory.book.items
    pieces = list(Counter(inventory).elements())
    for roles in itertools.product(range(-1, len(recipe.needs)), repeat=len(pieces)):
        worths = [
            [need.worth(items[name]) for name, role in zip(pieces, roles, strict=True) if role == place]
            for place, need in enumerate(recipe.needs)
        ]
        if all(sum(w) >= need.n > sum(w) - min(w) for w, need in zip(worths, recipe.needs, strict=True)):
            left = Counter(name for name, role in zip(pieces, roles, strict=True) if role < 0)
            has_tool = not recipe.tool or any(recipe.tool in items[name].tags for name in left)
            used = sum(1 if items[name].stacks else n for name, n in (left + Counter(recipe.makes)).items())
            if has_tool and used <= (inventory.slots or used):
                yield Counter(pieces) - left


TAGS = st.sampled_from([("raw",), ("raw", "x"), ("raw", "x", "y"), ("x", "y"), ("y",)])
ITEMS = st.tuples(
    *(st.builds(Item, st.just(name), st.just("m"), st.integers(1, 3), st.booleans(), TAGS) for name in "abc")
)
NEEDS = st.sampled_from([("item", "a"), ("tag", "x"), ("tag", "y"), ("material", "m")])


@settings(max_examples=250)
@given(
    ITEMS,
    st.dictionaries(NEEDS, st.integers(1, 3), min_size=1, max_size=3),
    st.sampled_from([None, None, "x"]),
    st.lists(st.sampled_from("abc"), min_size=2, max_size=5),
    st.booleans(),
)
def test_it_agrees_with_brute_force(items, needs, tool, pieces, full):
    made = Recipe("c", tuple(Need(*need, n) for need, n in needs.items()), tool)
    inventory = Inventory(RecipeBook(items, [made], []), Counter(pieces))
    inventory.slots = inventory.used if full else None
    verdict, ways = check(inventory, made), list(payments_by_brute_force(inventory, made))

    def units(spend):
        return sum(inventory.book.items[name].units * n for name, n in spend.items())

    assert bool(verdict) == bool(ways)
    if ways:
        assert Counter(verdict.spend) in ways
        assert units(verdict.spend) == min(map(units, ways))
