import pytest

from rulebots import InputError, load_scene
from rulebots.world.kinds import BUILT_IN_STATS
from tests.tools import prepared

AMBUSH = """
title = "Ambush"
seed = 7
size = 20

[kinds.fighter]
damage = 2

[kinds.statue]
max_health = 9
stats = { mana = 10 }
rules = []

[[teams]]
name = "Reds"
spawn = [{ kind = "statue", position = [1, 2], health = 4 }]

[[teams]]
spawn = [{ count = 20, area = [-10, 3, -8, 4] }]
"""

CREEP = """
from rulebots import Rule
from pace import far_point

class Creep(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
        me.move_towards(far_point(me))
"""


def test_a_scene_becomes_its_world(write):
    world = load_scene(write("ambush.toml", AMBUSH), compile=False)
    statue, *others = world.characters
    assert (world.title, world.team_names, world.survivors()) == ("Ambush", ["Reds", "Team 1"], [1, 20])
    assert (statue.kind, statue.position, statue.health, statue.max_health) == ("statue", (1, 2), 4, 9)
    assert (statue.stats["mana"], world.actors[statue.id].rules) == (10, [])
    assert all(-10 <= other.x <= -8 and 3 <= other.y <= 4 and other.damage == 2 for other in others)
    assert len(world.actors[others[0].id].rules) == 4


def test_the_seed_can_be_replaced(write):
    write("ambush.toml", AMBUSH)
    own, seven, zero = (load_scene("ambush.toml", seed=seed, compile=False).digest() for seed in (None, 7, 0))
    assert own == seven != zero
    with pytest.raises(InputError, match=r"^seed must be a whole number from 0"):
        load_scene("ambush.toml", seed=-1)


def test_everyone_on_one_point_still_fights(write):
    team = "[[teams]]\nspawn = [{ count = 10, position = [0, 0] }]\n"
    world = load_scene(write("heap.toml", f"collisions = true\n{team}{team}"), compile=False)
    world.run(3000)
    assert (world.title, world.decided) == ("heap", True)


def test_a_rule_file_and_its_sibling_compile_and_follow_edits(write):
    write("a.toml", '[kinds.fighter]\nrules = ["creep.py:Creep"]\n[[teams]]\nspawn = [{ position = [0, 0] }]')
    write("creep.py", "\ufeff" + CREEP.replace("\n", "\r\n"))
    for sign, x in (("+", 2.5), ("-", -2.5)):
        write("pace.py", f"def far_point(me):\n    return me.x {sign} 1, 0.0")
        world = prepared(load_scene("a.toml"))
        profile = world.profile()
        world.step(60)
        assert [row.status for row in profile.rows()] == ["compiled"]
        assert [walker.x for walker in world.characters] == [pytest.approx(x)]


@pytest.mark.parametrize(
    "rows",
    ['["#..", "~.."]', '"""\n\n    #..  \n    ~..\n\n  """', "'''\r\n\t#..\r\n\t~..\r\n'''", '"""#..\n~.."""'],
    ids=["list", "indented", "windows", "tight"],
)
def test_rows_of_text_are_the_ground_and_set_the_size(write, rows):
    world = load_scene(write("a.toml", f"[terrain]\nrows = {rows}".encode()), compile=False)
    assert (world.size, world.terrain.ground.tolist()) == (3, [[0.5, 1, 1], [0, 1, 1], [0, 0, 0]])


def test_a_kind_may_set_every_built_in_stat(write):
    stats = "\n".join(f"{name} = {'true' if name == 'line_of_sight' else 1}" for name in BUILT_IN_STATS)
    world = load_scene(write("a.toml", f"[kinds.fighter]\n{stats}\n[[teams]]\nspawn = [{{}}]"), compile=False)
    assert {world.characters[0].stats[name] for name in BUILT_IN_STATS} == {1}


TACTICS = """
victory = "win.py:when_late"
[places]
camp = [3, 4]
[kinds.sniper]
like = "archer"
reach = 12
[kinds.statue]
rules = []
[[teams]]
name = "A"
allies = ["C"]
spawn = [{ kind = "sniper", position = "camp" }, { kind = "brute" }]
[[teams]]
spawn = [{ kind = "statue", count = 2, every = 0.05, times = 3 }]
[[teams]]
name = "C"
spawn = [{ kind = "statue", at = 0.1 }]
"""


def test_stock_kinds_waves_allies_and_victory(write):
    write("win.py", "def when_late(world):\n    return 2 if world.tick >= 10 else None")
    world = load_scene(write("a.toml", TACTICS), compile=False)
    sniper, brute, *_ = world.characters
    assert (sniper.position, sniper.reach, sniper.max_health, brute.max_health) == ((3, 4), 12, 3, 12)
    counts = []
    for _ in range(4):
        counts.append(world.survivors())
        world.step(3)
    assert counts == [[2, 2, 0], [2, 4, 0], [2, 6, 1], [2, 6, 1]]
    assert (world.winners, [path.name for path in world.rule_files]) == ([0, 2], ["win.py"])
