from collections import Counter

import pytest

from rulebots.town.rules import Raid
from tests.town.towns import check_books, found, pass_days

GARRISON = """
BBB.........
BBB.........
BBB.h.h.h.h.
============
"""
RECRUITS = [{"kind": "soldier", "cost": 10}, {"kind": "brute", "level": 3, "cost": 50}]


def garrison(level, **settings):
    options = {"recruits": RECRUITS, "drill": 1, "people_per_fighter": 10, "start_level": level} | settings
    world, town = found(GARRISON, {"capacity": 5}, {"capacity": 10}, **options)
    world.factory.define("house", [])
    pass_days(world, 8)
    return world, town


def kinds(world):
    return Counter(me.kind for me in world.characters)


def test_a_better_town_fields_a_larger_and_better_army():
    assert [kinds(garrison(level)[0]) for level in (2, 3)] == [{"soldier": 2}, {"brute": 4}]


def test_each_fighter_takes_a_person_and_its_price():
    world, town = garrison(3, team=2)
    assert (world.survivors(), town.accounts["enlisted"], town.treasury) == ([0, 0, 4], 4, 800)
    check_books(town, 1000)


def test_a_poor_town_raises_what_it_can_pay_for():
    world, town = garrison(3, treasury=65)
    assert (kinds(world), town.treasury) == ({"brute": 1, "soldier": 1}, 5)


def test_a_town_is_not_beaten_while_its_barracks_stand():
    world, town = found(GARRISON)
    world.factory.create(1, (9, 9), [])
    assert not world.decided
    town.demolish((0, 1))
    assert world.winner == 1


def test_a_raider_burns_the_nearest_house_and_goes_on_to_the_next():
    world, town = found("h..w..h\n=======", start_level=1)
    far, near = town.houses
    world.factory.create(1, (9, 1.5), [Raid()])
    pass_days(world, 4)
    assert (town.advice(near), far.is_standing, town.accounts["homeless"] + town.accounts["left"]) == (
        ["On fire"],
        True,
        4,
    )
    pass_days(world, 5)
    assert (town.houses, town.kind_at((3, 1)), town.accounts["fires"]) == ([], "well", 2)
    check_books(town, 1000)


@pytest.mark.parametrize("team", [0, 2, -1], ids=["own", "ally", "neutral"])
def test_only_enemies_burn_it(team):
    world, town = found("h")
    world.teams.ally(0, 2)
    world.factory.create(team, (1, 1), [Raid()])
    pass_days(world, 4)
    assert town.accounts["fires"] == 0


def test_a_raider_who_broke_off_goes_back_only_when_the_defender_is_well_away():
    world, _ = found("h")
    raider, defender = world.factory.create(1, (1, 0.5), [Raid(safe=3)]), world.factory.create(0, (9, 0.5), [])
    world.step(12)

    def raids_with_the_defender_at(distance):
        defender.position = (1 + distance, 0.5)
        world.step()
        return world.actors[raider.id].current is not None

    assert list(map(raids_with_the_defender_at, [3.5, 2.5, 3.5, 7, 3.5])) == [True, False, False, True, True]
