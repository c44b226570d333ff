import pytest

from tests.town.towns import WET, check_books, diary, found, pass_days, places_of, shapes

FED = {"needs": {"food": 1}}
MARKET_STREET = """
FFF.........
FFF.SS.MM...
FFF.SS.MM..h
============
"""


def test_a_walker_keeps_to_the_road_and_goes_down_every_branch():
    world, town = found("...=..\n...=..\nr=====\n...=..")
    slot, trodden = town.land.slot_at(*town.land.tile_at((0, 1))), set()
    for _ in range(20):
        world.step(10)
        trodden.add(town.land.corner(*divmod(town.table.walker[slot], town.table.side)))
    assert trodden == {(1, 1), (2, 1), (3, 1), (4, 1), (5, 1), (3, 0), (3, 2), (3, 3)}


def test_it_covers_houses_within_two_tiles_of_the_roads_that_it_can_reach():
    world, town = found("..h.......\n...h......\n..........\nr====...==\n.........h")
    pass_days(world, 3)
    assert [town.house_at(at).has("religion") for at in [(3, 3), (2, 4), (9, 0)]] == [1, 0, 0]


def test_it_goes_sixteen_tiles_from_its_gate():
    world, town = found("." * 19 + "hh\nr" + "=" * 20, size=44)
    pass_days(world, 6)
    assert [house.has("religion") for house in town.houses] == [1, 0]


def test_cover_fades_daily_once_the_walker_stops_coming():
    world, town = found("r.h\n===")
    pass_days(world, 2)
    town.demolish((0, 1))
    (house,) = town.houses
    cover = diary(world, 41, lambda: house.cover("shrine"))
    fading = [each for each in cover if each]
    assert [round(40 * each) for each in fading] == list(range(len(fading), 0, -1))
    assert (len(fading) >= 38, cover[-1], house.has("religion")) == (True, 0, 0)


@pytest.mark.parametrize(
    ("need", "first", "second"),
    [
        ("religion", "shrine", "temple"),
        ("entertainment", "theatre", "arena"),
        ("schooling", "school", "library"),
        ("health", "clinic", "baths"),
    ],
)
def test_two_of_a_need_takes_two_kinds_of_building(need, first, second):
    world, town = found("==========\n....h.....", {"needs": {need: 1}}, {"needs": {need: 2}}, treasury=5000)
    town.build(first, (0, 2))
    town.build(first, (3, 2))
    pass_days(world, 16)
    (house,) = town.houses
    assert house.level == 2
    assert town.advice(house)[0].startswith(f"Needs a second kind of {need}, from ")
    town.build(second, (6, 2))
    pass_days(world, 4)
    assert (house.level, town.advice(house)) == (3, [])


@pytest.mark.parametrize(("letter", "water"), [("w", [1, 1, 1, 1, 0, 0, 0]), ("o", [2, 2, 2, 2, 2, 2, 0])])
def test_wells_and_fountains_cover_a_radius(letter, water):
    _, town = found(letter + "h" * 7)
    assert [house.has("water") for house in town.houses] == water


def test_desirability_spreads_in_rings_adds_up_and_goes_with_its_building():
    _, town = found("ghhhhh..\n........")

    def appeal():
        return [house.has("desirability") for house in town.houses]

    assert appeal() == [4, 3, 2, 1, 0]
    town.build("kiln", (6, 0))
    assert appeal() == [4, 1, -2, -5, -8]
    town.demolish((0, 1))
    assert appeal() == [0, -2, -4, -6, -8]


@pytest.mark.parametrize(
    ("missing", "advice"),
    [
        ((0, 1), "The stores have no grain: it comes from a farm"),
        ((4, 1), "The town has no store"),
        ((7, 1), "No market's walker comes by"),
    ],
)
def test_food_takes_a_farm_a_store_and_a_market(missing, advice):
    (world, town), (broken_world, broken) = found(MARKET_STREET, FED), found(MARKET_STREET, FED)
    broken.demolish(missing)
    pass_days(world, 10)
    pass_days(broken_world, 10)
    assert (shapes(town), shapes(broken)) == ([(1, 2)], [(1, 1)])
    assert broken.advice(broken.houses[0]) == ["Needs food", advice]


