import pytest

from rulebots.workbench.check import check

SCENE = """
size = 6
[kinds.mine]
rules = {rules}
[[teams]]
spawn = [{{ kind = "mine", count = 2, area = [-3, -1, -2, 1] }}]
[[teams]]
spawn = [{{ kind = "{foe}", count = 2, area = [2, -1, 3, 1] }}]
"""

RULE = """
import random
class Mine:
    def can_execute(self, me):
        return {when}
    def execute(self, me):
        {do}
"""

FIRST = ["Die", "FindEnemy", "mine.py:Mine", "FollowEnemy", "AttackEnemy"]
LAST = ["Die", "FindEnemy", "FollowEnemy", "AttackEnemy", "mine.py:Mine"]


@pytest.fixture
def findings(write):
    def findings(rules, when="False", do="pass", foe="fighter", compile=False, seeds=1, **options):
        write("mine.py", RULE.format(when=when, do=do))
        report = check(write("s.toml", SCENE.format(rules=rules, foe=foe)), seeds=seeds, compile=compile, **options)
        return {(finding.mistake, *finding.rules): finding.message for finding in report.findings}

    return findings


def test_a_rule_that_never_applies(findings):
    assert list(findings(FIRST, "me.health > 5")) == [("never applies", "Mine")]


def test_a_shadowed_rule(findings):
    assert list(findings(LAST, "me.has_enemy and me.distance_to(me.enemy) > 2")) == [
        ("shadowed", "Mine", "FollowEnemy")
    ]


def test_a_stock_rule_is_shadowed_even_though_it_works_for_others(findings):
    assert ("shadowed", "AttackEnemy", "Mine") in findings(FIRST, "me.has_enemy", "me.move_towards(me.enemy)")


def test_a_rule_for_the_living_is_never_sent_above_die(findings):
    rules = '["Die", "Retaliate", "FindEnemy", "FollowEnemy", "AttackEnemy"]\nmax_health = 1\nreach = 0.5'
    assert not any(mistake == "shadowed" for mistake, *_ in findings(rules, seeds=20))


def test_a_rule_for_bodies_is_sent_above_die(findings):
    rules = '[{ rule = "Die", after = 9 }, "mine.py:Mine"]\nmax_health = 1'
    assert ("shadowed", "Mine", "Die") in findings(rules, "not me.is_alive")


def test_a_move_is_advised_only_when_enough_fighters_support_it(findings):
    few, enough = (findings(LAST, "me.tick == 13", seeds=n)["shadowed", "Mine", "FollowEnemy"] for n in (1, None))
    assert few.endswith("came first. That rests on 2 fighters, so it may be chance: play more --seeds.")
    assert enough.endswith("came first. Move it above FollowEnemy.")


def test_it_plays_on_until_an_unused_rule_is_no_chance(findings):
    rare = "me.tick == 1 and me._table.seed == 7"
    assert "may be chance" in findings(FIRST, rare, seeds=3, ticks=2)["never applies", "Mine"]
    assert ("never applies", "Mine") not in findings(FIRST, rare, seeds=None, ticks=2)
    assert "chance" not in findings(FIRST, seeds=None, ticks=2)["never applies", "Mine"]


def test_every_region_is_checked(write):
    write("mine.py", RULE.format(when="True", do="self.n = me.tick"))
    scene = """
        size = 20
        teams = [{ name = "Wild" }]
        kinds.mine.rules = ["mine.py:Mine", "Wander"]
        [regions]
        map = "calm haunted"
        biomes.calm = {}
        biomes.haunted.spawn = [{ team = "Wild", kind = "mine", count = 3 }]
    """
    found = {(f.mistake, *f.rules) for f in check(write("s.toml", scene), seeds=1, ticks=200, compile=False).findings}
    assert found == {("no effect", "Mine"), ("shadowed", "Wander", "Mine"), ("state on self", "Mine")}


def test_two_rules_that_flip_and_so_make_a_stalemate(findings):
    found = findings(FIRST, "me.has_enemy and me.distance_to(me.enemy) < 2", "me.move_away_from(me.enemy)", foe="mine")
    assert ("flips", "Mine", "FollowEnemy") in found
    assert any("nobody has been hurt since tick 1: 2 against 2" in message for message in found.values())


def test_a_rule_with_no_effect(findings):
    assert ("no effect", "Mine") in findings(FIRST, "me.has_enemy", "me.attack(me.enemy)", foe="mine", ticks=200)


@pytest.mark.parametrize("do", ["me.memory['n'] += 1", "me.heal(me, 1)", "me.move_towards((me.random(), 0))"])
def test_any_command_or_note_is_an_effect(findings, do):
    assert ("no effect", "Mine") not in findings(FIRST, "True", do, foe="mine", ticks=200)


def test_a_passive_rules_work_does_not_excuse_the_chosen_one(findings, write):
    write("note.py", RULE.format(when="True", do="me.memory['n'] += 1") + "    passive = True\n    name = 'Note'")
    assert ("no effect", "Mine") in findings(["note.py:Mine", "mine.py:Mine"], "True", foe="mine", ticks=200)


def test_bodies_that_are_never_removed(findings):
    assert "Add Die" in findings(["FindEnemy", "FollowEnemy", "AttackEnemy"])["bodies stay",]


def test_bodies_that_linger_on_purpose_are_no_mistake(findings):
    assert findings('[{ rule = "Die", after = 9 }, "FindEnemy", "FollowEnemy", "AttackEnemy"]') == {}


def test_state_on_self_python_and_chance_from_outside(findings):
    found = findings(
        FIRST, "True", "self.last = me.id; me.move_towards((0, random.SystemRandom().random()))", compile=True, ticks=20
    )
    assert "changes self.last" in found["state on self", "Mine"]
    assert "(mine.py, line 6)" in found["in Python", "Mine"]
    assert "from tick 2" in found["digests differ",]


@pytest.mark.parametrize("scene", ["cowards", "duel", "empty", "heroes", "skirmish"])
def test_shipped_scenes_are_clean(scene, monkeypatch):
    monkeypatch.setattr("rulebots.workbench.check._TURNS_IN_PYTHON", 0)
    assert check(scene, seeds=1).findings == []


@pytest.mark.parametrize(
    ("do", "is_idle"),
    [
        ("pass", True),
        ("type(self).waits = True", False),
        ("me.team_memory.add('calls')", False),
        ("me.give_effect(me, 'haste', 1)", False),
        ("me.shoot((0, 0))", False),
        ("me.throw((0, 0))", False),
        ("me.spawn('mine') if me.tick % 100 == 99 else None", False),
    ],
)
def test_tactical_commands_count_as_effects(findings, do, is_idle):
    assert (("no effect", "Mine") in findings(["mine.py:Mine"], "True", do, "mine", ticks=190)) == is_idle
