"""A rule meets a set in one order: compiled or not, and in every process."""

import os
import subprocess
import sys
import traceback

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import World, load_scene, save
from rulebots.engine.sets.order import ordered

HEAD = """
import collections, functools, heapq, itertools
from dataclasses import dataclass
from enum import Enum
from itertools import chain as joined
from rulebots import Rule

WORDS, heard = {"pear", "fig", "apple", "lime", "date"}, []

class Phase(Enum):
    LATE = 9
    EARLY = 1

@dataclass(frozen=True)
class Spot:
    name: str
    x: int

def helper(words):
    yield from words

class Mine(Rule):
    def can_execute(self, me):
        return True

    def execute(self, me):
"""
SORTED = ["apple", "date", "fig", "lime", "pear"]
WAYS = {
    "out = []\nfor word in s: out.append(word)": SORTED,
    "out = [word for word in s]": SORTED,
    "out = list({word: 1 for word in s})": SORTED,
    "out = (lambda words: [*words])(s)": SORTED,
    "out = list(helper(frozenset(s)))": SORTED,
    "first, *out = s": SORTED[1:],
    "out = [a for a, b in [frozenset((-1, 8))]]": [-1],
    "out = []\nout += s": SORTED,
    "out = []\nout.extend(s)": SORTED,
    "out = [s.pop(), s.pop(), set.pop(s)]": SORTED[:3],
    "out = next(iter(s)), min(s, key=lambda word: 0), max(s, key=lambda word: len(word) == 4)": (
        "apple",
        "apple",
        "date",
    ),
    "out = max(s, s | {'z'}) - s": {"z"},
    "out = sorted(s, key=len)": ["fig", "date", "lime", "pear", "apple"],
    "out = sum({1e16, 1.0, -1e16, 0.5}) == sum([-1e16, 0.5, 1.0, 1e16])": True,
    "out = ' '.join(s).split()": SORTED,
    "out = [word for _, word in zip(range(9), s)]": SORTED,
    "out = list(map(list, [s]))": [SORTED],
    "out = list(dict.fromkeys(s, set()).items())[0]": ("apple", set()),
    "out = list(joined(s)), list(itertools.chain.from_iterable([s])), list(collections.deque(s))": (SORTED,) * 3,
    "out = functools.reduce(lambda a, b: a + b[0], s, '')": "adflp",
    "out = list(dict.fromkeys(s).keys() - {'fig'})": ["apple", "date", "lime", "pear"],
    "out = f'{s - WORDS} {s}', str(frozenset({8, -1}))": (f"set() {{{str(SORTED)[1:-1]}}}", "frozenset({-1, 8})"),
    "out = [repr(it) for it in {Phase.EARLY, 'a', me, 8, None, (1, 'b'), Phase.LATE, -0.5, (1, None)}]": [
        *("None", "-0.5", "8", "'a'", "(1, None)", "(1, 'b')", "<fighter 0>", "<Phase.LATE: 9>", "<Phase.EARLY: 1>")
    ],
    "out = [spot.x for spot in {Spot('b', 1), Spot('a', 3), Spot('a', 2)}]": [2, 3, 1],
}


def rule_of(*bodies):
    lines = [line for body in bodies for line in ["s = set(WORDS)", *body.splitlines(), "heard.append(out)"]]
    return HEAD + "".join(f"        {line}\n" for line in lines)


def play(rule, compile=False, count=1):
    world = World(compile=compile, size=4)
    for _ in range(count):
        world.factory.create(0, rules=[rule], max_health=99)
    if compile:
        world.prepare()
    world.step()
    return world


def test_every_way_to_meet_a_set_is_in_order(module_from):
    mine = module_from(rule_of(*WAYS))
    play(mine.Mine())
    assert dict(zip(WAYS, mine.heard, strict=True)) == WAYS


@given(
    st.sets(st.integers() | st.floats(allow_nan=False))
    | st.sets(st.text())
    | st.sets(st.tuples(st.text(), st.integers()))
)
def test_the_order_is_that_of_sorted(members):
    assert list(ordered(members)) == sorted(members)