def test_a_house_says_when_it_needs_a_second_kind_of_food():
    world, town = found(MARKET_STREET, FED, {"needs": {"food": 2}})
    pass_days(world, 16)
    (house,) = town.houses
    assert town.advice(house) == ["Needs a second kind of food", "The stores have no fish: it comes from a fishery"]
    town.build("fishery", (0, -2))
    pass_days(world, 6)
    assert (house.level, house.stock("fish"), house.stock("pottery")) == (3, 8, 0)


def test_goods_are_used_twice_a_month_and_the_house_falls_when_they_run_out():
    world, town = found("h\n=", {"needs": {"food": 1, "wine": 1}, "capacity": 8}, start_level=2)
    (house,) = town.houses
    days = diary(world, 95, lambda: (house.stock("grain"), house.stock("wine"), house.level))
    changes = {day: now for day, now in enumerate(days) if day and now != days[day - 1]}
    assert changes == {15 * meal: (12 - 2 * meal,) * 2 + (2,) for meal in range(1, 7)} | {93: (0, 0, 1)}
    check_books(town, 1000)


def test_stores_fill_up_and_lose_what_they_held_when_demolished():
    world, town = found(MARKET_STREET)
    pass_days(world, 52)
    assert town.stores["grain"] == 2000
    town.demolish((4, 1))
    assert (town.stores["grain"], town.accounts["lost"]) == (0, 2000)


def test_advice_names_what_spoils_a_house_and_the_summary_counts_it():
    _, town = found("KK......\nKKh.h..h\n=====...\n.fw.....", WET | {"rise": 0, "fall": -3})
    assert town.advice(town.house_at((2, 2))) == [
        "Needs a desirability of 0, and has -8",
        "A kiln nearby spoils it by 8",
    ]
    assert town.hindrances() == {"desirability": 2, "a road": 1}


GUARDS = {"fire": "f", "collapse": "m", "disease": "c", "crime": "p"}
MISHAPS = {"fire": "fires", "collapse": "collapses", "disease": "outbreaks", "crime": "thefts"}


@pytest.mark.parametrize("risk", [*GUARDS, None])
def test_a_risk_builds_up_where_its_service_is_missing_and_then_happens(risk):
    guards = "".join(letter for name, letter in GUARDS.items() if name != risk)
    world, town = found(f"h.....\n======\n..{guards}", danger=10, start_level=1)
    house, levels = town.house_at((0, 2)), []
    while world.tick < 50 * 60 and not any(town.accounts[name] for name in MISHAPS.values()):
        levels.append(house.risk(risk or "fire"))
        pass_days(world, 1)
    assert [name for name in GUARDS if town.accounts[MISHAPS[name]]] == [risk] * bool(risk)
    if risk:
        assert (len(levels) > 7, levels) == (True, sorted(set(levels)))
    check_books(town, 1000)


def test_disease_kills_half_a_house_and_crime_takes_two_months_tax():
    world, town = found("h.fm\n====", {"capacity": 10, "tax": 3}, danger=10, start_level=2)
    while not (town.accounts["outbreaks"] and town.accounts["thefts"]):
        pass_days(world, 1)
    assert (town.accounts["died"], town.accounts["stolen"]) == (5, 60 * town.accounts["thefts"])


def test_fire_spreads_next_door_and_leaves_a_ruin_that_the_town_pays_to_rebuild():
    world, town = found("hh.h\n====", danger=2, start_level=1)
    first, neighbour, apart = town.houses
    town.land.wreck(town.table.slot_of(first.id), by_fire=True)
    assert (town.advice(first), town.accounts["homeless"], neighbour.has("desirability")) == (["On fire"], 4, -6)
    pass_days(world, 5)
    assert (town.advice(first), neighbour.is_standing, apart.is_standing) == (["In ruins"], False, True)
    pass_days(world, 25)
    assert (len(places_of(town, "house")), town.accounts["spent"], town.accounts["fires"]) == (3, 16, 2)


def test_a_walker_takes_in_a_new_road_and_gives_up_one_that_is_cut():
    world, town = found("........h\nr===.....")
    (house,) = town.houses
    pass_days(world, 3)
    assert house.cover("shrine") == 0
    town.build("road", (4, 0), (6, 0))
    pass_days(world, 3)
    assert house.cover("shrine") > 0.9
    town.demolish((4, 0))
    pass_days(world, 42)
    assert house.cover("shrine") == 0
