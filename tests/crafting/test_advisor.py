from dataclasses import replace

import numpy as np
import pytest

from rulebots.crafting import Advisor, Inventory, check, experiment, take_turn, train
from tests.crafting.books import CHAIN, book_of


@pytest.fixture(scope="module")
def network():
    return train(CHAIN, effort=0.3)


def test_it_learns_a_long_chain(network):
    assert experiment(CHAIN, lambda: Advisor(network), "H", [0]).made == 4
    assert network.can_errors < 0.02


def test_a_seed_fixes_the_network_and_progress_reaches_the_end():
    book, done = book_of("A", "B=2A"), []
    first, again, other = (train(book, seed, 0.002, done.append).weights["items"] for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()
    assert done[-1] == 1


def test_the_embedding_follows_the_inventory(network):
    follower, fresh = Advisor(network), Advisor(network)
    for pieces in ({"A": 5, "G": 1}, {"B": 40}, {"A": 2, "B": 1}):
        follower.decide(Inventory(CHAIN, pieces), "H")
    fresh.decide(Inventory(CHAIN, pieces), "H")
    assert fresh.embedding.any()
    assert follower.embedding == pytest.approx(fresh.embedding)


def test_a_refused_recipe_is_blocked_until_what_it_lacked_arrives(network):
    urge = np.full_like(network.weights["should_2_bias"], -1e6)
    urge[0] = 1e6
    reckless = {"can_2_bias": network.weights["can_2_bias"] + 1e6, "should_2_bias": urge}
    advisor, inventory = Advisor(replace(network, weights=network.weights | reckless)), Inventory(CHAIN, {"A": 1})

    def turn():
        action, refusals = take_turn(advisor, inventory, "H")
        return action.verb, refusals

    assert (turn(), turn()) == (("pass", 1), ("pass", 0))
    inventory.add("G")
    assert turn() == ("pass", 0)
    inventory.add("A")
    assert turn() == ("craft", 0)


def test_the_exported_arrays_are_enough_for_another_engine(network, tmp_path):
    network.export(tmp_path / "chain.npz")
    w = np.load(tmp_path / "chain.npz", allow_pickle=False)
    inventory = Inventory(CHAIN, {"A": 1, "B": 1, "F": 2})
    counts = np.array([inventory.count(name) for name in w["item_names"]])
    embedding = w["items"][counts[w["levels"][:, 0]] >= w["levels"][:, 1]].sum(axis=0)
    hidden = ((embedding + w["bias"]).clip(0) @ w["can_1"] + w["can_1_bias"]).clip(0)
    can = hidden @ w["can_2"] + w["can_2_bias"] > 0
    assert list(w["recipe_makes"][can]) == [r.makes for r in CHAIN.recipes if check(inventory, r)] == ["E", "G"]
