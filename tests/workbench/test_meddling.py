"""Whatever a program writes behind the workbench's back is there again after a rewind."""

from dataclasses import dataclass

import pytest

from rulebots import Rule, World
from rulebots.workbench import Workbench, imprint


@dataclass
class Mind:
    goal: float = 0


class Follow(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
        goal = me.memory["goal"] + me.stats["mana"] + me.team_memory["goal"] + me.place("home").x
        me.move_towards(me.recall("friend") or (goal, 0))
        me.hurt(me, 0.01)


def battle():
    world = World(compile=False)
    world.places["home"] = (0, 0)
    me, other = (world.factory.create(team, (0, 3 * team), [Follow()], mana=0) for team in (0, 1))
    return Workbench(world), me, other


WRITES = {
    "memory": lambda world, me, other: me.memory.__setitem__("goal", 5),
    "a new memory": lambda world, me, other: me.memory.__setitem__("new", 5),
    "a stat": lambda world, me, other: me.stats.__setitem__("mana", 5),
    "team memory": lambda world, me, other: me.team_memory.add("goal", 5),
    "state": lambda world, me, other: setattr(me.state(Mind), "goal", 5),
    "team state": lambda world, me, other: setattr(me.team_state(Mind), "goal", 5),
    "remember": lambda world, me, other: me.remember("friend", other),
    "an enemy": lambda world, me, other: me.set_enemy(other),
    "a place": lambda world, me, other: world.places.__setitem__("home", (5, 0)),
    "a command": lambda world, me, other: me.hurt(other, 1),
    "a built-in stat": lambda world, me, other: setattr(me, "speed", 7),
    "health": lambda world, me, other: setattr(me, "health", 1),
    "a position": lambda world, me, other: setattr(me, "x", 1),
    "a list of rules": lambda world, me, other: setattr(world.actors[me.id], "rules", []),
    "a column": lambda world, me, other: world.table.array("stats.mana").fill(7),
}


def assert_replays(bench):
    digests = []
    for _ in range(5):
        bench.step()
        digests.append((bench.world.tick, bench.world.digest()))
    for tick, digest in digests:
        bench.seek(0)
        bench.seek(tick)
        assert bench.world.digest() == digest


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_write_between_ticks_is_replayed(write):
    bench, me, other = battle()
    bench.step(3)
    write(bench.world, me, other)
    assert_replays(bench)


@pytest.mark.parametrize("name", [name for name in WRITES if name not in ("a column", "a new memory")])
def test_so_it_is_where_columns_are_too_long_to_copy(name, monkeypatch):
    monkeypatch.setattr(imprint, "_LARGEST", 100)
    bench, me, other = battle()
    bench.world.factory.create_many(2, 100, rules=[])
    bench.step(3)
    WRITES[name](bench.world, me, other)
    assert_replays(bench)


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_listeners_write_is_replayed(write):
    bench, me, other = battle()
    bench.world.on_damage(lambda hurt, amount: hurt.tick == 3 and write(bench.world, me, other))
    assert_replays(bench)


def test_reading_in_the_past_keeps_the_future():
    bench, me, _ = battle()
    bench.step(9)
    bench.seek(3)
    assert (me.memory["unheard of"], me.team_memory["nor this"], me.has_effect("stun")) == (0, 0, False)
    bench.step()
    assert bench.end == 9
