import pytest

from rulebots.compiler import numbers
from tests.compiler.random_rules import MODULE, compare, source_of

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


@pytest.mark.parametrize("seed", [0, 1, 2, 35])
def test_random_rules_play_the_same_compiled(module_from, seed):
    assert compare(module_from(source_of(seed))) > 0


def rule_with(module_from, line):
    return module_from(MODULE.format(body=f"        {line}", results="(a,)"))


@pytest.mark.parametrize(
    "mistake",
    [
        lambda builder, name, value: numbers.binary(builder, "sub", numbers.constant(0.0), value),  # loses -0.0
        lambda builder, name, value: numbers.constant(0),  # an int for a float
    ],
)
def test_the_comparison_sees_the_sign_and_the_type_of_zero(module_from, monkeypatch, mistake):
    monkeypatch.setattr(numbers, "unary", mistake)
    with pytest.raises(AssertionError, match="digests differ"):
        compare(rule_with(module_from, "a = -(me.health * 0.0)"))


def test_the_comparison_sees_work_that_was_handed_back(module_from):
    with pytest.raises(AssertionError, match="72 turns were handed back"):
        compare(rule_with(module_from, "a = (me.id + 2) ** 70 % 7"))
