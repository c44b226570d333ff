import enum
import json
import math
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import InputError, Rule, Vec, World, load_scene, save
from rulebots.files import save_file
from rulebots.rules import Die
from tests.workbench.battles import every_system

SCENE = """
title = "Kept"
collisions = true
size = 8
[kinds.fighter]
stats = { mana = 2 }
rules = ["Die", "rules/mine.py:rest", { rule = "rules/mine.py:Count", every = 7 }, "FindEnemy", "FollowEnemy"]
[[teams]]
name = "Blue"
spawn = [{ count = 3 }]
[[teams]]
spawn = [{ count = 3 }]
"""

RULES = """
from rulebots import Rule
from helper import STEP
class Count:
    def __init__(self, every):
        self.every, self.calls = every, 0
    def can_execute(self, me):
        self.calls += STEP
        return self.calls % self.every == 0
    def execute(self, me):
        me.memory["a/b.c"] += me.random()
        me.remember("foe", me.nearest_enemy())
        me.hurt(me, 1)
rest = Rule.of(lambda me: me.tick % 5 == 0, lambda me: None)
"""


class Mood(enum.Enum):
    CALM = 1


class Holder(Rule):
    def __init__(self, held):
        self.held = held

    def can_execute(self, me):
        return False

    def execute(self, me):
        pass


def with_rule(rule):
    world = World(compile=False)
    world.factory.create(0, rules=[rule])
    return world


@pytest.fixture
def world(write):
    write("game/rules/mine.py", RULES)
    write("game/rules/helper.py", "STEP = 1")
    world = load_scene(write("game/scene.toml", SCENE), compile=False)
    world.step(33)
    save(world, "game/a.save")
    return world


def rewrite(change):
    document, arrays = save_file.read_save(Path("game/a.save"))
    change(document, arrays)
    save_file.write_save(Path("game/a.save"), document, arrays)


@pytest.mark.parametrize(
    ("moved", "to", "path"), [("game", "b", "b/a.save"), ("game/a.save", "b", "b")], ids=["with its rules", "alone"]
)
def test_a_save_that_has_moved_resumes_as_the_unbroken_battle(world, tmp_path, monkeypatch, moved, to, path):
    shutil.move(moved, to)
    monkeypatch.chdir(tmp_path.parent)
    resumed = load_scene(tmp_path / path, compile=False)
    for each in (world, resumed):
        each.factory.create(1)
        each.step(5)
    assert resumed.digest() == world.digest()
    assert (resumed.title, resumed.team_names[0], resumed.scene.is_file()) == ("Kept", "Blue", True)
    assert sorted(file.name for file in resumed.rule_files) == ["helper.py", "mine.py"]


def test_a_shipped_scene_resumes_and_another_seed_gives_another_future(tmp_path):
    world = load_scene("heroes", compile=False)
    world.step(20)
    save(world, tmp_path / "a.save")
    resumed = load_scene(tmp_path / "a.save", compile=False)
    world.step(5)
    resumed.step(5)
    assert resumed.digest() == world.digest()
    assert load_scene(tmp_path / "a.save", seed=9).seed == 9
    assert np.load(tmp_path / "a.save")["tick"].tolist() == [20]


def test_a_class_edited_since_gets_its_new_default(world, write):
    write("game/rules/mine.py", RULES.replace("every):", "every, new=4):\n        self.new = new"))
    assert load_scene("game/a.save").actors[0].rules[2].new == 4


def test_settings_and_nested_rules_come_back(tmp_path):
    inner, plain = Die(after=3), {"a": [1, 2.0, math.inf], (1, 2): {None}, "at": Vec(1, 2), "mood": Mood.CALM}
    save(with_rule(Holder([plain, (inner, Holder(inner)), with_rule])), tmp_path / "a.save")
    kept, (first, holder), function = load_scene(tmp_path / "a.save").actors[0].rules[0].held
    assert (repr(kept), first.after, holder.held is first, function.__name__) == (repr(plain), 3, True, "with_rule")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (Rule.of(lambda me: 1, print, "Loose"), "rule Loose: in its setting when, <lambda> has no name to import"),
        (Holder(Holder(Path())), r"rule Holder: in its setting held, in its setting held, a \w+Path is not plain"),
    ],
)
def test_a_rule_that_cannot_be_named_is_refused(tmp_path, rule, message):
    with pytest.raises(InputError, match=message):
        save(with_rule(rule), tmp_path / "a.save")
    assert list(tmp_path.iterdir()) == []


def test_a_failure_while_writing_leaves_the_earlier_save(world, monkeypatch):
    def full(*arguments, **keywords):
        raise OSError(28, "No space left on device")

    world.step()
    monkeypatch.setattr(np.lib.format, "write_array", full)
    with pytest.raises(InputError, match="No space left"):
        save(world, "game/a.save")
    assert load_scene("game/a.save").tick == 33


def test_a_file_that_is_not_a_save_is_not_overwritten(world):
    with pytest.raises(InputError, match="is not a save"):
        save(world, "game/scene.toml")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d, a: d.update(version=4), "version 4, and this rulebots reads up to 3"),
        (lambda d, a: d.update(lists=[[99]]), "a rule that is not there"),
        (lambda d, a: d.pop("title"), 'needs the key "title"'),
        (lambda d, a: d["options"].update(magic=1), "magic"),
        (lambda d, a: d["rules"][0]["class"].update(name="Lost"), "needs Lost, which is no longer in"),
        (lambda d, a: d["rules"][0].clear(), "rule 0 cannot be made"),
        (lambda d, a: a.pop("x"), "lacks the array x"),
        (lambda d, a: a.update(queue=a["id"]), "unknown array queue"),
        (lambda d, a: a.update(x=a["x"][1:]), "x has the wrong length"),
        (lambda d, a: a.update(x=a["x"] * math.nan), "x holds an impossible value"),
        (lambda d, a: a.update(choice=a["choice"] + 9), "choice holds an impossible value"),
        (lambda d, a: a.update(id=a["id"][::-1].copy()), "id holds an impossible value"),
        (lambda d, a: shutil.rmtree("game/rules"), r"needs mine\.py, which was in"),
    ],
)
def test_what_cannot_be_resumed_is_refused(world, change, message):
    rewrite(change)
    with pytest.raises(InputError, match=rf"a\.save: .*{message}"):
        load_scene("game/a.save")


