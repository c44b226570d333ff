"""Compiled arithmetic gives Python's result to the last bit, or Python's exception."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import World
from tests.tools import played_both_ways

UNARY = "sqrt exp log log2 log10 sin cos tan asin acos atan tanh radians degrees floor ceil trunc fabs"
EXPRESSIONS = [
    *(f"math.{name}(x)" for name in UNARY.split()),
    *("x ** 2", "x ** 3", "x ** 0.5", "2.0 ** x", "x ** y", "2 ** n", "n ** m", "math.pow(x, y)"),
    *("x / y", "x // y", "x % y", "n / m", "n // m", "n % m", "x * n - y"),
    *("n * m * m % 1000", "(n + m) % 7", "round(x)", "int(x)", "abs(n)", "min(x, y, n)", "max(x, y)"),
    *("math.hypot(x, y)", "math.dist((x, n), (1, y))", "math.atan2(x, y)", "math.copysign(1, x)"),
    *(
        "(x < y) + (y < x) + True",
        "-(x < y)",
        "x and y or n",
        "0 < abs(x) < y + 1 < 9",
        "(z := x * 2) + z",
        "n == x",
        "x in (y, 1.0)",
    ),
    "math.atan2(-(0 if n < 5 else x), -1)",
    "(n if m else x) * m * m % 7",
    "sum(v * 0.1 for v in (x, y, x, 0.3))",
    "sum(v if v > 1 else 1 for v in (x, y, 0.3, x))",
    "sum(range(n % 5, m % 9, n % 3))",
]
CALCULATOR = """
import math
from rulebots import Rule
class Calculate(Rule):
    def can_execute(self, me):
        return True
    def execute(self, me):
        x, y, n, m = self.x, self.y, self.n, self.m
"""


@pytest.fixture(scope="module")
def outcomes(module_from):
    lines = [f"        if self.case == {case}: me.memory['out'] = {text}\n" for case, text in enumerate(EXPRESSIONS)]
    rule = module_from(CALCULATOR + "".join(lines)).Calculate()
    worlds = [World(compile=compile) for compile in (True, False)]
    for world in worlds:
        world.factory.create(0, rules=[rule])

    def outcome(world):
        try:
            world.step()
        except Exception as error:
            return type(error)
        return world.characters[0].memory["out"]

    def both(**values):
        vars(rule).update(values)
        for rule.case, text in enumerate(EXPRESSIONS):
            yield text, *map(outcome, worlds)

    yield both
    assert worlds[0].profile().rows()[0].status == "compiled"


floats = st.floats() | st.floats(-50, 50) | st.sampled_from([0.0, -0.0, 0.5, 1.0, -1.0, 2.5, 1000.0, 2.0**53])
ints = st.integers(-9, 70) | st.integers(-(2**53) + 1, 2**53 - 1)


@settings(max_examples=150)
@given(floats, floats, ints, st.integers(-9, 70) | st.just(3**20))
def test_awkward_numbers(outcomes, x, y, n, m):
    if abs(n) > 1 and m > 100:  # Python itself would take for ever over the power
        n, m = m, 40
    if n > 5000:
        n = -n
    for text, compiled, interpreted in outcomes(x=x, y=y, n=n, m=m):
        assert compiled == interpreted, text


def test_ordinary_numbers(outcomes):
    rng = random.Random(1)
    for _ in range(200):
        x, y = rng.uniform(0, 1) * 10 ** rng.randint(0, 2), rng.uniform(-9, 9)
        for text, compiled, interpreted in outcomes(x=x, y=y, n=rng.randint(1, 9), m=rng.randint(1, 9)):
            assert compiled == interpreted, (text, x, y)


def test_hypot_is_pythons(module_from):
    source = CALCULATOR.replace(
        "x, y, n, m = self.x, self.y, self.n, self.m", "me.memory['out'] = math.hypot(me.x, me.y)"
    )
    world = World()
    world.factory.create_many(0, 50_000, rules=[module_from(source).Calculate()])
    profile = world.profile()
    world.step()
    assert all(each.memory["out"] == math.hypot(each.x, each.y) for each in world.characters)
    assert profile.rows()[0].compiled
    assert profile.rows()[0].handed_back < 5


def generated_rule(rng):
    def number(depth=2):
        if depth == 0:
            return rng.choice(
                ["me.health", "me.x", "me.age", "me.random()", "me.memory['a']", "self.k", "2", "0.5", "v"]
            )
        a, b = number(depth - 1), number(rng.randrange(depth))
        plain = [f"({a} + {b})", f"({a} - {b})", f"({a} * {b} % 9)", f"min({a}, {b})", f"math.sin({a})"]
        return rng.choice([*plain, f"({a} if {test()} else {b})", f"sum(o.health for o in me.allies_within({a} % 3))"])

    def test():
        simple = ["me.has_enemy", "not me.in_cooldown", "me.enemies_within(1)", "me.kind == 'medic'", "me.recall('r')"]
        return f"({rng.choice(simple)} {rng.choice(['and', 'or'])} {number(0)} > {number(0)})"

    def statement():
        amount = f"abs({number(1)}) / 99"
        choices = [f"v = {number()}", f"me.memory['a'] = {number()} % 5", f"me.move_towards(({number(1)}, 1))"]
        choices += [f"me.heal(me, {amount})", "me.remember('r', me.nearest_enemy())", "me.add_stat(me, 'mana', v)"]
        choices += [f"for o in me.enemies_within(1.5): me.hurt(o, {amount})"]
        return f"if {test()}:\n   {rng.choice(choices)}"

    body = [statement() for _ in range(5)]
    head = "import math\nclass Made:\n k = 3\n def can_execute(self, me):\n  v = 1\n"
    return head + f"  return {test()}\n def execute(self, me):\n  v = 0\n" + "".join(f"  {line}\n" for line in body)


@pytest.mark.parametrize("seed", range(3))
def test_generated_rules_play_the_same_compiled(module_from, seed):
    _, row = played_both_ways(module_from(generated_rule(random.Random(seed))).Made())
    assert row.status == "compiled"
    assert row.chosen > 0
