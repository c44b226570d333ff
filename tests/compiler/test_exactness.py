"""Compiled arithmetic gives Python's result to the last bit, or Python's exception."""

import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulebots import World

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
    *("n << m % 99", "n >> m", "round(x, m % 25)", "sum(ord(c) * i for i, c in enumerate(f'{x} {y:.3f}'))"),
]
CALCULATOR = """
import math
from rulebots import Rule
class Calculate(Rule):
    x, y, n, m = 0.0, 0.0, 0, 0
    def can_execute(self, me):
        return True
    def execute(self, me):
        x, y, n, m = float(self.x), float(self.y), int(self.n), int(self.m)
        try:
{}
            me.memory["out"], me.memory["sort"] = out, math.copysign(1 + isinstance(out, int), out)
        except Exception as error:
            me.memory["out"], me.memory["sort"] = len(type(error).__name__), 0
"""


@pytest.fixture(scope="module")
def outcomes(module_from):
    """Each fighter works out one expression. Gives how many that do not raise were left to Python."""
    lines = [f"            if me.id == {case}: out = {text}" for case, text in enumerate(EXPRESSIONS)]
    rule = module_from(CALCULATOR.format("\n".join(lines))).Calculate()
    worlds = [World(compile=compile) for compile in (True, False)]
    for world in worlds:
        world.factory.create_many(0, len(EXPRESSIONS), rules=[rule])
        world.step()
    assert worlds[0].profile().rows()[0].status == "compiled"

    def compare(**values):
        vars(rule).update(values)
        before = worlds[0].runner.handed_back
        for world in worlds:
            world.step()
        for text, *both in zip(EXPRESSIONS, *(world.characters for world in worlds), strict=True):
            assert len({(me.memory["out"], me.memory["sort"]) for me in both}) == 1, (text, values)
        return worlds[0].runner.handed_back - before - sum(me.memory["sort"] == 0 for me in worlds[1].characters)

    return compare


floats = st.floats() | st.floats(-50, 50) | st.sampled_from([0.0, -0.0, 0.5, 1.0, -1.0, 2.5, 1000.0, 2.0**53])
ints = st.integers(-9, 70) | st.integers(-(2**53) + 1, 2**53 - 1)


@settings(max_examples=150)
@given(floats, floats, ints, st.integers(-9, 70) | st.just(3**20))
def test_awkward_numbers(outcomes, x, y, n, m):
    if abs(n) > 1 and m > 100:  # Python itself would take for ever over the power
        n, m = m, 40
    if n > 5000:
        n = -n
    outcomes(x=x, y=y, n=n, m=m)


def test_ordinary_numbers(outcomes):
    rng = random.Random(1)
    for _ in range(200):
        x, y = rng.uniform(0, 1) * 10 ** rng.randint(0, 2), rng.uniform(-9, 9)
        assert outcomes(x=x, y=y, n=rng.randint(1, 9), m=rng.randint(1, 9)) == 0


def test_hypot_is_pythons(module_from):
    source = CALCULATOR.format("            out = math.hypot(me.x, me.y)")
    world = World()
    world.factory.create_many(0, 50_000, rules=[module_from(source).Calculate()])
    profile = world.profile()
    world.prepare()
    world.step()
    assert all(each.memory["out"] == math.hypot(each.x, each.y) for each in world.characters)
    assert profile.rows()[0].compiled
    assert profile.rows()[0].handed_back < 5
