import pytest

from rulebots.workbench.check import check

SCENE = """
kinds.a.rules = ["mine.py:rule"]
kinds.b.rules = ["mine.py:Other"]
teams = [{{ spawn = [{{ kind = "a", count = {count} }}, {{ kind = "b" }}] }}]
"""

RULES = """
import random, types
from rulebots import Rule
from rulebots.rules import When

COUNT, LOG, TABLE, DICE, BOX, LIMITS = 0, [], {{}}, random.Random(1), types.SimpleNamespace(n=0), [1, 2]

def counter():
    total = 0
    def add():
        nonlocal total
        total += 1
    return add

add = counter()

def note(seen=[]):
    seen.append(1)

class Other(Rule):
    def can_execute(self, me):
        return True
    def execute(self, me):
        {other}

class Mine(Rule):
    calls = 0
    def can_execute(self, me):
        return True
    def __init__(self):
        self.path = []
    def execute(self, me):
        global COUNT
        {do}

rule = {rule}
"""


@pytest.fixture
def shared(write):
    def shared(do, count=2, other="pass", rule="Mine()"):
        write("mine.py", RULES.format(do=do, other=other, rule=rule))
        found = check(write("s.toml", SCENE.format(count=count)), seeds=1, ticks=3, compile=False).findings
        return [(f.mistake, f.message.partition(", which")[0]) for f in found if "state" in f.mistake]

    return shared


@pytest.mark.parametrize(
    ("do", "words"),
    [
        ("COUNT += 1", "the global COUNT"),
        ("LOG.append(me.tick)", "the global LOG"),
        ("TABLE['fled'] = True", "the global TABLE"),
        ("BOX.n += 1", "the global BOX.n"),
        ("Mine.calls += 1", "Mine.calls"),
        ("add()", "the closure variable total"),
        ("note()", "a default argument of note"),
    ],
)
def test_each_kind_of_shared_state_is_named(shared, do, words):
    assert shared(do) == [("shared state", f"Mine uses {words}")]


@pytest.mark.parametrize("rule", ["Mine()", "When(lambda me: True, Mine())"])
def test_state_on_self_is_put_down_to_the_rule_that_holds_it(shared, rule):
    assert shared("self.path.append(1)", rule=rule) == [("state on self", "Mine changes self.path")]


@pytest.mark.parametrize(
    "do", ["LIMITS[0]", "TABLE[me.id] = me.tick", "TABLE.setdefault(me, []).append(1)", "DICE.random()"]
)
def test_constants_entries_for_each_fighter_and_dice_are_no_mistake(shared, do):
    assert shared(do) == []


def test_a_lone_fighter_shares_only_what_another_kind_uses_too(shared):
    assert shared("LOG.append(1); self.n = me.tick", count=1) == []
    assert [words for _, words in shared("LOG.append(1)", count=1, other="len(LOG)")] == [
        "Mine uses the global LOG",
        "Other uses the global LOG",
    ]
