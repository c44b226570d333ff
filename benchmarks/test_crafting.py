"""Crafting: the experiment, decisions a second, training, and a thousand crafting fighters."""

import functools
import random
import time

import pytest

from benchmarks.race import race
from benchmarks.table import ms
from rulebots import World
from rulebots.crafting import Advisor, Inventory, Planner, experiment, train
from rulebots.crafting.rules import Craft, Equip, Gather, Loot, Trade
from rulebots.crafting.schema import book_from
from rulebots.files.scene_file import read_scene
from rulebots.files.shipped import find_scene
from rulebots.rules import AttackEnemy, Die, FindEnemy, FollowEnemy
from tests.crafting.books import CHAIN, STONE_AGE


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
    start = time.process_time()
    return train(BOOKS[name]), time.process_time() - start


@pytest.mark.parametrize("name", ["17 recipes", "500 recipes"])
def test_training(table, name):
    network, seconds = trained(name)
    errors = f'{network.can_errors:.2%} of "can" wrong, {network.failed_crafts:.1%} of crafts refused'
    table.add(f"training, {name}", f"{seconds:.0f} s of CPU", "", errors, "under 60 s", seconds < 60)


@pytest.mark.parametrize(
    ("name", "target", "turns", "seeds", "best", "goals"),
    [
        ("17 recipes", "leather shield", 100, 1000, 2.686, (2.67, 2.6)),
        ("17 recipes", "metal mace", 100, 1000, 10.30, (10.2, 10.0)),
        ("the chain", "H", 100, 1000, 4, (4, 4)),
        ("500 recipes", "item 1.0", 300, 100, None, (None, None)),
        ("500 recipes", "item 3.0", 300, 100, None, (None, None)),
    ],
)
def test_the_experiment(table, name, target, turns, seeds, best, goals):
    planner = Planner(BOOKS[name])
    deciders = {"planner": lambda: planner, "advisor": lambda: Advisor(trained(name)[0])}
    for (who, new), goal in zip(deciders.items(), goals, strict=True):
        outcome = experiment(BOOKS[name], new, target, range(seeds), turns)
        refused = f"{outcome.refused:,} refused, {outcome.crafts:,} crafts"
        compared, wanted = (f"best possible, {best}", f"at least {goal}") if goal else ("", "")
        table.add(
            f"{target}, {who}", f"{outcome.made:.3f} made", compared, refused, wanted, goal and outcome.made >= goal
        )


@pytest.mark.parametrize("name", ["17 recipes", "500 recipes"])
def test_decisions(table, name):
    """A new inventory and target each time, so that no remembered answer helps."""
    book, rng = BOOKS[name], random.Random(0)
    names, targets = list(book.items), [recipe.makes for recipe in book.recipes]
    cases = [
        (Inventory(book, {n: rng.randint(1, 3) for n in rng.sample(names, 6)}), rng.choice(targets), rng.choice(names))
        for _ in range(3000)
    ]
    for who, decider in (("planner", Planner(book)), ("advisor", Advisor(trained(name)[0]))):
        start = time.process_time()
        for case in cases:
            decider.decide(*case)
        table.add(f"decisions, {who}, {name}", f"{len(cases) / (time.process_time() - start):,.0f} a second")


def test_a_thousand_crafting_fighters(table):
    """The tribe of stone-age on both sides, in the ten seconds in which it is busiest."""
    scatter = [{"count": 6000, "regrow": 10}, {"item": "wooden stick", "count": 2000, "regrow": 10}]
    settings = read_scene(find_scene("stone-age")).sections["crafting"] | {"recipes": "stone_age", "scatter": scatter}
    rules = [Die(), Equip(), AttackEnemy(), Craft(), Trade(), Loot(), Gather(), FindEnemy(), FollowEnemy()]

    def set_up():
        world = World(seed=1, size=120, systems={"crafting": settings})
        for team, area in enumerate([(-60, -60, -5, 60), (5, -60, 60, 60)]):
            for kind in ("smith", "hunter"):
                world.factory.create_many(team, 250, area, rules, kind)
        world.prepare()
        return world

    tick, quarter = race({"crafting": set_up}, 3)["crafting"], 1000 / 60 / 4
    for label, taken in (("mean", tick.mean), ("worst", tick.worst)):
        table.add(
            f"1,000 crafting fighters, {label} tick", ms(taken), "", "", f"at most {ms(quarter)}", taken <= quarter
        )
