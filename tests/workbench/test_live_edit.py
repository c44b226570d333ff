import math
import time
from pathlib import Path

import pytest

from rulebots import load_scene, save
from rulebots.workbench import Spawn
from rulebots.workbench.bench import Workbench

SCENE = """
size = 12
[kinds.coward]
speed = 3
rules = ["Die", "flee.py:Flee", "FindEnemy", "FollowEnemy", "AttackEnemy"]
[[teams]]
spawn = [{ kind = "coward", position = [0, 0], health = 3 }]
[[teams]]
spawn = [{ position = [-2, 0] }]
"""

FLEE = """
from limits import LOW
class Flee:
    def can_execute(self, me):
        return me.has_enemy and me.health < LOW
    def execute(self, me):
        me.move_away_from(me.enemy)
"""


@pytest.fixture
def bench(write):
    write("flee.py", FLEE)
    write("limits.py", "LOW = 0")
    with Workbench(load_scene(write("scene.toml", SCENE), compile=False), live=True) as bench:
        bench.selected = 0
        bench.step(5)
        yield bench


def wait(bench, until=None):
    """Poll as a window would. Returns the notice."""
    deadline = time.monotonic() + 10
    while time.monotonic() < deadline:
        notice = bench.poll()
        if until() if until else notice:
            return notice
        time.sleep(0.005)
    pytest.fail("the save was not noticed")


def test_read_the_reason_rewind_fix_and_the_outcome_changes(bench, write):
    bench.step(200)
    assert bench.world.survivors() == [0, 1]
    bench.seek(100)
    assert str(bench.why()["Flee"]) == "Flee: no. has_enemy = True, health = 1"
    write("limits.py", "LOW = 2")
    assert wait(bench) == "Reloaded"
    bench.step(105)
    assert bench.world.survivors() == [1, 1]


def test_a_save_by_rename_keeps_position_health_and_memory(bench, write):
    me = bench.world.characters[0]
    me.memory["fear"] = 4
    before = me.position, me.health, 4
    Path(write("flee.tmp", FLEE.replace("< LOW", "> LOW"))).replace("flee.py")
    wait(bench)
    assert ((me.position, me.health, me.memory["fear"]), bench.why().chosen) == (before, "Flee")


def test_a_broken_save_keeps_the_last_good_rules_until_its_missing_module_is_written(bench, write):
    write("flee.py", FLEE.replace("limits", "more"))
    wait(bench, lambda: bench.load_error)
    assert "No module named 'more' (flee.py, line 1)" in bench.load_error
    bench.step()
    assert (bench.log, bench.why().chosen) == ([], "FollowEnemy")
    write("more.py", "LOW = 9")
    wait(bench)
    assert (bench.load_error, bench.why().chosen) == (None, "Flee")
    write("more.py", "LOW = 0")
    wait(bench)
    assert bench.why().chosen == "FollowEnemy"


def test_undoing_a_broken_save_clears_the_error_and_keeps_the_future(bench, write):
    bench.seek(2)
    write("scene.toml", "size = [")
    wait(bench, lambda: bench.load_error)
    write("scene.toml", SCENE)
    wait(bench, lambda: not bench.load_error)
    assert (bench.end, bench.log) == (5, [])


def test_the_scene_changes_stats(bench, write):
    write("scene.toml", SCENE.replace("speed = 3", "max_health = 2\nstats = { mana = 4 }"))
    assert wait(bench) == "Reloaded"
    me, other = bench.world.characters
    assert (me.speed, me.health, me.stats["mana"], other.health) == (2.5, 2, 4, 5)
    bench.seek(4)
    assert (me.speed, me.health) == (3, 3)


def test_switches_outlast_a_reload_unless_the_scene_lists_other_rules(bench, write):
    bench.switch_rule(0, 1, on=False)
    write("limits.py", "LOW = 9")
    wait(bench)
    assert bench.why().chosen == "FollowEnemy"
    bench.switch_rule(0, 1, on=True)
    assert bench.why().chosen == "Flee"
    bench.switch_rule(0, 1, on=False)
    write("scene.toml", SCENE.replace('"Die", ', ""))
    wait(bench)
    assert bench.why().chosen == "Flee"


def test_a_slow_import_holds_up_no_frame(bench, write):
    write("limits.py", "import pathlib, time\npathlib.Path('begun').touch()\ntime.sleep(0.5)\nLOW = 9")
    wait(bench, Path("begun").exists)
    assert (bench.poll(), bench.why().chosen) == (None, "FollowEnemy")
    wait(bench)
    assert bench.why().chosen == "Flee"


def test_a_stat_that_is_removed_goes_back_to_its_default(bench, write):
    me = bench.world.characters[0]
    write("scene.toml", SCENE.replace("speed = 3", "sight = 4\nshot_speed = 5"))
    wait(bench)
    assert (me.stats["sight"], me.stats["shot_speed"]) == (4, 5)
    write("scene.toml", SCENE)
    wait(bench)
    assert (me.stats["sight"], me.stats["shot_speed"]) == (math.inf, 20)


