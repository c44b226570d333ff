import os
import sys

import pytest

from rulebots import InputError, Vec, load_scene

RULE = """
from __future__ import annotations
from dataclasses import dataclass
from rulebots import Rule, Vec

@dataclass
class Flee(Rule):
    below: float = 2
    to: Vec | None = None

    def __post_init__(self):
        if self.below < 0:
            raise ValueError("below cannot be negative")

    def can_execute(self, me): return False
    def execute(self, me): pass

class Bare(Flee):
    def __init__(self, needed, times=1):
        self.needed, self.times = needed, times

class Half(Rule):
    def can_execute(self, me): return False

idle = Rule.of(lambda me: True, lambda me: None, "Idle")
"""

SPEAKER = """
import words
from lore.tales import TALE

class Speak:
    said = words.WORD, TALE
    def can_execute(self, me):
        from words import WORD
        return WORD
    def execute(self, me): pass
"""


@pytest.fixture
def rules(write):
    def rules(entries, scene="ambush.toml"):
        world = load_scene(write(scene, f"[kinds.coward]\nrules = [{entries}]"), compile=False)
        return list(world.factory.kind("coward").rules)

    write("flee.py", RULE)
    return rules


def test_every_way_to_name_a_rule(rules, write):
    write("shared/more.py", RULE)
    made = rules(
        '"Die", "flee.py:Flee", "shared/more.py:Flee", "rulebots.scenes.medic:Tend", "flee:Flee", "flee.py:idle"'
    )
    assert [rule.name for rule in made] == ["Die", "Flee", "Flee", "Tend", "Flee", "Idle"]
    assert type(made[1]) is type(made[4]) is not type(made[2])


def test_settings_take_their_annotated_types(rules):
    flee, bare = rules('{ rule = "flee.py:Flee", below = 3, to = [1, 2] }, { rule = "flee.py:Bare", needed = [1] }')
    assert (repr(flee.below), flee.to, type(flee.to), bare.needed) == ("3.0", (1, 2), Vec, [1])


MISTAKES = {
    '"Die", "FindEnemey"': 'kinds.coward.rules[1]: no stock rule named "FindEnemey". Did you mean "FindEnemy"?',
    '"Sulk"': 'Name a rule of your own as "file.py:Class"',
    '"flee.py:Flea"': 'kinds.coward.rules[0]: no rule named "Flea" in flee.py. Did you mean "Flee"?',
    '"flee.py"': 'name the class as well, as in "flee.py:Class"',
    '"fle.py:Flee"': 'Did you mean "flee.py"?',
    '"nowhere.at_all:Flee"': "nowhere.at_all could not be imported: ModuleNotFoundError: No module named 'nowhere'",
    '"flee.py:Half"': "Half is not a rule: it has no execute(me) method",
    '"flee.py:Vec"': "Vec is not a rule",
    '"flee.py:Bare"': 'Bare needs the setting "needed"',
    '{ rule = "flee.py:Flee", belwo = 1 }': 'rules[0].belwo: Flee has no setting named "belwo". Did you mean "below"?',
    '{ rule = "FindEnemy", far = 1 }': 'FindEnemy has no setting named "far"',
    '{ rule = "flee.py:Flee", below = "2" }': 'rules[0].below: must be a number, not "2"',
    '{ rule = "flee.py:Flee", below = nan }': "rules[0].below: must be a number, not nan",
    '{ rule = "flee.py:Bare", needed = 1, times = "x" }': 'rules[0].times: must be a number, not "x"',
    '{ rule = "flee.py:Flee", below = -1 }': "ValueError: below cannot be negative (flee.py, line 12)",
    '"FirstOf"': 'FirstOf needs the setting "parts"',
    '{ rule = "FirstOf", parts = "Die" }': "rules[0].parts: must be a list of at most 32 rules",
    '{ rule = "FirstOf", parts = ["Retarget"] }': "Retarget is passive",
    '{ rule = "Steps", parts = ["Die", { rule = "Commit", seconds = 1, part = "Dye" }] }': (
        'rules[0].parts[1].part: no stock rule named "Dye"'
    ),
    '{ rule = "Commit", seconds = 1, part = 3 }': "rules[0].part: must be a name",
    '{ rule = "When", condition = "flee.py:low", then = "Die" }': 'condition: no function or rule named "low"',
    '{ rule = "When", condition = "flee.py:annotations", then = "Die" }': "must be a function of one argument",
    '{ rule = "Guard", post = "hill" }': 'rules[0].post: no place named "hill"',
    '{ rule = "Guard", post = [1, 2, 3] }': "rules[0].post: must be [x, y] or the name of a place",
    '{ rule = "Patrol", stops = [[0, 0], "hill"] }': 'rules[0].stops: no place named "hill"',
    '{ rule = "Die", after = -1 }': "rules[0]: Die could not be made",
    '{ rule = "flee.py:idle", below = 1 }': "idle is not a class, so it takes no settings",
}


