import pytest

from rulebots import Rule, World
from rulebots.rules import Cooldown, FindEnemy, FirstOf, Flee
from rulebots.view.drawing.figures import Field, visible
from rulebots.view.panels.inspector import inspector
from rulebots.view.widgets import Text
from tests.view.hands import Hands, words


@pytest.fixture
def hands(controls_for):
    """With fighter 0, in the middle of the window, selected after a tick of a duel."""
    world = World(compile=False)
    world.factory.create(team=0, position=(0, 0))
    world.factory.create(team=1, position=(3, 0))
    hands = Hands(controls_for(world))
    hands.controls.battle.single_step()
    hands.click(642, 361)
    return hands


def rules_of(hands):
    return [rule.name for rule in hands.controls.world.actors[0].rules]


def play(battle, frames):
    battle.toggle_pause()
    for _ in range(frames):
        battle.advance(1 / 60)


def test_a_click_on_a_fighter_explains_it_and_places_nobody(hands):
    said = "|".join(words(inspector, hands.controls))
    assert "FollowEnemy|yes|has_enemy = True|close_to_enemy = False" in said and "enemy|fighter 1" in said
    assert hands.controls.world.survivors() == [1, 1]


def test_a_click_on_the_ground_places_and_one_on_a_card_does_not(hands):
    hands.click(500, 500)
    hands.click(*hands.find("State"))
    assert hands.controls.world.survivors() == [2, 1]


def test_the_cross_and_a_right_click_close_it(hands):
    hands.click(*hands.find("\N{MULTIPLICATION SIGN}"))
    assert words(inspector, hands.controls) == []
    hands.click(640, 360)
    assert hands.controls.selected.id == 0
    hands.click(500, 500, primary=False)
    assert hands.controls.selected is None


def test_arrows_reorder_and_the_swatch_switches(hands):
    hands.click(*hands.find("▲", beside="AttackEnemy"))
    hands.click(*hands.find("▼", beside="Die"))
    assert rules_of(hands) == ["FindEnemy", "Die", "AttackEnemy", "FollowEnemy"]
    x, y = hands.find("FollowEnemy")
    hands.click(x - 15, y)
    assert rules_of(hands) == ["FindEnemy", "Die", "AttackEnemy"]
    hands.click(x - 15, hands.find("off", beside="FollowEnemy")[1])
    assert rules_of(hands)[-1] == "FollowEnemy"


def test_the_dot_pauses_when_that_rule_fires_and_selects_who_fired_it(hands):
    x, y = hands.find("▼", beside="AttackEnemy")
    hands.click(x + 20, y)
    hands.controls.select(None)
    play(battle := hands.controls.battle, 60)
    assert (battle.paused, battle.world.tick, hands.controls.selected.id) == (True, 27, 0)
    assert hands.find("Paused: Fighter 0 chose AttackEnemy")


def test_it_can_pause_when_the_selected_fighter_changes_rule(hands):
    hands.click(*hands.find("Pause when it changes rule"))
    play(battle := hands.controls.battle, 60)
    assert battle.reason == "Fighter 0 went from FindEnemy to FollowEnemy"


def test_dragging_the_timeline_rewinds_and_brings_back_the_dead(hands):
    play(battle := hands.controls.battle, 300)
    assert hands.find("Not here at this tick. Rewind to see it.")
    hands.drag((800, 21), (593, 200))
    assert battle.paused and battle.world.tick == pytest.approx(battle.bench.end / 2, abs=1)
    assert hands.find("fighter 0") and hands.controls.camera.x == 0


def test_a_long_list_scrolls_to_its_end(controls_for):
    world = World(compile=False)
    world.factory.create(0, rules=[Rule.of(lambda me: me.tick < 0, print, name=f"Rule{n}") for n in range(40)])
    hands = Hands(controls_for(world))
    hands.controls.select(0)
    assert "reach" not in words(inspector, hands.controls)
    for _ in range(60):
        hands.look()
        hands.mouse.scroll(1100, 400, up=-1)
    assert {"Rule39", "reach"} <= set(words(inspector, hands.controls)) and hands.controls.camera.zoom == 1


def test_colouring_by_rule_tells_rules_apart_and_not_teams(hands):
    battle = hands.controls.battle
    battle.single_step()
    hands.click(500, 500)
    battle.single_step()
    cloth = visible(hands.controls.painter.frame(), hands.controls.camera, by_rule=True)[:, Field.CLOTH]
    assert cloth[0] == cloth[1] != cloth[2]


def test_combinators_are_shown_nested(controls_for):
    world = World(compile=False)
    world.factory.create(0, rules=[FirstOf(Cooldown(Flee(), 1), FindEnemy())])
    world.factory.create(1)
    (controls := controls_for(world)).select(0)
    left = {widget.text: widget.x for widget in inspector(controls) if isinstance(widget, Text)}
    assert left["FirstOf"] < left["Cooldown"] == left["FindEnemy"] < left["Flee"]


def test_it_lists_effects_levels_and_team_memory_and_leaves_out_unused_stats(controls_for):
    world = World(compile=False)
    sting = Rule.of(lambda me: me.tick == 0, lambda me: me.give_effect(me, "poison", 2))
    world.factory.create(0, rules=[sting], learning=1800)
    world.teams.memory(0)["alarm"] = 3
    world.step(2)
    (controls := controls_for(world)).select(0)
    said = "|".join(words(inspector, controls))
    assert all(fact in said for fact in ("poison|2.0 s", "level|1", "Team memory|alarm|3")) and "armour" not in said


def test_it_lists_the_lines_that_run_and_their_commands(hands):
    said = "|".join(words(inspector, hands.controls))
    assert "What it does next|FollowEnemy.execute, in basics.py|" in said and "| → move_towards(<fighter 1>)|" in said
