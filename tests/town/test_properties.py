from contextlib import suppress

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import InputError
from rulebots.town.catalogue import DESIGNS, KINDS, RUIN, rings
from rulebots.town.columns import STANDING
from rulebots.town.rules import Consume, Devolve, Evolve, Expand, Merge
from tests.town.towns import WET, check_books, check_ground, diary, found, ladder, pass_days, shapes

PLAN = """
FFF.SS.hhhhh
FFF.SS.hhhhh
FFF.MMwhhhhh
hhh.MM.hhhhh
============
hhhhh=hhhBBB
hhhhh=hhhBBB
hhhhhwhhhBBB
hhhhh=hh....
============
hhhhhhhwhhhh
hhhhhhhhhhhh
"""
FED = {"needs": {"water": 1, "food": 1}}
RUNGS = (FED | {"capacity": 7}, FED | {"size": 2}, FED | {"size": 3, "capacity": 50}, FED | {"size": 4, "capacity": 41})
HASTY = (Devolve(1), Merge(), Expand(1), Evolve(1), Consume())

points = st.tuples(st.integers(-7, 6), st.integers(-7, 6))
kinds = st.sampled_from(["road", "house", "house", "well", *KINDS])
deeds = st.one_of(
    st.tuples(st.just("build"), kinds, points, st.none() | points),
    st.tuples(st.just("demolish"), points),
    st.tuples(st.just("demolish"), points, points),
    st.tuples(st.just("raid"), points),
    st.tuples(st.just("drought")),
    st.tuples(st.just("edit"), st.lists(st.integers(1, 4), max_size=5).map(sorted)),
)


def turbulent(seed, danger):
    options = {"plan_at": [-6, -6], "treasury": 9000, "start_level": 2, "drill": 1, "danger": danger}
    world, town = found(PLAN, *RUNGS, seed=seed, size=12, **options)
    world.factory.define("house", HASTY)
    world.factory.define("soldier", [])
    return world, town


def do(world, town, verb, *arguments):
    if verb == "raid":
        if (slot := town.land.slot_at(*town.land.tile_at(*arguments))) >= 0 and town.table.state[slot] == STANDING:
            town.land.wreck(slot, by_fire=True)
    elif verb == "drought":
        for well in [(0, 3), (-1, -2), (1, -5)]:
            town.demolish(well)
    elif verb == "edit":
        world.revise("town", {"levels": ladder(*(WET | {"size": size} for size in arguments[0])), "drill": 1})
    else:
        with suppress(InputError):
            getattr(town, verb)(*arguments)


def appeal_from_scratch(table):
    rows, columns = np.indices((table.side, table.side))
    appeal = np.zeros_like(rows)
    for slot in np.flatnonzero(table.array("present")).tolist():
        span, (row, column) = table.size[slot] - 1, divmod(table.tile[slot], table.side)
        distance = np.max([row - rows, rows - row - span, column - columns, columns - column - span], axis=0)
        for ring, amount in enumerate(
            rings(DESIGNS[KINDS[table.kind[slot]]] if table.state[slot] == STANDING else RUIN), 1
        ):
            appeal[distance == ring] += amount
    return appeal


@settings(max_examples=25)
@given(
    st.integers(0, 999),
    st.sampled_from([0, 3, 15]),
    st.lists(st.tuples(st.integers(1, 300), deeds), min_size=4, max_size=9),
)
def test_people_goods_and_money_are_conserved_and_nothing_overlaps(seed, danger, story):
    world, town = turbulent(seed, danger)
    for ticks, deed in story:
        world.step(ticks)
        check_books(town, 9000)
        check_ground(town)
        do(world, town, *deed)
        check_books(town, 9000)
        check_ground(town)
    assert (appeal_from_scratch(town.table) == town.table.grid("appeal")).all()


def test_they_hold_through_a_history_that_has_every_kind_of_event():
    world, town = turbulent(1, danger=6)
    sizes = set()
    for day in range(70):
        if day == 12:
            do(world, town, "drought")
            town.build("fire station", (-1, -2))  # or all would burn before any could collapse
        pass_days(world, 1)
        sizes |= {house.size for house in town.houses}
        check_books(town, 9000)
        check_ground(town)
    assert sizes == {1, 2, 3, 4}
    assert [name for name, total in town.accounts.items() if not total and name != "homeless"] == []


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.sampled_from(["garden", "statue", "well", "kiln", "shrine"]), points), min_size=3, max_size=12
    )
)
def test_steady_supply_gives_a_steady_level(extras):
    pious = {"needs": {"water": 1, "food": 1, "religion": 1}}
    rungs = WET, FED | {"rise": 0, "fall": -2}, FED | {"size": 2, "rise": 3, "fall": 1}, pious | {"size": 3}
    world, town = found(PLAN.replace("B", "."), *rungs, size=12, plan_at=[-6, -6], treasury=9000)
    for kind, (x, y) in extras:
        if town.kind_at((x, y)) == "house":
            town.demolish((x, y))
        do(world, town, "build", kind, (x, y))
    pass_days(world, 60)
    settled = shapes(town)
    assert max(level for _, level in settled) >= 2
    assert diary(world, 31, lambda: shapes(town)) == [settled] * 31
