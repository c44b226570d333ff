import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import InputError, Rule, World, why
from rulebots.rules import Die
from rulebots.workbench import keyframes
from rulebots.workbench.bench import Workbench
from rulebots.workbench.changes import Place, Spawn
from tests.tools import always
from tests.workbench.battles import every_system


def bench_of(count=3, **options):
    world = World(seed=2, size=4, compile=False)
    for team in (0, 1):
        world.factory.create_many(team, count, max_health=2, cooldown=0.3)
    return Workbench(world, **options)


def digests(bench, ticks):
    found = {}
    for _ in range(ticks):
        bench.step()
        found[bench.world.tick] = bench.world.digest()
    return found


def names(bench, id=0):
    return [rule.name for rule in bench.world.actors[id].rules]


@given(spawns=st.lists(st.integers(0, 130), max_size=4), stops=st.lists(st.integers(0, 130), min_size=1, max_size=3))
def test_any_tick_comes_back_as_it_was_and_plays_on_the_same(spawns, stops):
    bench, seen = bench_of(2), []
    for tick in range(140):
        for _ in range(spawns.count(tick)):
            bench.change(Spawn(tick % 2))
        seen.append(bench.world.digest())
        bench.step()
    for stop in stops:
        bench.seek(stop)
        assert [bench.world.digest(), *digests(bench, 5).values()] == seen[stop : stop + 6]
    assert bench.end == 140


def test_a_change_drops_the_future_and_a_refused_one_does_not():
    bench = bench_of()
    bench.step(20)
    bench.change(Spawn(2, 5))
    bench.seek(10)
    with pytest.raises(InputError, match="off the arena"):
        bench.change(Place(0, (99, 0)))
    assert bench.end == 20
    bench.change(Place(0, (1, 1)))
    assert (bench.end, bench.log, bench.history.chart().ticks.tolist()) == (10, [(10, Place(0, (1, 1)))], [0, 6])
    bench.step(20)
    assert len(bench.world.survivors()) == 2


def test_listeners_hear_each_death_once():
    bench, deaths = bench_of(), []
    bench.world.on_death(lambda me: deaths.append(me.id))
    bench.step(100)
    heard = deaths[:]
    bench.seek(0)
    bench.step(100)
    assert deaths == heard != []


@pytest.mark.parametrize("logged", [False, True])
def test_what_a_listener_does_to_the_world_is_replayed(logged):
    bench = bench_of()
    bench.world.on_death(lambda me: bench.change(Spawn(me.team)) if logged else bench.world.factory.create(me.team))
    first = digests(bench, 100)
    bench.seek(0)
    assert (digests(bench, 100), bench.world.table.next_id > 6) == (first, True)


def test_a_fighter_made_behind_the_benchs_back_is_kept():
    bench = bench_of()
    bench.step(5)
    bench.world.factory.create(3)
    bench.step(5)
    expected = bench.world.digest()
    bench.seek(0)
    bench.seek(10)
    assert bench.world.digest() == expected


def test_an_edit_made_before_rewinding_shows_the_past_as_it_was_and_then_plays():
    bench = bench_of()
    past = digests(bench, 15)
    bench.switch_rule(0, 3, on=False)
    bench.seek(5)
    assert (bench.world.digest(), bench.edits_ahead, len(names(bench))) == (past[5], True, 4)
    bench.step(100)
    assert (names(bench), bench.world.survivors()) == (["Die", "FindEnemy", "FollowEnemy"], [3, 3])
    assert [tick for tick, _ in bench.log] == [5]


def test_an_edit_after_rewinding_adds_to_those_ahead():
    bench = bench_of()
    bench.step(10)
    bench.move_rule(0, 3, to=0)
    bench.seek(5)
    bench.switch_rule(0, 0, on=False)  # Die, as the rewound list shows it
    assert [(entry.name, entry.on) for entry in bench.lineup(0)][:2] == [("AttackEnemy", True), ("Die", False)]
    bench.switch_rule(0, 1, on=True)
    bench.change(Spawn(0))
    assert names(bench, 6) == names(bench, 5) == ["AttackEnemy", "Die", "FindEnemy", "FollowEnemy"]


def test_an_edit_leaves_the_current_rule_and_spares_other_lists():
    class Guard(Rule):
        can_execute = execute = lambda self, me: True

        def on_exit(self, me):
            me.memory["left"] += 1

    world = World(compile=False)
    guard, other = world.factory.create(0, rules=[Guard()]), world.factory.create(0, rules=[Die()])
    bench = Workbench(world)
    bench.step()
    bench.switch_rule(guard.id, 0, on=False)
    assert (guard.memory["left"], names(bench, guard.id), names(bench, other.id)) == (1, [], ["Die"])


def test_restart_keeps_edits_and_drops_spawns():
    bench = bench_of()
    bench.change(Spawn(2))
    bench.step(10)
    bench.switch_rule(0, 0, on=False)
    bench.restart()
    assert (bench.world.tick, bench.end, bench.world.survivors(), len(names(bench))) == (0, 0, [3, 3], 3)


def test_short_of_memory_the_last_minute_is_thinned_and_older_ticks_go(monkeypatch):
    monkeypatch.setattr(keyframes, "MINUTE", 600)
    bench = bench_of(1, memory=2000)
    bench.world.factory.create(0, rules=[always(lambda me: me.move_towards((me.random(), 0)))], max_health=1e6)
    seen = digests(bench, 2000)
    assert (0 < bench.start <= 1400, bench._timeline.keyframes.size <= 2000) == (True, True)
    assert bench.history.chart().ticks[0] >= bench.start
    bench.seek(0)
    assert bench.world.digest() == seen[bench.start]


def test_a_rule_that_raises_leaves_the_bench_usable():
    bench = bench_of()
    faulty = bench.world.factory.create(0, rules=[Rule.of(lambda me: 1 / (3 - me.tick), lambda me: None)])
    with pytest.raises(ZeroDivisionError):
        bench.step(10)
    bench.switch_rule(faulty.id, 0, on=False)
    bench.step(2)
    assert (bench.world.tick, bench.end) == (5, 5)


def test_every_system_rewinds_and_is_not_disturbed_by_looking():
    bench, plain = Workbench(every_system()), every_system()
    for _ in range(9):
        bench.step(10)
        for me in bench.world.characters:
            assert "error" not in [verdict.outcome for verdict in why(bench.world, me).rules]
    plain.step(90)
    assert bench.world.digest() == plain.digest()
    bench.seek(3)
    bench.step(87)
    assert bench.world.digest() == plain.digest()
