"""Any number of threads plays the same battle, and so do lists of separate objects."""

import gc
import threading

import pytest

from rulebots import InputError, Rule, World, load_scene
from rulebots.engine import threads
from rulebots.rules import AttackEnemy, Cooldown, Die, FindEnemy, FollowEnemy
from tests.compiler.natural_rules import FocusFire, Summoner, ThreatTable
from tests.rules.test_library import everything
from tests.tools import always, brawl


def digests(world, count, ticks=120):
    world.threads = count
    world.prepare()
    for _ in range(ticks // 20):
        world.step(20)
        yield world.digest()


@pytest.mark.parametrize(
    "make",
    [
        lambda: everything(compile=True),
        lambda: brawl([ThreatTable(), FocusFire(), Summoner()], compile=True, count=90, collisions=True),
        lambda: load_scene("kingdom"),
        lambda: load_scene("duel"),
    ],
    ids=["tactics", "state", "town", "fewer fighters than threads"],
)
def test_any_number_of_threads_gives_one_digest(make):
    expected = list(digests(make(), 1))
    for count in (2, 5):
        world = make()
        assert list(digests(world, count)) == expected
        assert not world.table.count or len(world.runner.threads._crew._workers) == count - 1


def test_the_number_may_change_in_the_middle_of_a_battle():
    world, expected = brawl([], compile=True, count=60), list(digests(brawl([], compile=True, count=60), 1))
    assert [next(digests(world, count, 20)) for count in (3, 1, 2, 4, 1, 2)] == expected


@pytest.mark.parametrize("culprit", [0, 23])
def test_an_error_on_one_thread_leaves_the_last_whole_tick(culprit):
    def note(me):
        me.memory["n"] += 1 / (me.tick != 1 or me.id != culprit)

    noting = always(note)
    noting.passive = True
    world, expected = brawl([noting], compile=True, threads=3), brawl([noting], compile=True, threads=1)
    world.prepare()
    with pytest.raises(ZeroDivisionError):
        world.step(20)
    expected.step(1)
    assert world.digest() == expected.digest()
    culprit = -1
    world.step(30), expected.step(30)
    assert world.digest() == expected.digest()


@pytest.mark.parametrize("count", [0, -1, 1.5, "2", True, 257])
def test_a_count_that_makes_no_sense_is_refused(count):
    with pytest.raises(InputError, match="threads must be a whole number from 1 to 256"):
        World(threads=count)


@pytest.mark.parametrize(("cores", "fighters", "lanes"), [("4", 100, 1), ("4", 40_000, 3), ("1", 40_000, 1)])
def test_the_default_goes_by_size_and_by_the_cores_that_are_free(monkeypatch, cores, fighters, lanes):
    monkeypatch.setenv("RULEBOTS_THREADS", cores)
    world = World(size=200)
    world.factory.create_many(0, fighters)
    assert (threads.usable_cores(), 1 + len(world.runner.threads.lanes())) == (int(cores), lanes)


class Rest(Rule):
    bonus = 0

    def __init__(self, below, amounts=(0.01,)):
        self.below, self.amounts = below, amounts

    def can_execute(self, me):
        return me.is_alive and me.health < self.below and me.tick % 3 == 0

    def execute(self, me):
        me.heal(me, self.amounts[0] + self.bonus)


def crowd(compile, amounts=tuple, count=1):
    world = World(seed=2, size=7, compile=compile, threads=count)
    rests = [Rest(2 + index % 4 + index / 100, amounts([0.01])) for index in range(40)]
    for index, rest in enumerate(rests):
        world.factory.create(index % 2, rules=[Die(), rest, FindEnemy(), FollowEnemy(), Cooldown(AttackEnemy(), 0.1)])
    world.prepare()
    return world, rests


@pytest.mark.parametrize(("amounts", "count"), [(tuple, 1), (list, 2)])
def test_lists_of_separate_objects_run_together_with_their_own_settings(monkeypatch, amounts, count):
    changes = [
        lambda rests: None,
        lambda rests: setattr(rests[30], "below", 9),
        lambda rests: vars(rests[31]).update(below=9.5),
        lambda rests: monkeypatch.setattr(Rest, "bonus", 0.25),
        lambda rests: rests[32].amounts.insert(0, 0.5) if amounts is list else setattr(rests[32], "amounts", (0.5, 1)),
        lambda rests: setattr(rests[33], "execute", lambda me: me.heal(me, 3)),
    ]
    pair = [crowd(compile, amounts, count) for compile in (True, False)]
    for change in changes:
        for _, rests in pair:
            change(rests)
        for world, _ in pair:
            world.prepare()
            world.step(25)
        assert pair[0][0].digest() == pair[1][0].digest()
        assert len(pair[0][0].runner.groups) < 24


def test_a_profile_has_rows_for_groups_and_not_for_every_list():
    world, _ = crowd(True)
    world.step()
    profile = world.profile()
    world.step()
    assert [row.tested for row in profile.rows() if row.rule == "Die"] == [40]


def test_the_threads_end_with_their_world():
    before = set(threading.enumerate())
    world = brawl([], compile=True, threads=3)
    world.prepare()
    world.step()
    lanes = [thread for thread in set(threading.enumerate()) - before if thread.name == "rulebots lane"]
    del world
    gc.collect()
    for lane in lanes:
        lane.join(5)
    assert [lane.is_alive() for lane in lanes] == [False, False]
