import pytest

from rulebots import InputError, RuleError, World
from tests.tools import always, once


def test_allies_fight_together_and_win_together():
    world = World(size=8)
    world.teams.ally(0, 2)
    everyone = [world.factory.create(team, (team - 1, 0)) for team in range(3)]
    assert (everyone[0].nearest_ally(), everyone[2].nearest_enemy()) == (everyone[2], everyone[1])
    assert (world.run(600), world.winners, world.survivors()) == (0, [0, 2], [1, 0, 1])


def test_team_memory_lands_at_the_end_of_the_tick():
    def report(me):
        me.team_memory.add("count")
        me.team_memory["leader"] = me.id
        assert me.team_memory["count"] == 0

    leaders = set()
    for seed in range(20):
        world = World(seed=seed, compile=False)
        world.factory.create_many(0, 3, rules=[once(report)])
        world.step()
        assert (world.teams.memory(0)["count"], world.teams.memory(1)["count"]) == (3, 0)
        leaders.add(world.teams.memory(0)["leader"])
    assert leaders == {0, 1, 2}


def test_places_are_known_by_name():
    world = World(compile=False)
    world.places["hill"] = (3, 4)
    me = world.factory.create(0)
    assert (me.place("hill"), dict(world.places)) == ((3, 4), {"hill": (3, 4)})
    with pytest.raises(RuleError, match='Did you mean "hill"'):
        me.place("hil")


def test_a_rule_spawns_a_kind_on_its_own_spot():
    world = World(compile=False)
    world.factory.define("imp", rules=[], speed=7)
    world.factory.create(3, (1, 2), [once(lambda me: (me.spawn("imp"), me.spawn("imp")))])
    world.step(2)
    assert [(me.team, me.position, me.speed, me.age) for me in world.characters][1:] == [(3, (1, 2), 7, 1)] * 2


def test_a_battle_waits_for_its_waves():
    world = World(compile=False)
    world.factory.create(0, rules=[])
    world.factory.define("dummy", rules=[])
    world.factory.add_wave(1, 2, (1, 1, 2, 2), "dummy", at=0.5, every=0.25, times=2)
    start, counts = world.snapshot(), []
    for ticks in (29, 1, 15, 60):
        assert not world.decided
        world.step(ticks)
        counts.append(world.survivors()[1])
    assert counts == [0, 2, 4, 4]
    world.restore(start)
    world.step(30)
    assert world.survivors() == [1, 2]
    with pytest.raises(InputError, match="lie ahead"):
        world.factory.add_wave(1, 2, at=0.1)


def test_a_victory_of_ones_own():
    world = World(compile=False)
    for team in (0, 1):
        world.factory.create(team, rules=[always(lambda me: me.team_memory.add("score", me.team))])
    world.victory = lambda world: 1 if world.teams.memory(1)["score"] >= 10 else None
    assert (world.run(100), world.tick) == (1, 10)
