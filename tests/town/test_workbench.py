from pathlib import Path

import numpy as np
import pytest

from rulebots import InputError, load_scene, save, why
from rulebots.files.save_file import read_save, write_save
from rulebots.town import Build, Demolish
from rulebots.workbench.bench import Workbench
from tests.town.towns import check_books, check_ground, diary, pass_days, shapes
from tests.workbench.test_live_edit import wait

SCENE = """
size = 12
[town]
levels = "levels.csv"
danger = 0
plan_at = [0, 0]
plan = "hw..\\n===="
[kinds.house]
rules = ["Devolve", "patient.py:Patient", "Expand"]
"""
LEVELS = "level,name,size,capacity,needs\n1,Tent,1,3,\n2,Yurt,1,6,water\n3,Hall,1,9,2 water\n"
PATIENT = """
from rulebots import Rule
from rulebots.town import House

class Patient(Rule[House]):
    def can_execute(self, me: House) -> bool:
        return me.meets_next_level and me.people == me.capacity and me.has("water") > 0

    def execute(self, me: House) -> None:
        me.memory["asked"] += 1
        if me.memory["asked"] >= 2:
            me.evolve()
"""


@pytest.fixture
def scene(write):
    write("levels.csv", LEVELS)
    write("patient.py", PATIENT)
    return write("scene.toml", SCENE)


@pytest.fixture
def bench(scene):
    with Workbench(load_scene(scene, compile=False), live=True) as bench:
        bench.step(6 * 60)
        yield bench


def census(bench):
    return bench.world.systems["town"].census()


def test_a_rule_of_ones_own_compiles_and_means_the_same(scene):
    compiled, plain = load_scene(scene), load_scene(scene, compile=False)
    compiled.prepare()
    profile = compiled.profile()
    for world in (compiled, plain):
        pass_days(world, 6)
    assert [(row.status, row.chosen) for row in profile.rows() if row.rule == "Patient"] == [("compiled", 2)]
    assert (compiled.systems["town"].census(), compiled.digest()) == ({"Yurt": 1}, plain.digest())


def test_why_explains_a_house_and_leaves_no_trace(scene):
    world = load_scene(scene, compile=False)
    pass_days(world, 4)
    before, explanation = world.digest(), why(world, world.systems["town"].houses[0])
    assert (explanation.chosen, explanation.memory, world.digest()) == ("Patient", {"asked": 1}, before)
    assert str(explanation["Devolve"]) == "Devolve: no. bad_days = 0 (days = 3)"


def test_an_edit_of_the_table_reaches_the_running_town(bench, write):
    assert census(bench) == {"Yurt": 1}
    write("levels.csv", LEVELS.replace("2 water", "water"))
    assert wait(bench) == "Reloaded"
    bench.step(5 * 60)
    assert census(bench) == {"Hall": 1}


def test_a_bad_edit_is_named_and_the_last_good_table_goes_on(bench, write):
    write("levels.csv", LEVELS.replace("2 water", "watr"))
    wait(bench, lambda: bench.load_error)
    bench.step(5 * 60)
    assert ('row 4, needs: no need named "watr"' in bench.load_error, census(bench)) == (True, {"Yurt": 1})


def test_a_shorter_table_brings_houses_down_to_its_top_and_a_rewind_shows_the_old_one(bench, write):
    write("levels.csv", "level,name,capacity\n1,Den,2")
    wait(bench)
    bench.step(60)
    town = bench.world.systems["town"]
    assert (town.census(), town.population) == ({"Den": 1}, 2)
    check_books(town, 1000)
    bench.seek(5 * 60 + 30)
    assert town.census() == {"Yurt": 1}


def test_an_edit_of_a_house_rule_reaches_the_running_town(bench, write):
    write("patient.py", PATIENT.replace("me.meets_next_level and ", ""))
    wait(bench)
    assert {"Hall": 1} in diary(bench, 5, lambda: census(bench))


def test_a_rewind_takes_back_building_and_replays_it(bench):
    town = bench.world.systems["town"]
    bench.change(Build("fountain", (2, 1)))
    bench.step(5 * 60)
    bench.change(Demolish((1, 1)))
    bench.step(10)
    digest = bench.world.digest()
    assert census(bench) == {"Hall": 1}
    bench.seek(100)
    assert (town.kind_at((1, 1)), town.kind_at((2, 1)), town.treasury, shapes(town)) == ("well", None, 1000, [(1, 1)])
    check_ground(town)
    bench.step(bench.end - 100)
    assert bench.world.digest() == digest


def test_a_save_goes_on_the_same_without_the_tables_file(scene):
    world = load_scene(scene, compile=False)
    world.step(4 * 60 + 7)
    save(world, "town.save")
    Path("levels.csv").unlink()
    resumed = load_scene("town.save", compile=False)
    for each in (world, resumed):
        each.systems["town"].build("fountain", (2, 1))
        pass_days(each, 8)
    assert (resumed.systems["town"].census(), resumed.digest()) == ({"Hall": 1}, world.digest())


@pytest.mark.parametrize("name", ["tile", "size", "level", "kind", "walker", "steps_left", "side", "top", "choice"])
@pytest.mark.parametrize(
    "damage", [lambda cells: cells + 10**6, lambda cells: cells - 10**6, lambda cells: np.append(cells, 0)]
)
def test_a_damaged_save_is_refused(scene, name, damage):
    save(load_scene(scene, compile=False), "town.save")
    document, arrays = read_save(Path("town.save"))
    write_save(Path("town.save"), document, arrays)
    load_scene("town.save")
    write_save(Path("town.save"), document, arrays | {f"house/{name}": damage(arrays[f"house/{name}"])})
    with pytest.raises(InputError, match="damaged"):
        load_scene("town.save")