def test_an_archive_that_would_swell_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.save", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("battle.json", json.dumps({"version": 1}))
        archive.writestr("x.npy", bytes(10**6))
    with pytest.raises(InputError, match="compressed"):
        load_scene(tmp_path / "a.save")


@given(where=st.floats(0, 1, exclude_max=True), cut=st.booleans())
def test_damage_anywhere_is_refused_or_harmless(tmp_path_factory, where, cut):
    path, world = tmp_path_factory.mktemp("saves") / "a.save", with_rule(Die())
    save(world, path)
    data = bytearray(path.read_bytes())
    place = int(where * len(data))
    data[place] ^= 0x55
    path.write_bytes(data[:place] if cut else data)
    try:
        assert load_scene(path).digest() == world.digest()
    except InputError as error:
        assert "is damaged" in str(error)


def first_to_tick_90(world):
    return 1 if world.tick >= 90 else None


def test_every_system_and_stock_kind_resumes(tmp_path):
    world = every_system()
    world.victory = first_to_tick_90
    world.step(60)
    save(world, tmp_path / "a.save")
    resumed = load_scene(tmp_path / "a.save", compile=False)
    assert (resumed.run(99), resumed.digest()) == (world.run(99), world.digest())
    assert (resumed.tick, resumed.places["home"]) == (90, (1, 1))


TACTICS = """
victory = "mine.py:late"
terrain.rows = ["........", "#....~..", "........"]
places.home = [-3, 0]
[kinds.fighter]
like = "archer"
sight = 9
learning = 1
rules = ["Die", "mine.py:Tally", "FindEnemy", { rule = "FirstOf", parts = [
    { rule = "When", condition = "mine.py:hurt", then = { rule = "Cooldown", seconds = 0.3, part = "Wander" } },
    { rule = "Steps", seconds = 0.2, parts = ["Shoot", { rule = "Commit", seconds = 1, part = "Kite" }] },
    { rule = "Patrol", stops = ["home", [3, 1]] },
] }]
[[teams]]
allies = ["Team 2"]
spawn = [{ position = "home", health = 2.5 }]
[[teams]]
spawn = [{ position = [3, -1], every = 0.5, times = 3 }]
[[teams]]
"""

MINE = """
class Tally:
    passive = True
    def can_execute(self, me):
        return True
    def execute(self, me):
        me.team_memory.add("ticks")
def hurt(me):
    return me.health < me.max_health
def late(world):
    return 0 if world.teams.memory(0)["ticks"] >= 70 else None
"""


@pytest.fixture
def tactics(write):
    write("game/mine.py", MINE)
    world = load_scene(write("game/scene.toml", TACTICS), compile=False)
    world.step(5)
    assert world.table.shot_count
    save(world, "game/a.save")
    return world


def test_combinators_shots_and_team_memory_resume_in_another_process(tactics):
    program = "import rulebots; w = rulebots.load_scene('game/a.save', compile=False); print(w.run(99), w.digest())"
    resumed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert (tactics.run(99), tactics.tick) == (0, 70)
    assert resumed.stdout.split() == ["0", tactics.digest()]


@pytest.mark.parametrize(
    ("name", "cell", "value"),
    [
        ("grid_side", 0, -8),
        ("cells_a_unit", 0, 2),
        ("terrain_version", 0, 0),
        ("ground", 3, 0.01),
        ("way", 0, 64),
        ("speed", 0, math.inf),
        ("level", 0, -(2**60)),
        ("allied", 0, 2),
        ("places.home", 0, math.inf),
        ("shots", 1, 1e9),
        ("shots", 5, 0),
        ("shots", 10, -1),
        ("shots", 11, 32),
        ("waves", 1, 0),
        ("waves", 4, 1),
    ],
)
def test_a_value_that_machine_code_would_trust_is_refused(tactics, name, cell, value):
    def spoil(document, arrays):
        arrays[name] = arrays[name].copy()
        arrays[name][cell] = value

    rewrite(spoil)
    with pytest.raises(InputError, match=f"the array {name} holds an impossible value"):
        load_scene("game/a.save")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d, a: a.update(grid_side=a["grid_side"] + 1), "ground has the wrong length"),
        (lambda d, a: a.update(shot_count=a["shot_count"] + 1), "shots has the wrong length"),
        (lambda d, a: a.pop("wave_count"), "lacks the array wave_count"),
        (lambda d, a: a.update({"stats.speed": a["x"]}), r"unknown array stats\.speed"),
    ],
)
def test_arrays_that_disagree_are_refused(tactics, change, message):
    rewrite(change)
    with pytest.raises(InputError, match=message):
        load_scene("game/a.save")


def test_a_reference_to_an_id_that_nobody_has_becomes_nobody(tactics):
    rewrite(lambda d, a: a.update(enemy=a["enemy"] + 10**9))
    assert [me.has_enemy for me in load_scene("game/a.save").characters] == [False, False]
