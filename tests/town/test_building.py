import re
from pathlib import Path

import pytest

from rulebots import InputError, Rule, World
from rulebots.core.errors import RuleError
from rulebots.town.catalogue import DESIGNS
from tests.town.towns import WET, found, places_of


def test_a_dragged_road_turns_one_corner_and_costs_what_was_quoted():
    _, town = found("", treasury=100)
    assert town.quote("road", (0, 0), (2.5, -1.5)).cost == 10
    town.build("road", (0, 0), (2.5, -1.5))
    roads = {(x, y) for x in range(-3, 4) for y in range(-3, 4) if town.kind_at((x, y)) == "road"}
    assert (roads, town.treasury) == ({(0, 0), (1, 0), (2, 0), (2, -1), (2, -2)}, 90)


def test_dragged_houses_fill_what_is_free_and_only_that_is_paid_for():
    _, town = found(".w.\n==.", treasury=100)
    town.build("house", (0, 0), (2, 1))
    assert (sorted(places_of(town, "house")), town.treasury) == ([(0, 1), (2, 0), (2, 1)], 76)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (("market", (-1, 0)), "a market at (-1, 0) would overlap a road"),
        (("house", (0.9, 1.9)), "a house at (0, 1) would overlap a well"),
        (("farm", (18, 0)), "a farm at (18, 0) would lie off the map, which runs from -20 to 20"),
        (("road", (-21, 0)), "a road at (-21, 0) would lie off the map, which runs from -20 to 20"),
        (("statue", (5, 5)), "that costs 120, and the treasury has 100"),
        (("house", (5, 5), (9, 9)), "that costs 200, and the treasury has 100"),
        (("wel", (5, 5)), 'no building named "wel". Did you mean "well"?'),
        (("well", (float("nan"), 5)), "a position must be a finite number"),
        (("well", 5), "a position must be 2 numbers, not 5"),
    ],
)
def test_a_refused_placement_says_why_and_costs_nothing(order, message):
    world, town = found("w\n=", treasury=100)
    before = world.digest()
    with pytest.raises(InputError) as refusal:
        town.build(*order)
    assert (message in str(refusal.value), world.digest()) == (True, before)


def test_nothing_is_built_on_a_wall_and_no_wall_is_laid_on_a_building():
    world, town = found("h", size=4)
    with pytest.raises(InputError, match=r"the house at \(0, 0\) would be on a wall"):
        world.terrain.lay(["....", "..#.", "....", "...."])
    world.terrain.lay(["....", "....", "....", "#..."])
    assert town.quote("well", (-2, -2)).refusal == "a well at (-2, -2) would be on a wall or in a marsh"


def test_demolishing_takes_whatever_reaches_into_the_rectangle_and_turns_people_out():
    _, town = found("MM.w\nMMh.\n====", WET, start_level=2)
    town.demolish((2, 1), (1, -99))
    assert [town.kind_at(at) for at in [(0, 2), (2, 1), (3, 2), (0, 0), (1, 0)]] == [None, None, "well", "road", None]
    assert (town.accounts["homeless"], town.treasury) == (4, 1000)


def test_a_rule_cannot_build():
    world, town = found("h")
    world.factory.define("house", [Rule.of(lambda me: True, lambda me: town.build("well", (3, 3)))])
    with pytest.raises(RuleError, match="between ticks"):
        world.step()


@pytest.mark.parametrize("size", [20.5, 513])
def test_a_town_needs_a_grid_of_whole_tiles(size):
    with pytest.raises(InputError, match="needs a size that is a whole number up to 512"):
        World(size=size, systems={"town": {}})


def test_the_docs_give_each_buildings_letter_and_size():
    page = (Path(__file__).parents[2] / "docs" / "reference" / "towns.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`\w`.*?) \| (.*?) \| (\d[\d, ]*) \|", page, re.M)
    listed = [entry for row in rows for entry in zip(*(cell.split(", ") for cell in row), strict=True)]
    assert sorted(listed) == sorted((f"`{each.letter}`", kind, str(each.size)) for kind, each in DESIGNS.items())
