import pytest

from rulebots import Rule
from tests.tools import brawl, played_both_ways

TEMPLATE = """
import math, random
import numpy as np
from rulebots import Rule
SEEN, HUGE, SCALAR = [], 2**70, np.float64(2)
class Mine(Rule):
    n = 0
    def can_execute(self, me):
        return True
    def execute(self, me):
        {}
    def again(self, n):
        return n and self.again(n - 1)
"""


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("self.n += 1", "`self.n += 1` changes something that is not the rule's own; keep what changes in me."),
        ("SEEN.append(me.id)", "`SEEN.append` may change a list that all fighters share"),
        ("seen = SEEN; seen += [1]", "changes a list that all fighters share"),
        ("me.memory['a'] = np.random.rand()", "the module `random` compiles"),
        ("me.memory['a'] = np.exp(me.x)", "calls numpy.exp; use math"),
        ("me.memory['a'] = HUGE % 7", "is not a plain number"),
        ("me.memory['a'] = SCALAR * 2", "numpy.float64"),
        ("me.memory['a'] = me.x is me.y", "use =="),
        ("me.memory['a%d' % me.team] = 1", "use an f-string"),
        ("me.memory['a'] = me._table.x[me.id]", "`me._table` is private"),
        ("me.memory['a'] = type(me)._at(me, 0).x", "reach the world through `me`"),
        ("me.memory['a'] = len(tuple(me.allies_within(2)))", "use a list"),
        ("a = 1; f = lambda: a; a = 2; me.memory['a'] = f()", "uses `a`, which changes later"),
        ("me.memory['a'] = me.helth if me.x > 99 else 0", 'Did you mean "health"?'),
    ],
)
def test_a_refusal_gives_its_reason_and_line(module_from, body, reason):
    world = brawl([module_from(TEMPLATE.format(body)).Mine()], compile=True)
    world.step()
    mine = world.profile().rows()[0]
    assert reason in mine.status
    assert mine.status.endswith(".py, line 10)")
    assert world.actors[0].current.name == "Mine"


def test_every_reason_is_listed_at_once(module_from):
    lines = ["a = np.exp(me.x) + np.sin(me.y)", "for b in a * 2:", " self.n = b + 1", "if a: print(self.again(2))"]
    world = brawl([module_from(TEMPLATE.format("\n        ".join(lines))).Mine()], compile=True)
    reasons = world.profile().rows()[0].reasons
    assert [(reason.split("`")[1], reason.split()[-1]) for reason in reasons] == [
        ("np.exp(me.x)", "10)"),
        ("np.sin(me.y)", "10)"),
        ("self.n = b + 1", "12)"),
        ("print(self.again(2))", "13)"),
        ("self.again(n - 1)", "15)"),
    ]


def test_a_variable_that_may_be_unset_raises_as_in_python(module_from):
    body = "if me.id < 3: a = 1\n        me.memory['a'] = a"
    world = brawl([module_from(TEMPLATE.format(body)).Mine()], compile=True)
    assert world.profile().rows()[0].compiled
    with pytest.raises(UnboundLocalError):
        world.step()


def test_recursion_stays_in_python(module_from):
    _, row = played_both_ways(module_from(TEMPLATE.format("self.again(3)")).Mine(), ticks=10)
    assert "calls itself" in row.status


def test_a_rule_with_no_source_runs_beside_compiled_ones():
    world, row = played_both_ways(Rule.of(eval("lambda me: me.health < 2"), eval("lambda me: me.heal(me, 1)")))
    assert "is not available" in row.status
    assert [row.compiled for row in world.profile().rows()][:4] == [False, True, True, True]


def test_a_file_edited_since_its_import_is_not_compiled_in_its_place(module_from):
    module = module_from(TEMPLATE.format("me.memory['a'] = 1"))
    with open(module.__file__, "w") as file:  # noqa: PTH123
        file.write(TEMPLATE.format("me.memory['a'] = 2").lstrip())
    world, row = played_both_ways(module.Mine(), ticks=10)
    assert world.characters[0].memory["a"] == 1
    assert "has changed since it was imported" in row.status
