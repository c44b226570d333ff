import pytest

from tests.compiler.natural_rules import RULES
from tests.tools import played_both_ways


@pytest.mark.parametrize("make", RULES, ids=lambda make: make.__name__)
def test_it_compiles_and_plays_the_same(make):
    _, row = played_both_ways(make(), ticks=130)
    assert row.status == "compiled"
    assert row.handed_back <= 3 + row.tested / 100
