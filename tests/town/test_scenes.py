import json

import pytest

from rulebots import load_scene, save
from tests.tools import prepared
from tests.town.towns import check_books, check_ground, diary, pass_days, places_of


def test_the_city_reaches_the_top_falls_without_water_and_recovers_with_it():
    world = prepared(load_scene("city"))
    town = world.systems["town"]
    pass_days(world, 220)
    people, fountains = town.population, places_of(town, "fountain")
    assert town.census()["Estate"] >= 12
    assert diary(world, 60, town.census) == [town.census()] * 60

    for fountain in fountains:
        town.demolish(fountain)
    pass_days(world, 70)
    assert (list(town.census()), town.population < people / 3) == (["Hut"], True)

    for fountain in fountains:
        town.build("fountain", fountain)
    pass_days(world, 240)
    assert town.census()["Estate"] >= 12
    assert town.population > 0.95 * people
    check_books(town, 2000)
    check_ground(town)


def test_the_city_is_the_same_in_python():
    compiled, plain = load_scene("city"), load_scene("city", compile=False)
    compiled.prepare()
    profile = compiled.profile()
    for _ in range(8):
        pass_days(compiled, 20)
        pass_days(plain, 20)
        assert compiled.digest() == plain.digest()
    assert [(row.status, row.chosen > 0) for row in profile.rows()] == [("compiled", True)] * 5


def test_run_prints_population_levels_and_tax(rulebots):
    lines = [line.split() for line in rulebots("run", "village", "--ticks", "600").out.splitlines()]
    assert [words for words in lines if words[:1] in (["population"], ["levels"], ["tax"], ["team"])] == [
        ["population", "80"],
        ["levels", "Shack", "7"],
        ["tax", "80"],
    ]


def test_run_plays_a_town_that_has_no_battle(rulebots):
    result = json.loads(rulebots("run", "village", "--json").out)
    assert (result["stopped"], result["town"]["day"], result["town"]["levels"]) == ("limit", 600, {"Shack": 7})


def test_the_town_beats_off_the_raid_only_with_its_barracks():
    world, unarmed = prepared(load_scene("raid")), prepared(load_scene("raid"))
    town = unarmed.systems["town"]
    town.demolish(*places_of(town, "barracks"))
    assert (world.run(150 * 60), unarmed.run(150 * 60)) == (0, 1)
    assert world.systems["town"].accounts["fires"] > 0
    check_books(world.systems["town"], 600)


VALLEY = """
size = 30
[regions]
map = ["town marsh"]
[regions.biomes.town]
walls = 0.3
town.plan = "hhwhh.\\n======"
[town]
"""


@pytest.mark.parametrize("seed", range(4))
def test_a_biome_can_have_a_town_on_its_seeded_ground(write, seed):
    world = load_scene(write("valley.toml", VALLEY), seed=seed, compile=False)
    pass_days(world, 5)
    save(world, "valley.save")
    resumed = load_scene("valley.save", compile=False)
    for each in (world, resumed):
        pass_days(each, 5)
    assert [region.systems["town"].census() for region in resumed.parts] == [{"Shack": 4}, {}]
    assert (resumed.digest(), (world.parts[0].terrain.ground == 0).any()) == (world.digest(), True)
