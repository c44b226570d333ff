"""Crafting: the experiment, decisions a second, training, and a thousand crafting fighters."""

import functools
import random

import pytest

from benchmarks.rounds import once, play
from rulebots import World
from rulebots.crafting import Advisor, Inventory, Planner, experiment, train
from rulebots.crafting.rules import Craft, Equip, Gather, Loot, Trade
from rulebots.crafting.schema import book_from
from rulebots.files.scene_file import read_scene
from rulebots.files.shipped import find_scene
from rulebots.rules import AttackEnemy, Die, FindEnemy, FollowEnemy
from tests.crafting.books import CHAIN, STONE_AGE

pytestmark = pytest.mark.long


def large_book():
    """500 recipes in four tiers over 20 sources, with needs of every sort."""
    rng = random.Random(1)
    tier = [f"source {n}" for n in range(20)]
    items = {
        name: {"material": f"m{n % 5}", "units": 1 + n % 2, "stacks": True, "tags": ["raw", f"t{n % 8}"]}
        for n, name in enumerate(tier)
    }
    sources, recipes = tier, []
    for level in range(4):
        below, tier = tier, [f"item {level}.{n}" for n in range(125)]
        for name in tier:
            other = rng.choice([{"item": rng.choice(sources)}, {"tag": f"t{rng.randrange(8)}"}, {"material": "m1"}])
            needs = [{"item": rng.choice(below), "n": rng.randint(1, 2)}]
            needs += [other | {"n": rng.randint(1, 3)}] * (other.get("item") != needs[0]["item"])
            items[name] = {"value": 2.0**level}
            recipes.append({"makes": name, "needs": needs, "tool": rng.choice([None, f"t{rng.randrange(8)}"])})
    return book_from({"sources": sources, "items": items, "recipes": recipes})


BOOKS = {"17 recipes": STONE_AGE, "500 recipes": large_book(), "the chain": CHAIN}


@functools.cache
def trained(name):
    return train(BOOKS[name])


def decider(who, name):
    return Planner(BOOKS[name]) if who == "planner" else Advisor(trained(name))


@pytest.mark.benchmark(group="crafting: training")
@pytest.mark.parametrize("name", ["17 recipes", "500 recipes"])
def test_training(benchmark, name):
    network = benchmark.pedantic(train, (BOOKS[name],))
    benchmark.extra_info.update(share_of_can_wrong=network.can_errors, share_of_crafts_refused=network.failed_crafts)


@pytest.mark.parametrize("who", ["planner", "advisor"])
@pytest.mark.parametrize(
    ("name", "target", "turns", "seeds"),
    [
        ("17 recipes", "leather shield", 100, 1000),
        ("17 recipes", "metal mace", 100, 1000),
        ("the chain", "H", 100, 1000),
        ("500 recipes", "item 1.0", 300, 100),
        ("500 recipes", "item 3.0", 300, 100),
    ],
)
def test_the_experiment(benchmark, name, target, turns, seeds, who):
    first = decider(who, name)
    new = (lambda: first) if who == "planner" else functools.partial(decider, who, name)
    outcome = once(benchmark, experiment, BOOKS[name], new, target, range(seeds), turns)
    benchmark.extra_info.update(made=outcome.made, crafts=outcome.crafts, refused=outcome.refused)


@pytest.mark.benchmark(group="crafting: 3,000 decisions")
@pytest.mark.parametrize("who", ["planner", "advisor"])
@pytest.mark.parametrize("name", ["17 recipes", "500 recipes"])
def test_decisions(benchmark, name, who):
    """A new inventory and target each time, so that no remembered answer helps."""
    book, rng = BOOKS[name], random.Random(0)
    names, targets = list(book.items), [recipe.makes for recipe in book.recipes]
    cases = [
        (Inventory(book, {n: rng.randint(1, 3) for n in rng.sample(names, 6)}), rng.choice(targets), rng.choice(names))
        for _ in range(3000)
    ]
    decide = decider(who, name).decide
    benchmark.pedantic(lambda: [decide(*case) for case in cases])


@pytest.mark.benchmark(group="crafting: 600 ticks")
def test_a_thousand_crafting_fighters(benchmark):
    """The tribe of stone-age on both sides, in the ten seconds in which it is busiest."""
    scatter = [{"count": 6000, "regrow": 10}, {"item": "wooden stick", "count": 2000, "regrow": 10}]
    settings = read_scene(find_scene("stone-age")).sections["crafting"] | {"recipes": "stone_age", "scatter": scatter}
    rules = [Die(), Equip(), AttackEnemy(), Craft(), Trade(), Loot(), Gather(), FindEnemy(), FollowEnemy()]

    def set_up():
        world = World(seed=1, size=120, systems={"crafting": settings})
        for team, area in enumerate([(-60, -60, -5, 60), (5, -60, 60, 60)]):
            for kind in ("smith", "hunter"):
                world.factory.create_many(team, 250, area, rules, kind)
        return world

    play(benchmark, set_up, rounds=3)
