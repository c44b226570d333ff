from collections import Counter

import pytest

from rulebots import Rule
from rulebots.core.errors import RuleError
from rulebots.town import read_levels
from tests.town.towns import WET, check_books, check_ground, diary, found, pass_days, shapes


def with_rules(world, *rules):
    world.factory.define("house", rules)


def test_the_shipped_table_goes_from_hut_to_estate_and_uses_every_need():
    levels = read_levels("hut_to_estate")
    assert (len(levels), levels[0].name, levels[-1].name) == (20, "Hut", "Estate")
    assert {level.size for level in levels} == {1, 2, 3, 4}
    assert set(levels[-1].needs) == {
        *("water", "food", "pottery", "cloth", "furniture", "wine"),
        *("religion", "entertainment", "schooling", "health"),
    }


def test_each_house_acts_once_a_day_and_they_are_spread_over_its_ticks():
    world, _ = found("\n".join(["h" * 12] * 10))
    turns = []
    with_rules(world, Rule.of(lambda me: True, lambda me: turns.append((me.id, world.tick))))
    pass_days(world, 2)
    assert Counter((id, tick // 60) for id, tick in turns) == {(id, day): 1 for id in range(120) for day in (0, 1)}
    assert Counter(tick for _, tick in turns) == dict.fromkeys(range(120), 2)


def test_a_house_rises_one_level_in_seven_days():
    world, town = found("hw\n==", WET, WET, WET)
    house = town.house_at((0, 1))
    assert diary(world, 30, lambda: house.level) == [1] * 7 + [2] * 7 + [3] * 7 + [4] * 9


def test_it_stops_below_the_level_whose_needs_are_not_met():
    world, town = found("hw\n==", WET, {"needs": {"water": 2}}, WET)
    pass_days(world, 30)
    assert shapes(town) == [(1, 2)]


def test_it_falls_one_level_on_each_third_bad_day():
    world, town = found(".w\nh.\n==", WET, WET, start_level=3)
    house = town.house_at((0, 1))
    world.step(30)
    town.demolish((1, 2))
    assert diary(world, 7, lambda: house.level) == [3, 3, 2, 2, 2, 1, 1]


def test_bad_days_count_only_when_running():
    world, town = found(".w\nh.\n==", WET, start_level=2)
    for _ in range(3):
        town.demolish((1, 2))
        pass_days(world, 2)
        assert town.houses[0].bad_days == 2
        town.build("well", (1, 2))
        pass_days(world, 1)
        assert (town.houses[0].bad_days, town.houses[0].level) == (0, 2)


def test_between_the_two_thresholds_a_house_stays_at_either_level():
    world, town = found("gh.\n===", {"rise": 8, "fall": 4})
    house = town.house_at((1, 1))

    def settled():
        pass_days(world, 9)
        return house.has("desirability"), house.level

    assert settled() == (4, 1)
    town.build("garden", (2, 1))
    assert settled() == (8, 2)
    town.demolish((2, 1))
    assert settled() == (4, 2)
    town.demolish((0, 1))
    assert settled() == (0, 1)


def test_an_empty_house_does_not_evolve():
    world, town = found("hw", WET)  # nobody comes without a road
    pass_days(world, 20)
    assert (town.population, town.houses[0].meets_next_level, town.houses[0].level) == (0, True, 1)


def test_a_rule_cannot_move_a_house_two_levels_in_a_day():
    world, town = found("h", {}, {}, {})
    pass_days(world, 1)
    with_rules(world, Rule.of(lambda me: True, lambda me: (me.evolve(), me.evolve(), me.expand())))
    assert diary(world, 5, lambda: town.houses[0].level) == [2, 3, 4, 4, 4]


def test_migrants_fill_the_room_within_two_tiles_of_a_road():
    world, town = found("=.hh")
    assert diary(world, 6, lambda: [house.people for house in town.houses])[2:] == [[3, 0], [4, 0], [4, 0], [4, 0]]
    assert town.accounts["arrived"] == 4


def test_four_equal_neighbours_merge_with_their_people_and_stock():
    world, town = found("hh.\nhh.\n===", {"needs": {"food": 1}}, start_level=2)
    assert [(house.people, house.stock("grain")) for house in town.houses] == [(4, 8)] * 4
    pass_days(world, 1)
    (house,) = town.houses
    assert (house.size, house.level, house.people, house.capacity, house.stock("grain")) == (2, 2, 16, 16, 32)
    assert house.position == (1, 2)


def test_unequal_neighbours_do_not_merge():
    world, town = found("h.\nhh\n==", {}, start_level=2)
    town.build("house", (1, 2))
    pass_days(world, 5)
    assert shapes(town) == [(1, 1), (1, 2), (1, 2), (1, 2)]


def test_a_house_expands_to_each_size_and_splits_as_it_falls():
    rungs = [WET | {"size": size} for size in (2, 3, 4)]
    west = {"kind": "road", "at": [-1, 2], "to": [-1, 5]}
    world, town = found("....=\n....=\n....=\nh...=\n=====\nw....", *rungs, buildings=[west])
    house = town.house_at((0, 2))
    assert diary(world, 28, lambda: house.size)[::7] == [1, 2, 3, 4]
    assert (house.people, house.capacity) == (64, 64)
    town.demolish((0, 0))
    pass_days(world, 4)
    assert shapes(town) == [(1, 1)] * 7 + [(3, 3)]
    assert (town.population, town.accounts["homeless"], town.accounts["left"]) == (64, 0, 0)
    pass_days(world, 9)
    assert sum(house.size**2 for house in town.houses) == 16
    assert {house.level for house in town.houses} == {1}
    check_ground(town)


def test_expanding_takes_in_lesser_neighbours_and_never_a_road_or_another_building():
    world, town = found("w===\n=hh=\n=.g=\n====", WET | {"size": 2})
    pass_days(world, 12)
    assert (shapes(town), town.advice(town.houses[0])) == ([(1, 1), (1, 1)], ["Needs room to grow to 2 by 2"])
    town.demolish((2, 1))
    pass_days(world, 1)
    assert (shapes(town), town.accounts["left"]) == ([(2, 2)], 0)
    check_books(town, 1000)


def test_those_who_no_longer_fit_move_or_leave_and_are_counted():
    world, town = found("h.w\n===", WET | {"capacity": 20}, start_level=2)
    town.demolish((2, 1))
    while town.houses[0].level == 2:
        world.step()
    assert (town.population, town.accounts["homeless"]) == (4, 16)
    town.build("house", (2, 1))
    pass_days(world, 12)
    books = town.accounts
    assert (town.population, books["homeless"], books["arrived"], books["left"]) == (8, 0, 20, 12)


def test_taxes_come_monthly_from_each_person():
    world, town = found("h.h\n===", {"tax": 3, "capacity": 5}, start_level=2, treasury=0)
    assert town.tax == 30
    treasury = diary(world, 61, lambda: town.treasury)
    assert (treasury[27], treasury[29], treasury[57], treasury[59]) == (0, 30, 30, 60)


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda me: me.has("watr"), 'no need named "watr". Did you mean "water"?'),
        (lambda me: me.stock("gain"), 'no good named "gain". Did you mean "grain"?'),
        (lambda me: me.cover("markt"), 'no service named "markt". Did you mean "market"?'),
        (lambda me: me.risk("fires"), 'no risk named "fires". Did you mean "fire"?'),
        (lambda me: me.evolve(), "can_execute"),
    ],
)
def test_a_mistake_in_a_rule_is_named_and_leaves_the_last_whole_tick(ask, message):
    world, _ = found("h")
    with_rules(world, Rule.of(ask, lambda me: None))
    before = world.digest()
    with pytest.raises(RuleError) as error:
        world.step()
    assert (message in str(error.value), world.digest()) == (True, before)
