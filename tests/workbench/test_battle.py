import time

import pytest

from rulebots import Rule, World
from rulebots.frame.combat.fallen import LINGER
from rulebots.view.drawing.figures import Field, visible
from rulebots.workbench.changes import Place, Spawn


def duel(**first):
    world = World(compile=False)
    world.factory.create(team=0, position=(-0.4, 0), **first)
    world.factory.create(team=1, position=(0.4, 0))
    return world


@pytest.fixture
def idle(controls_for, monkeypatch):
    """A battle that the machine's speed has no say in."""
    monkeypatch.setattr("rulebots.workbench.battle._BUDGET", 60)
    return controls_for(World(compile=False)).battle


@pytest.mark.parametrize(
    ("fps", "notches", "ticks"), [(60, 0, 60), (144, 0, 60), (20, 0, 60), (60, 2, 240), (60, -1, 30)]
)
def test_ticks_in_a_second_depend_on_the_speed_and_not_the_frame_rate(idle, fps, notches, ticks):
    idle.shift_speed(notches)
    for _ in range(fps):
        idle.advance(1 / fps)
    assert idle.world.tick == ticks


def test_a_long_stall_is_not_made_up(idle):
    idle.advance(30)
    idle.advance(1 / 60)
    assert idle.world.tick == 7


def test_slow_ticks_give_way_to_drawing(controls_for):
    slow = Rule.of(lambda me: True, lambda me: time.sleep(0.02))
    battle = controls_for(duel(rules=[slow])).battle
    battle.shift_speed(99)
    battle.advance(0.1)
    assert battle.world.tick == 1


def test_a_single_step_pauses(idle):
    idle.single_step()
    idle.advance(1)
    assert (idle.world.tick, idle.paused) == (1, True)


def test_watching_does_not_change_the_battle_and_reset_starts_it_again(controls_for):
    watched, unwatched = duel(), duel()
    start = watched.digest()
    battle = controls_for(watched).battle
    for _ in range(40):
        battle.advance(1 / 23)
    unwatched.step(watched.tick)
    assert watched.digest() == unwatched.digest() != start
    battle.change(Spawn(team=2, count=5))
    battle.reset()
    assert watched.digest() == start


def test_a_rule_that_raises_pauses_and_is_shown(controls_for):
    faulty = Rule.of(lambda me: me.tick == 3, lambda me: 1 / 0, name="Faulty")
    battle = controls_for(duel(rules=[faulty])).battle
    for _ in range(10):
        battle.advance(1 / 60)
    assert (battle.paused, battle.world.tick) == (True, 3)
    assert "ZeroDivisionError" in battle.error and "Faulty" in battle.error
    battle.reset()
    assert (battle.paused, battle.error) == (False, None)


def test_a_refused_change_is_a_passing_notice(idle):
    idle.change(Place(team=0, position=(99, 0)))
    assert idle.notice and idle.world.survivors() == [0, 0]
    idle.advance(5)
    assert idle.notice is None


@pytest.mark.parametrize(("count", "ticks"), [(300, 1), (301, 0)])
def test_only_a_large_crowd_waits_for_the_compiler(idle, monkeypatch, count, ticks):
    monkeypatch.setattr(World, "backlog", lambda world: world.table.count)
    idle.change(Spawn(team=0, count=count))
    idle.advance(1 / 60)
    assert idle.world.tick == ticks


def test_a_death_is_drawn_after_the_fighter_is_removed_and_then_fades(controls_for):
    controls = controls_for(duel(health=1))
    battle = controls.battle

    def bodies():
        figures = visible(controls.painter.frame(), controls.camera)
        return figures[figures[:, Field.HEALTH] == 0]

    while battle.world.survivors()[0]:
        battle.single_step()
    for ticks in range(30):
        assert bodies()[:, [Field.TEAM, Field.CHANGED]].tolist() == [[0, ticks]]
        battle.single_step()
    assert len(battle.world.characters) == 1
    for _ in range(LINGER):
        battle.single_step()
    assert len(bodies()) == 0
