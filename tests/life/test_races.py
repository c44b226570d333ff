import numpy as np
import pytest

from rulebots.life.epidemics import census, dominant, hear_census
from rulebots.rules import Die
from tests.life.lands import creature, land


def herd(world, count, team=0, **stats):
    return [creature(world, team=team, **stats) for _ in range(count)]


def test_the_old_die_within_a_fifth_of_their_lifespan():
    world = land()
    world.step()
    herd(world, 30, lifespan=5)
    counts = []
    for seconds in (4, 1, 1.02):
        world.step(round(60 * seconds))
        counts.append(world.survivors()[0])
    assert (counts[0], 5 < counts[1] < 25, counts[2]) == (30, True, 0)


def test_founders_differ_in_age():
    world = land()
    founders = herd(world, 40, lifespan=100)
    world.step()
    ages = sorted(me.lived for me in founders)
    assert ages[0] < 10 < 60 < ages[-1] < 70.1


def test_a_child_is_of_its_parents_race_and_starts_young():
    world = land(capacity=3)
    world.factory.define("deer", [], speed=4, view_angle=300, lifespan=1000)
    herd(world, 2, team=2, kind="deer", fertility=600)
    world.step(61)
    *_, child = world.characters
    assert (len(world.characters), child.team, child.kind, child.speed, child.is_adult) == (3, 2, "deer", 4, False)


@pytest.mark.parametrize(
    ("one", "other"),
    [({}, {"team": 1}), ({"hunger": 0.8},) * 2, ({"lifespan": 1000},) * 2],
    ids=["strangers", "hungry", "young"],
)
def test_some_have_no_children(one, other):
    world = land(capacity=10)
    world.step()
    creature(world, fertility=600, **one)
    creature(world, fertility=600, **other)
    world.step(121)
    assert len(world.characters) == 2


def test_the_last_two_of_a_race_have_children_however_far_apart():
    world = land(capacity=3)
    creature(world, at=(-9, -9), fertility=600, lifespan=0)
    creature(world, at=(9, 9), fertility=600, lifespan=0)
    world.step(61)
    assert len(world.characters) == 3


def test_births_stop_at_the_capacity_even_if_no_body_is_removed():
    world = land(capacity=25)
    world.factory.define("fly", [], fertility=1e6, lifespan=3, appetite=0)
    world.factory.create_many(0, 5, (0, 0, 1, 1), kind="fly")
    world.step(600)
    assert len(world.characters) == 25


@pytest.mark.parametrize(
    ("counts", "teams"),
    [([50, 50], []), ([63, 37], [0]), ([62, 38], []), ([100, 0], []), ([9, 1], []), ([40, 0, 40, 10], [0, 2])],
)
def test_who_is_dominant(counts, teams):
    assert dominant(np.array(counts), 1.25) == teams


def test_an_epidemic_takes_the_oldest_and_most_experienced_first():
    world = land(epidemics=True, check_every=2, toll=0.25)
    world.step()
    veteran, deaths = None, []
    for _ in range(12):
        veteran = creature(world, Die())
        world.step(3)
    world.table.experience[world.table.slot_of(veteran.id)] = 1
    herd(world, 2, team=1)
    world.on_death(lambda me: deaths.append(me.id))
    world.step(100)
    assert [me.id for me in world.characters if me.is_sick] == [11]
    world.step(14 * 60)
    assert (deaths, world.survivors(), world.systems["life"].outbreaks) == ([11, 0, 1], [9, 2], 1)


@pytest.mark.parametrize(("epidemics", "heard", "left"), [(False, None, [20, 4]), (True, [100, 400], [20, 2])])
def test_dominance_is_judged_over_the_whole_world_once_that_is_known(epidemics, heard, left):
    world = land(epidemics=epidemics, check_every=20, toll=0.5)
    herd(world, 20)
    herd(world, 4, team=1)
    assert census(world.table)[:3].tolist() == [20, 4, 0]
    if heard:
        hear_census(world.table, np.pad(heard, (0, 30)))
    world.step(35 * 60)
    assert world.survivors() == left
