import json

import numpy as np
import pytest

import rulebots
from rulebots import Rule, load_scene
from rulebots.core.errors import InputError
from rulebots.files.save_file import read_save, write_save
from rulebots.life.epidemics import populations
from rulebots.regions import Watch
from rulebots.regions.biomes import STOCK
from rulebots.workbench.bench import Workbench
from tests.regions.worlds import CRAFTING, ROVERS, March, open_world, scene
from tests.tools import prepared


def test_unwatched_regions_run_ten_times_slower_and_take_turns(tmp_path):
    world, played = open_world(tmp_path, 'grid = 5\nmap = ["plains"]'), []
    world.watch(7)
    for _ in range(30):
        before = sum(region.tick for region in world.parts)
        world.step()
        played.append(sum(region.tick for region in world.parts) - before)
    assert [region.tick for region in world.parts] == [3] * 7 + [30] + [3] * 17
    assert max(played) <= 4


def test_travellers_leave_unwatched_regions_too(tmp_path):
    world = open_world(tmp_path, 'grid = [5, 5]\nmap = ["plains"]\nexchange = 2')
    walkers = [region.factory.create(0, (0, 5), [March(0, 1)]).id for region in world.parts]
    world.watch(0)
    world.step(20)
    assert [world.find(id)[0] for id in walkers] == [(region - 5) % 25 for region in range(25)]


def test_the_followed_crosses_on_the_tick_that_it_reaches_the_edge(tmp_path):
    world = open_world(tmp_path)
    world.follow(world.parts[4].factory.create(0, (4.9, 0), [March()]).id)
    assert [world.step() or world.watched for _ in range(3)] == [4, 4, 5]


def test_the_battle_is_decided_only_when_it_is_everywhere(tmp_path):
    world = open_world(tmp_path)
    world.parts[0].factory.create(0)
    last = world.parts[8].factory.create(1)
    assert (world.survivors(), world.contested, world.run(30)) == ([1, 1], True, None)
    last.health = 0
    assert (world.survivors(), world.decided, world.winner) == ([1, 0], True, 0)


def test_a_listener_hears_every_region(tmp_path):
    world, dead = open_world(tmp_path), []
    world.on_death(lambda me: dead.append(me.id))
    doomed = [world.parts[5].factory.create(team, (0, 0), health=1).id for team in (0, 1)]
    world.step(3)
    assert dead == doomed


@pytest.mark.parametrize("watched", [None, 1])
def test_each_region_hears_the_census_of_them_all(tmp_path, watched):
    world = open_world(tmp_path, 'grid = [2, 1]\nmap = ["plains"]\nexchange = 2', "[life]")
    for team, count in enumerate((3, 5)):
        world.parts[team].factory.create_many(team, count, rules=[], fertility=0)
    world.watch(watched)
    world.step(20)
    assert [populations(region.table)[:3].tolist() for region in world.parts] == [[3, 5, 0]] * 2


def test_after_a_rules_error_no_region_plays_the_tick_twice(tmp_path):
    world = open_world(tmp_path)
    me = world.parts[4].factory.create(0, rules=[Rule.of(lambda me: 1 / 0, print)])
    with pytest.raises(ZeroDivisionError):
        world.step()
    world.parts[4].actors[me.id].rules = []
    world.step()
    assert {region.tick for region in world.parts} == {world.tick} == {1}


def test_rewind_replays_what_was_watched_and_an_edit_reaches_every_region(tmp_path):
    world = open_world(tmp_path, "grid = 2", ROVERS)
    bench, digests = Workbench(world), {}
    for change in (Watch(3), Watch(follow=1), Watch()):
        bench.change(change)
        bench.step(35)
        digests[world.tick] = world.digest()
    for tick in (35, 105, 70):
        bench.seek(tick)
        assert world.digest() == digests[tick]
    bench.switch_rule(next(iter(world.characters)).id, 5, on=False)
    assert {len(actor.rules) for region in world.parts for actor in region.actors} == {5}


def test_a_save_goes_on_as_the_world_would_have_and_compiled_as_in_python(tmp_path):
    world = open_world(tmp_path, "grid = 2", ROVERS)
    world.follow(2)
    world.step(45)
    rulebots.save(world, tmp_path / "w.save")
    resumed = prepared(load_scene(tmp_path / "w.save"))
    for each in (world, resumed):
        each.step(200)
    assert (resumed.digest(), resumed.followed, resumed.grid) == (world.digest(), 2, world.grid)


