from rulebots import load_scene
from rulebots.view.input.keys import Keyboard
from tests.turns.boards import cell, staged
from tests.view.hands import Hands, systems, words


def frames(controls, count):
    for _ in range(count):
        controls.battle.advance(1 / 60)
    assert controls.battle.error is None


def pixel(controls, point):
    return 640 + point[0] * controls.camera.scale, 360 + point[1] * controls.camera.scale


def test_the_window_plays_the_same_battle_but_takes_its_time(controls_for):
    plain, controls = load_scene("chain-reaction"), controls_for(load_scene("chain-reaction"))
    frames(controls, 60)
    assert controls.world.tick == 0
    controls.battle.speed = 16
    frames(controls, 200)
    controls.world.step()  # the window may be in the middle of a round
    plain.step(controls.world.tick)
    assert (controls.world.digest(), controls.battle.winners) == (plain.digest(), [0])


def test_a_step_is_drawn_between_its_cells(controls_for):
    controls = controls_for(staged("A")[0])
    Hands(controls).click(*pixel(controls, cell(1)))
    frames(controls, 5)
    assert -4 < controls.painter.frame().fighters.x[0] < -3


def test_stepping_shows_current_waiting_and_stale_actions(controls_for):
    controls = controls_for(staged("A^.. #####")[0])
    Hands(controls).click(*pixel(controls, cell(3)))
    seen = []
    for _ in range(3):
        Keyboard(controls).press("F")
        frames(controls, 30)
        seen.append([word for word in words(systems, controls) if word in ("current", "waiting", "stale")])
    assert seen[1:] == [["current", "waiting", "waiting", "waiting"], ["current", "stale", "stale"]]


def test_a_rock_can_be_taken_over_and_has_no_abilities(controls_for):
    controls = controls_for(staged("A.@")[0])
    hands, keys = Hands(controls), Keyboard(controls)
    hands.click(*pixel(controls, cell(2)))
    keys.press("T")
    hands.click(*hands.find("End turn"))
    frames(controls, 2)
    assert words(systems, controls)[:4] == ["rock 0", "● ● ●", "No abilities", "End turn"]


def test_a_refused_click_says_why_and_comma_undoes_the_round(controls_for):
    world, _, pieces = staged("A.......x", [])
    world.systems["turns"].take_over(pieces["A"])
    controls = controls_for(world)
    frames(controls, 2)
    for target in (cell(1), cell(7)):
        Hands(controls).click(*pixel(controls, target))
        frames(controls, 20)
    assert (pieces["A"].position, controls.battle.notice) == (
        cell(1),
        "Cannot move: there is no way there in 2 points.",
    )
    Keyboard(controls).press("COMMA")
    assert (pieces["A"].position, pieces["A"].points) == (cell(0), 3)


def test_tactics_takes_real_clicks_and_keys(desktop):
    desktop.start_narrated("tactics")
    desktop.until_it_says("ranger 14", "Your orders: click a cell")
    desktop.do("mousemove 422 229 click 1 key n")
    desktop.until_it_says("manual: F steps")
    desktop.do("key n")
    desktop.until(lambda shown: [422, 229] in shown["fighters"], "the ranger's step", desktop.shown)
    desktop.until_it_says("Your orders: click a cell")
    desktop.do("key Return")
    desktop.until_it_says("Move|Strike|Push|End turn")
    assert desktop.quit() == ""
