"""A rule that never ends is stopped and named."""

import bdb
import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from rulebots import Rule, RuleError, World
from rulebots.core import limits, watchdog
from tests.tools import always


@pytest.fixture(autouse=True)
def short_turns(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TURN_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "_NAP", 0.02)


def spins(me):
    while True:
        pass


def swallows(me):
    while True:
        try:
            while True:
                me.move_towards((me.distance_to((1, 1)), random.uniform(0, 1)))
        except Exception:
            continue


def sleeps(me):
    while True:
        time.sleep(0.01)


def battle(do, compile=False):
    world = World(compile=compile)
    world.factory.create(0, rules=[always(lambda me: me.hurt(me, 1))])
    world.factory.create(0, rules=[Rule.of(lambda me: me.tick == 2, do, "Stuck")])
    return world


@pytest.mark.parametrize(("do", "compile"), [(spins, False), (swallows, False), (sleeps, False), (spins, True)])
def test_it_is_named_with_its_line_and_the_world_is_at_the_last_whole_tick(do, compile):
    world = battle(do, compile)
    if compile:
        world.prepare()
    with pytest.raises(RuleError, match=r"Stuck \(test_watchdog.py, line \d+\): it was still running") as raised:
        world.step(5)
    assert int(str(raised.value).split("line ")[1].split(")")[0]) - do.__code__.co_firstlineno in range(1, 7)
    unbroken = battle(do)
    unbroken.step(2)
    assert world.digest() == unbroken.digest()


def test_so_it_is_in_another_thread():
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(battle(spins).step, 5).exception(), RuleError)


def test_many_short_turns_may_add_up_to_more():
    world = World(compile=False)
    world.factory.create_many(0, 60, rules=[always(lambda me: time.sleep(0.005))])
    world.step()
    assert world.tick == 1


def test_time_in_a_debugger_does_not_count():
    class Dawdler(bdb.Bdb):
        def user_line(self, frame):
            time.sleep(0.4)
            self.set_continue()

    def pauses(me):
        Dawdler().set_trace()
        me.die()

    world = battle(pauses)
    world.step(3)
    assert len(world.characters) == 1