@pytest.mark.parametrize(("entries", "message"), MISTAKES.items(), ids=list(MISTAKES))
def test_a_mistake_in_a_rule_list(rules, entries, message):
    with pytest.raises(InputError) as caught:
        rules(entries)
    assert str(caught.value).startswith("ambush.toml: kinds.coward.rules[")
    assert message in str(caught.value)


def test_combinators_nest_with_rules_and_functions_as_conditions(rules, write):
    write("low.py", "def low(me):\n    return me.health < 2")
    (steps,) = rules(
        """{ rule = "Steps", seconds = 2, parts = [
            { rule = "When", condition = "low.py:low", then = { rule = "flee.py:Flee", below = 3 } },
            { rule = "When", condition = "flee.py:Flee", then = { rule = "Cooldown", part = "Shoot", seconds = 4 } },
        ] }"""
    )
    first, second = steps.parts
    assert (steps.name, steps.seconds) == ("Steps(When(Flee), When(Cooldown(Shoot)))", 2)
    assert (first.condition.__name__, first.parts[0].below) == ("low", 3)
    assert (second.condition.name, second.parts[0].seconds) == ("Flee", 4)


def test_nesting_is_refused_at_the_place_where_it_gets_too_deep(rules):
    def nested(depth):
        return '{ rule = "Commit", seconds = 1, part = ' * depth + '"Die"' + " }" * depth

    assert rules(nested(8))[0].name.count("Commit") == 8
    with pytest.raises(InputError, match=r"rules\[0\](\.part){8}: combinators nest at most 8 deep"):
        rules(nested(60))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef f(:", "SyntaxError: invalid syntax (broken.py, line 2)"),
        ("x = 1\n\nx / 0", "ZeroDivisionError: division by zero (broken.py, line 3)"),
        ("import sys\nsys.exit(3)", "SystemExit: 3 (broken.py, line 2)"),
        ("from flee import Nope", "cannot import name 'Nope' from 'flee'"),
    ],
)
def test_a_rule_file_that_does_not_import(rules, write, source, message):
    write("broken.py", source)
    with pytest.raises(InputError, match=r"broken\.py could not be imported") as caught:
        rules('"broken.py:Any"')
    assert message in str(caught.value)


def test_two_folders_with_the_same_file_names_keep_their_own(rules, write):
    search_path, speakers = list(sys.path), []
    for folder in ("north", "south"):
        write(f"{folder}/speak.py", SPEAKER)
        write(f"{folder}/words.py", f"WORD = '{folder}'")
        write(f"{folder}/lore/tales.py", f"TALE = 'of the {folder}'")
        speakers += rules('"speak.py:Speak"', f"{folder}/scene.toml")
    assert [speaker.said for speaker in speakers] == [("north", "of the north"), ("south", "of the south")]
    assert [speaker.can_execute(None) for speaker in speakers] == ["north", "south"]
    assert "words" not in sys.modules
    assert sys.path == search_path


def test_an_edit_that_keeps_size_and_time_is_still_seen(rules, write):
    write("speak.py", SPEAKER)
    write("lore/tales.py", "TALE = ''")
    for word in ("one", "two"):
        os.utime(write("words.py", f"WORD = '{word}'"), (1e9, 1e9))
        assert rules('"speak.py:Speak"')[0].said[0] == word


def test_a_sibling_does_not_hide_the_standard_library(rules, write):
    write("dataclasses.py", "raise RuntimeError")
    assert rules('"flee.py:Flee"')[0].below == 2