@pytest.mark.parametrize(("name", "cells"), [("watched", [4]), ("tick", []), ("3:x", [99.0] * 5), ("1:kind", [7] * 5)])
def test_a_damaged_save_is_refused(tmp_path, name, cells):
    rulebots.save(open_world(tmp_path, "grid = 2", ROVERS), path := tmp_path / "w.save")
    document, arrays = read_save(path)
    write_save(path, document, arrays | {name: np.array(cells)})
    with pytest.raises(InputError, match="is damaged"):
        load_scene(path)


def test_ground_follows_the_seed_and_the_biome_and_is_all_joined(tmp_path):
    def grounds(seed):
        world = open_world(tmp_path, f"map = {json.dumps([' '.join(STOCK)] * 2)}", size=40, seed=seed)
        for region in world.parts:
            assert not region.table.terrain or set(region.table.array("region")[:1600].tolist()) == {0, 1}
        return [region.terrain.ground for region in world.parts]

    one, again, other = grounds(1), grounds(1), grounds(2)
    assert all(map(np.array_equal, one, again))
    assert not np.array_equal(one[1], other[1]) and not np.array_equal(one[1], one[7])
    for ground, biome in zip(one, STOCK.values(), strict=False):
        assert (0 if ground is None else (ground == 0).mean()) == pytest.approx(biome["walls"], abs=0.05)


def test_a_biome_has_its_own_inhabitants_and_resources(tmp_path):
    world = open_world(
        tmp_path,
        """
        map = "forest desert"
        grid = [3, 1]
        biomes.forest.spawn = [{ team = "Orange", count = 4, position = [1, 1] }]
        biomes.forest.crafting.scatter = [{ item = "flint", count = 7 }]
        """,
        ROVERS + CRAFTING,
    )
    assert world.grid.biomes == ("forest", "desert", "forest")
    assert [(r.survivors(), r.table.pile_count) for r in world.parts] == [([3, 6], 7), ([3, 2], 0), ([3, 6], 7)]


@pytest.mark.parametrize(
    ("regions", "size", "message"),
    [
        ('map = ["town forrest"]', 10, 'regions.map: row 1, column 2: no biome named "forrest". Did you mean "forest"'),
        ('map = ["town town", "town"]', 10, "regions.map: row 2 has 1 biomes, but row 1 has 2"),
        ('map = ""', 10, "regions.map: has no biomes"),
        ("grid = 1_000_000", 10, "regions.grid: is 1,000,000 by 1,000,000 regions, and a side must be from 1 to 32"),
        ("grid = [3, 0]", 10, "a side must be from 1 to 32"),
        ('grid = "3x3"', 10, "regions.grid: must be a whole number, or two"),
        ("gird = 3", 10, 'Did you mean "grid"'),
        ("grid = 32", 200, "size: can be 128 at most in a world of 1,024 regions"),
        ("grid = 1", 5000, "size: is that of one region, and must be from 8 to 512"),
        ('biomes.town.spawn = [{ team = "Blue", count = 300_000 }]', 10, "2,700,045 fighters in all"),
        ('biomes.town.spawn = [{ team = "Blu" }]', 10, r'town.spawn\[0\].team: no team named "Blu"'),
        ('biomes.town.spawn = [{ team = "Blue", kind = "rovr" }]', 10, 'Did you mean "rover"'),
        ('biomes.bog.like = "swamp"', 10, 'biomes.bog.like: no stock biome named "swamp"'),
        ('biomes.bog.floor_colour = "green"', 10, "must be a colour"),
        ("biomes.bog.wals = 0.1", 10, 'Did you mean "walls"'),
        ("biomes.bog.crafting.slots = 1", 10, r"changes the scene's \[crafting\] section, but there is none"),
        (f"biomes.bog.crafting.slots = 1\n{CRAFTING}", 10, "slots: must be the same in every region"),
        ("[turns]", 10, "only in real time"),
    ],
)
def test_a_bad_world_is_refused_with_its_place_and_cause(tmp_path, regions, size, message):
    with pytest.raises(InputError, match=message):
        load_scene(scene(tmp_path, regions, ROVERS, size))
