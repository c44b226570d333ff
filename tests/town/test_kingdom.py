"""Town, crafting and tactics in one scene, under each of the tools."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from rulebots import load_scene, save, why
from rulebots.files.shipped import find_scene
from rulebots.jobs import open_executor
from rulebots.lab import compare
from rulebots.town import Demolish
from rulebots.workbench.bench import Workbench
from tests.tools import prepared
from tests.town.towns import check_books, places_of
from tests.workbench.test_live_edit import wait

SECOND = 60


@pytest.fixture
def scene(write):
    """A copy that can be edited."""
    return Path(shutil.copy(find_scene("kingdom"), "kingdom.toml"))


def edit(scene, old, new):
    text = scene.read_text()
    assert old in text
    scene.write_text(text.replace(old, new))


def test_the_town_raises_fighters_who_craft_their_gear_and_hold_the_pass():
    world = prepared(load_scene("kingdom"))
    profile = world.profile()
    assert world.run(180 * SECOND) == 0
    chosen = Counter()
    for row in profile.rows():
        chosen[row.rule] += row.chosen
    assert [rule for rule in ("Evolve", "Merge", "Gather", "Craft", "Equip", "Raid") if not chosen[rule]] == []
    assert {me.kind for me in world.characters if me.team == 0} >= {"smith", "bowman"}  # from better houses
    check_books(world.systems["town"], 800)


def test_why_explains_a_recruit_and_a_house():
    world = prepared(load_scene("kingdom"))
    world.step(5 * SECOND)
    recruit, house, before = world.characters[4], world.systems["town"].houses[0], world.digest()
    assert (why(world, recruit).chosen, why(world, house)["Devolve"].reads) == ("Gather", {"bad_days": 0})
    assert world.digest() == before


def test_a_rewind_and_a_save_each_play_on_the_same(write):
    bench = Workbench(prepared(load_scene("kingdom")))
    bench.step(16 * SECOND + 7)
    save(bench.world, "kingdom.save")
    demolition = Demolish(*places_of(bench.world.systems["town"], "barracks"))
    bench.change(demolition)
    bench.step(6 * SECOND)
    digest = bench.world.digest()

    bench.seek(3 * SECOND)
    bench.step(bench.end - 3 * SECOND)
    resumed = load_scene("kingdom.save", compile=False)
    demolition.apply(resumed)
    resumed.step(6 * SECOND)
    assert (bench.world.digest(), resumed.digest()) == (digest, digest)


def test_a_live_edit_changes_whom_the_town_raises(scene):
    with Workbench(load_scene(scene), live=True) as bench:
        bench.step(2 * SECOND)
        edit(scene, '{ kind = "smith", level = 6', '{ kind = "smith", level = 2')
        assert wait(bench) == "Reloaded"
        first = max(me.id for me in bench.world.characters) + 1
        bench.step(6 * SECOND)
        assert [me.kind for me in bench.world.characters if me.id >= first] == ["smith"] * 3


def test_the_lab_finds_that_a_town_whose_houses_never_rise_loses(scene):
    edit(scene, '"Expand", "Evolve", ', "")
    with open_executor(workers=1) as executor:
        result = compare(scene, battles=1, seed=1, executor=executor)
    assert result.records[0].losses.value == 1
