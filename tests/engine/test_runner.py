import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Actor, Rule, World
from tests.tools import brawl


class Coin(Rule):
    """Applies on the turns that its bits pick, and folds all that it does into one number."""

    def __init__(self, mark, bits, passive=False):
        self.mark, self.bits, self.passive = mark, bits, passive

    def note(self, me, what):
        me.memory["story"] = (me.memory["story"] * 31 + self.mark * 4 + what) % 1_000_003

    def can_execute(self, me):
        return self.bits // 2 ** ((me.tick + me.id) % 6) % 2

    def execute(self, me):
        self.note(me, 1)


class HookedCoin(Coin):
    def on_enter(self, me):
        self.note(me, 2)

    def on_exit(self, me):
        self.note(me, 3)


class PythonCoin(HookedCoin):
    def execute(self, me):
        self.note(me, int(str(1)))


class Stand:
    def __init__(self, id):
        self.id, self.tick, self.memory = id, 0, {"story": 0}


coins = st.tuples(
    st.sampled_from([Coin, HookedCoin, PythonCoin]), st.integers(0, 63), st.sampled_from([False, False, True])
)


@given(st.lists(st.lists(coins, max_size=5), min_size=1, max_size=3), st.booleans())
def test_a_batch_does_what_each_actor_would(lists, compile):
    lists = [
        [cls(mark, bits, passive and cls is Coin) for mark, (cls, bits, passive) in enumerate(rows)] for rows in lists
    ]
    world = World(compile=compile)
    actors = [Actor(Stand(id), lists[id % len(lists)]) for id in range(7)]
    for actor in actors:
        world.factory.create(0, rules=actor.rules)
    world.prepare()
    for tick in range(12):
        if tick == 7:
            actors[0].rules = world.actors[0].rules = lists[-1]
        world.step()
        for actor, row in zip(actors, world.actors, strict=True):
            assert actor.act() is row.current
            assert actor.me.memory["story"] == row.me.memory["story"]
            actor.me.tick += 1


def test_on_exit_is_called_once_on_removal():
    log = []

    class Leave(Rule):
        def can_execute(self, me):
            return True

        def execute(self, me):
            if me.id == 0:
                me.die()

        def on_exit(self, me):
            log.append(me.id)

    world = World(compile=False)
    world.factory.create_many(0, 3, rules=[Leave()])
    world.step(3)
    world.characters.unregister(2)
    world.step(3)
    assert (log, len(world.actors), world.survivors()) == ([0, 2], 1, [1, 0])


def test_a_list_assigned_during_a_tick_starts_on_the_next():
    world, log = World(compile=False), []
    second = Rule.of(bool, lambda me: log.append(me.tick))
    world.factory.create(0, rules=[Rule.of(bool, lambda me: setattr(world.actors[0], "rules", [second]))])
    world.step(3)
    assert log == [1, 2]


def test_a_profile_counts_tests_and_choices():
    world = brawl([Coin(0, 1, passive=True), PythonCoin(1, 3)], compile=True, count=6)
    world.prepare()
    profile = world.profile()
    world.step(6)
    passive, python, die = profile.rows()[:3]
    assert [(row.tested, row.chosen) for row in (passive, python, die)] == [(36, 6), (36, 12), (24, 0)]
    assert (passive.status, die.status, die.kinds) == ("compiled", "compiled", ("medic", "soldier"))
    assert python.status.startswith("Python, because `int(str(1))` needs a number, not a str; ")


def test_lists_that_nobody_holds_are_dropped():
    world = World(compile=False)
    world.factory.create_many(0, 3, rules=[])
    world.characters.unregister(2)
    for tick in range(200):
        world.actors[0].rules = [Coin(tick, 63)]
        world.step()
        assert world.actors[0].current.mark == tick
    assert len(world.runner.batches) < 25


def test_ctrl_c_while_the_engine_compiles_leaves_the_last_whole_tick(monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    world = World(compile=False)
    me = world.factory.create(0, rules=[Rule.of(bool, lambda me: me.hurt(me, 1))])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(world._ticker.compiling, "link", interrupt)
        world.step()
    world.step()
    assert (world.tick, me.health) == (1, 4)
