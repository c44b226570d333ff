from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots.crafting import Inventory, Planner, craft, experiment, take_turn
from rulebots.crafting.trial import Outcome
from tests.crafting.books import CHAIN, STONE_AGE, book_of

PLANNER = Planner(STONE_AGE)


def decide(pieces, target, floor=None, slots=None):
    return PLANNER.decide(Inventory(STONE_AGE, pieces, slots), target, floor)[:2]


def test_it_picks_up_while_it_can_and_crafts_on_idle_turns():
    held = {"flint": 1, "wooden stick": 1}
    assert decide(held, "metal mace", "wooden stick") == ("pick up", "wooden stick")
    assert decide(held, "metal mace", "vegs") == ("craft", "wooden club")
    assert decide(held, "rope", "vegs") == ("pick up", "vegs")
    assert decide(held, "rope", "flint") == ("pass", "")


def test_it_drops_what_it_has_no_use_for_to_make_room():
    assert decide({"vegs": 3, "flint": 1}, "bone awl", "bones", slots=2) == ("drop", "vegs")
    assert decide({"vegs": 1, "flint": 1, "bones": 2}, "bone awl", slots=3) == ("drop", "vegs")


def test_with_no_target_it_goes_for_value():
    assert PLANNER.plan({}).target == "metal mace"
    assert decide({"bone awl": 1, "wooden stick": 4, "piece of leather": 2}, None) == ("craft", "leather shield")
    assert decide({}, None, "skin") == ("pick up", "skin")


def test_it_does_not_hoard_when_the_floor_never_runs_out():
    assert experiment(CHAIN, lambda: Planner(CHAIN), "H", [0]) == Outcome(made=4, crafts=60, refused=0)


@pytest.mark.parametrize(("target", "slots", "least"), [("metal mace", None, 9.7), ("leather shield", 7, 1.8)])
def test_it_makes_plenty_and_never_fails_a_craft(target, slots, least):
    outcome = experiment(STONE_AGE, lambda: PLANNER, target, range(20), slots=slots)
    assert outcome.made >= least
    assert outcome.refused == 0


def test_it_finds_the_way_into_a_circle():
    plan = Planner(book_of("A", "B=C", "C=B", "C=3A")).plan({"B": 5}, "B")
    assert ([step.recipe.makes for step in plan.steps], plan.gather) == (["C", "B"], {"A": 3})


def test_it_uses_the_recipe_that_suits_what_is_held():
    planner = Planner(book_of("AB", "C=2A", "C=4B"))
    assert (planner.plan({}, "C").gather, planner.plan({"B": 3}, "C").gather) == ({"A": 2}, {"B": 1})


@pytest.mark.parametrize(
    ("recipes", "held", "reason"),
    [
        (["T=A+B", "B=X"], {}, "T needs B needs X, which is neither found nor made"),
        (["T=B", "B=T"], {"T": 1}, "T needs B needs T, which closes a circle with no way in"),
        (["T=B+X", "B=X"], {"X": 1}, "it takes more X than is held, and none is found"),
        (["T=999B", "B=999A"], {}, "no plan was found within 10,000 pieces and 100 levels"),
    ],
)
def test_it_says_why_a_target_is_unreachable(recipes, held, reason):
    book = book_of("A", *recipes)
    assert Planner(book).plan(held, "T").unreachable == reason
    assert take_turn(Planner(book), Inventory(book, held), "T", "A")[0].verb == "pass"


NAMES = st.sampled_from(list(STONE_AGE.items))


@settings(max_examples=150)
@given(st.dictionaries(NAMES, st.integers(1, 3)), NAMES)
def test_a_plan_can_be_carried_out_from_any_inventory(pieces, target):
    plan = PLANNER.plan(pieces, target)
    inventory = Inventory(STONE_AGE, Counter(pieces) + Counter(plan.gather))
    assert all(craft(inventory, step.recipe, step.spend) for step in plan.steps)
    assert inventory.count(target) == pieces.get(target, 0) + 1
