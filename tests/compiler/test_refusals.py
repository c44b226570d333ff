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
        ("self.n += 1", "it changes `self.n`"),
        ("SEEN.append(me.id)", "`SEEN.append`"),
        ("me.memory['a'] = random.random()", "me.random() compiles"),
        ("me.memory['a'] = np.random.rand()", "me.random() compiles"),
        ("me.memory['a'] = np.exp(me.x)", "it calls `np.exp(me.x)`"),
        ("me.memory['a'] = round(me.x, 2)", "it calls `round(me.x, 2)`"),
        ("me.memory['a'] = HUGE % 7", "`HUGE` (int)"),
        ("me.memory['a'] = SCALAR", "numpy.float64"),
        ("me.memory['a'] = 1 << me.id", "`1 << me.id`"),
        ("me.memory['a'] = ~me.id", "`~me.id`"),
        ("me.memory['a'] = me.nearest_ally() is me", "use =="),
        ("me.memory[f'a{me.team}'] = 1", "not among the expressions"),
        ("a = 1; me.memory['a'] = a + (a := 2)", "read and then assigned"),
        ("while me.x > 99: pass", "Ctrl-C"),
        ("near = [other for other in me.allies_within(2)]", "is kept"),
        ("me.memory['a'] = me.kind < 'n'", "the types here do not fit"),
    ],
)
def test_a_refusal_gives_its_reason_and_line(module_from, body, reason):
    world = brawl([module_from(TEMPLATE.format(body)).Mine()], compile=True)
    world.step()
    mine = world.profile().rows()[0]
    assert reason in mine.status
    assert mine.status.endswith(".py, line 10)")
    assert world.actors[0].current.name == "Mine"


def test_a_variable_that_may_be_unset_raises_as_in_python(module_from):
    body = "if me.id < 3: a = 1\n        me.memory['a'] = a"
    with pytest.raises(UnboundLocalError):
        brawl([module_from(TEMPLATE.format(body)).Mine()], compile=True).step()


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
