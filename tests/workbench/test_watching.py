from rulebots import Rule, World
from rulebots.workbench.bench import Workbench
from rulebots.workbench.pauses import Pause


def duel():
    """Blue finds its enemy, walks for three ticks, and kills with one blow."""
    world = World(compile=False)
    world.factory.create(0, (0, 0), damage=5)
    world.factory.create(1, (1.1, 0), speed=0, reach=0)
    return Workbench(world)


def named(bench, numbers):
    return [bench.history.names[number] if number >= 0 else None for number in numbers]


def test_the_strip_of_choices_follows_a_rewind():
    bench = duel()
    bench.step(6)
    assert named(bench, bench.history.choices(0, 4)) == ["FollowEnemy", "FollowEnemy", "AttackEnemy", None]
    bench.seek(2)
    assert named(bench, bench.history.choices(0, 4)) == [None, "FindEnemy", "FollowEnemy"]
    assert bench.history.choices(99, 2) == [-1, -1]


def test_rules_keep_their_numbers_through_an_edit():
    bench = duel()
    bench.step(2)
    before = bench.history.current().tolist()
    bench.move_rule(0, 2, to=0)
    bench.step()
    assert bench.history.current().tolist() == before == [2, 2]


def test_the_chart_counts_survivors_and_rules():
    bench = duel()
    bench.step(12)
    chart = bench.history.chart()
    assert (chart.ticks.tolist(), chart.survivors.tolist()) == ([0, 6, 12], [[1, 1], [1, 0], [1, 0]])
    walkers = Workbench(World(compile=False))
    walkers.world.factory.create(0, (-9, 0))
    walkers.world.factory.create(2, (9, 0))
    walkers.step(60)
    chart = walkers.history.chart(points=3)
    assert (len(chart.ticks), chart.survivors[-1].tolist(), chart.rules[-1].tolist()) == (3, [1, 0, 1], [0, 0, 2, 0])


def test_pausing_on_a_rule_whose_fighter_is_removed_by_it():
    bench = duel()
    bench.pauses.on_rule = "Die"
    assert (bench.step(100), bench.world.tick) == (Pause("Fighter 1 chose Die", 1), 6)
    bench.seek(0)
    assert (bench.step(100).id, bench.world.tick) == (1, 6)


def test_staying_on_a_rule_does_not_pause_again():
    bench = duel()
    bench.pauses.on_rule = "FollowEnemy"
    assert (bench.step(9).id, bench.step(9)) == (0, None)


def test_pausing_on_a_passive_rule():
    bench, rest = duel(), Rule.of(lambda me: me.tick in (3, 4, 8), lambda me: None, "Rest")
    rest.passive = True
    bench.world.factory.create(-1, rules=[rest])
    bench.pauses.on_rule = "Rest"
    assert [(bench.step(20).reason, bench.world.tick) for _ in range(2)] == [("Rest ran", 4), ("Rest ran", 9)]


def test_pausing_when_the_selected_fighter_changes_rule():
    bench = duel()
    bench.step(2)
    bench.selected, bench.pauses.on_switch = 0, True
    assert bench.step(100).reason == "Fighter 0 went from FollowEnemy to AttackEnemy"
    assert bench.why().last == "AttackEnemy"
    bench.selected = 99
    assert (bench.why(), bench.step(5)) == (None, None)
