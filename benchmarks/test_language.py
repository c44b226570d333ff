"""What it costs to write rules in everyday Python."""

import shutil

import pytest

from benchmarks.own_rules import ChooseByDict, ChooseByIfs
from benchmarks.rounds import once, play
from rulebots import World
from rulebots.rules import Die, FindEnemy, default_rules
from tests.compiler.natural_rules import RULES, ThreatTable

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def digests():
    """The rules of one group must play the same battle."""
    return {}


def race(benchmark, digests, rules, compile, rounds, ticks):
    """It begins at the tenth tick, when everyone has their state."""
    opening = World(seed=1, size=95, threads=1)
    for team in (0, 1):
        opening.factory.create_many(team, 5000, rules=rules)
    opening.prepare()
    opening.step(10)

    def set_up():
        world = World(seed=1, size=95, compile=compile, threads=1)
        world.restore(opening.snapshot())
        return world

    world = play(benchmark, set_up, rounds, ticks)
    assert all(row.compiled == compile for row in world.profile().rows())
    assert digests.setdefault(benchmark.group, world.digest()) == world.digest()


@pytest.mark.benchmark(group="10,000 with a threat table, one tick")
@pytest.mark.parametrize("how", ["compiled", "Python"])
def test_a_threat_table(benchmark, digests, how):
    compile = how == "compiled"
    race(benchmark, digests, [ThreatTable(), *default_rules()], compile, rounds=3 if compile else 1, ticks=1)


@pytest.mark.benchmark(group="10,000 with a utility rule, 120 ticks")
@pytest.mark.parametrize("rule", [ChooseByIfs, ChooseByDict])
def test_a_utility_rule(benchmark, digests, rule):
    race(benchmark, digests, [Die(), FindEnemy(), rule()], compile=True, rounds=5, ticks=120)


@pytest.mark.parametrize("rule", RULES)
def test_compiling_a_rule(benchmark, current, tmp_path, rule):
    """In a new process, whose cache holds the stock battle and nothing of this rule."""
    if not (stock := current.cache("stock")).exists():
        current.probe(stock, "compiling")
    cache = shutil.copytree(stock, tmp_path / "cache")
    benchmark.extra_info.update(once(benchmark, current.probe, cache, "compiling", rule.__name__))