def test_a_new_place_is_there_for_the_rule_that_names_it_even_after_a_rewind(bench, write):
    guard = '{ rule = "Guard", post = "hill", radius = 0 }'
    write("scene.toml", SCENE.replace('"flee.py:Flee"', guard) + "[places]\nhill = [5, 5]")
    assert wait(bench) == "Reloaded"
    bench.restart()
    bench.step()
    assert (bench.why().chosen, bench.world.places["hill"]) == ("Guard", (5, 5))


def test_victory_follows_its_file(bench, write):
    write("win.py", "def won(world):\n    return 1")
    write("scene.toml", f'victory = "win.py:won"{SCENE}')
    wait(bench, lambda: bench.world.winner == 1)
    write("win.py", "def won(world):\n    return 0")
    wait(bench, lambda: bench.world.winner == 0)
    write("scene.toml", SCENE)
    wait(bench, lambda: not bench.world.decided)


def test_a_new_map_and_new_allies_start_a_new_battle_which_watches_the_map(bench, write):
    write("scene.toml", SCENE + 'allies = ["Team 0"]\n[terrain]\nmap = "late.tmj"')
    wait(bench, lambda: bench.load_error)
    write("late.tmj", '{"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8}')
    assert wait(bench) == "Started a new battle, to change the map and alliances"
    assert (bench.world.terrain.ground.shape, bench.world.teams.side(0)) == ((2, 2), [0, 1])
    write("late.tmj", '{"orientation": "isometric"}')
    wait(bench, lambda: bench.load_error)


GREEN_FIRST = SCENE.replace("[[teams]]", '[[teams]]\nname = "Green"\nspawn = [{ count = 3 }]\n[[teams]]', 1)


@pytest.mark.parametrize(
    ("edited", "what"),
    [
        (f"seed = 4{SCENE}", "the seed"),
        (f"collisions = true{SCENE}", "collisions"),
        (SCENE.replace("12", "14"), "the size"),
        (SCENE.replace("position = [-2, 0]", "count = 4"), "the spawns"),
        (SCENE.replace("health = 3", "at = 0.1"), "the spawns"),
        (GREEN_FIRST, "the teams and the spawns"),
        (f"{SCENE}[life]", "[life]"),
    ],
)
def test_an_edit_of_how_the_battle_begins_starts_the_one_that_the_scene_now_gives(bench, write, edited, what):
    bench.world.on_death(print)
    write("scene.toml", edited)
    assert wait(bench) == f"Started a new battle, to change {what}"
    opened = load_scene("scene.toml", compile=False)
    bench.step(10)
    opened.step(10)
    assert (bench.world.digest(), bench.world.team_names) == (opened.digest(), opened.team_names)
    assert bench.world.table.listeners == {"death": [print]}


def test_a_battle_that_was_played_by_hand_keeps_going_and_its_teams_their_names_until_it_is_reset(bench, write):
    bench.change(Spawn(team=1))
    write("scene.toml", GREEN_FIRST.replace("speed = 3", "speed = 4"))
    assert wait(bench) == "Reloaded, except for the teams and the spawns. That takes a new battle: reset this one"
    world = bench.world
    assert (world.team_names, world.survivors(), world.characters[0].speed) == (["Team 0", "Team 1"], [1, 2], 4)
    bench.restart()
    assert (bench.world.team_names, bench.world.survivors()) == (["Green", "Team 1", "Team 2"], [3, 1, 1])


def test_a_team_is_renamed_or_added_at_the_end_as_the_battle_runs(bench, write):
    write("scene.toml", f'{SCENE}name = "Red"')
    assert wait(bench) == "Reloaded"
    write("scene.toml", f'{SCENE}name = "Red"\n[[teams]]\nname = "Late"')
    assert (wait(bench), bench.world.tick, bench.world.team_names) == ("Reloaded", 5, ["Team 0", "Red", "Late"])


def test_a_seed_given_in_place_of_the_scenes_holds_until_the_scenes_is_edited(write):
    with Workbench(load_scene(write("scene.toml", "size = 9"), seed=7, compile=False), live=True) as bench:
        for text, seed in [("size = 8", 7), ("size = 8\nseed = 2", 2)]:
            write("scene.toml", text)
            wait(bench)
            assert bench.world.seed == seed


def test_a_battle_from_a_save_is_not_dropped_for_an_edit(bench, write):
    save(bench.world, "battle.save")
    bench.close()
    with Workbench(load_scene("battle.save", compile=False), live=True) as resumed:
        write("scene.toml", f"seed = 4{SCENE}")
        assert wait(resumed).startswith("Reloaded, except for the seed.")
        assert resumed.world.tick == 5


def test_removing_a_stock_kinds_table_brings_the_stock_kind_back(write):
    spawn = '[[teams]]\nspawn = [{ kind = "archer" }]'
    with Workbench(
        load_scene(write("scene.toml", f"[kinds.archer]\nreach = 2\n{spawn}"), compile=False), live=True
    ) as bench:
        write("scene.toml", spawn)
        assert (wait(bench), bench.world.characters[0].reach) == ("Reloaded", 8)