def test_it_is_the_same_in_a_process_that_hashes_differently(tmp_path):
    (tmp_path / "mine.py").write_text(rule_of("out = list(WORDS)"))
    code = "import mine, rulebots; w = rulebots.World(compile=0); w.factory.create(0, rules=[mine.Mine()]); w.step()"
    env = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    done = subprocess.run([sys.executable, "-c", f"{code}; print(mine.heard)"], env=env, capture_output=True, text=True)
    assert done.stdout.strip() == str([SORTED])


PLAIN = """
from rulebots import Rule

class Mine(Rule):
    words, heard = ["b", "a"], None
    def can_execute(self, me):
        return me.kind in {"fighter", "medic"}
    def execute(self, me):
        self.heard = list(self.words)
"""


def test_a_rule_is_left_alone_until_it_is_given_a_set(module_from):
    rule = module_from(PLAIN).Mine()
    code = rule.execute.__code__
    world = play(rule)
    assert (rule.heard, rule.execute.__code__) == (["b", "a"], code)
    rule.words = {64, 1, -3, 8}
    world.step()
    assert rule.heard == [-3, 1, 8, 64]


def test_errors_are_pythons_own_and_name_the_line(module_from):
    with pytest.raises(RuntimeError, match="Set changed size during iteration") as raised:
        play(module_from(rule_of("for word in s: s.add(word + 's')")).Mine())
    assert "for word in s: s.add(word + 's')" in [frame.line for frame in traceback.extract_tb(raised.tb)]


def test_a_rule_that_has_run_in_python_compiles_to_the_same(module_from):
    body = """
        near = set(me.allies_within(9))
        me.hurt(near.pop(), len(min(WORDS, key=lambda word: len(word) != 4)) * me.id)
        for place, other in enumerate(near):
            me.hurt(other, place)
        for place, it in enumerate({Phase.EARLY, Spot("b", 1), None, Phase.LATE, Spot("a", 2), ("a",), "c", me, 3}):
            me.memory["sum"] += place * (it.value if isinstance(it, Phase) else it.x if isinstance(it, Spot) else 0)
    """
    rule = module_from(HEAD + body).Mine()
    worlds = [play(rule, compile, 6) for compile in (True, False, True)]
    for world in worlds:
        world.step()
    assert len({world.digest() for world in worlds}) == 1
    assert [world.runner.compiled_rules[0].status for world in worlds[::2]] == ["compiled"] * 2


def test_a_lambda_that_was_made_by_rewritten_code_is_saved(tmp_path):
    body = "        self.pick = getattr(self, 'pick', lambda: list(WORDS)[0])\n        me.memory[self.pick()] += 1\n"
    (tmp_path / "mine.py").write_text(HEAD + body)
    (tmp_path / "it.toml").write_text('[kinds.it]\nrules = ["mine.py:Mine"]\n[[teams]]\nspawn = [{ kind = "it" }]\n')
    world = load_scene(tmp_path / "it.toml", compile=False)
    world.step()
    save(world, tmp_path / "it.npz")
    again = load_scene(tmp_path / "it.npz", compile=False)
    again.step()
    assert again.characters[0].memory["apple"] == 2


STATE = """
from dataclasses import dataclass
from rulebots import Rule

@dataclass
class Inner:
    ids: set[int] | None = None

@dataclass
class Mind:
    inner: Inner | None = None
    first: int = 0

class Mine(Rule):
    def can_execute(self, me):
        return me.state(Mind).inner is not None
    def execute(self, me):
        me.state(Mind).first = next(iter(me.state(Mind).inner.ids))
"""


def test_a_set_that_only_the_type_of_a_field_tells_of(module_from):
    mine = module_from(STATE)
    world = play(mine.Mine())
    world.characters[0].state(mine.Mind).inner = mine.Inner({8, -1, 3})
    world.step()
    assert world.characters[0].state(mine.Mind).first == -1


RELAY = """
from rulebots import Rule

handed, box, heard = (), [()], []

def give(me):
    global handed
    handed = box[0] = {8, -1, 3}

def listener(do):
    rule = Rule.of(lambda me: True, do)
    rule.passive = True
    return rule

rules = [listener(give), listener(lambda me: heard.append(list(handed))), listener(lambda me: heard.append([*box[0]]))]
"""


def test_a_set_that_another_rule_has_just_left(module_from):
    mine, world = module_from(RELAY), World(compile=False)
    world.factory.create(0, rules=mine.rules)
    world.snapshot()
    world.step()
    assert mine.heard == [[-1, 3, 8]] * 2
