"""Random rules, and a comparison of each one compiled with the same one in Python.

`python -m tests.compiler.random_rules FIRST END` tries a range of seeds.
"""

import importlib.util
import random
import re
import sys
import tempfile
from pathlib import Path

from rulebots import World
from rulebots.engine.state.schema import schema_of

# Semicolons part the choices. Numbers stay small, so that the only reason to hand back is an exception.
LEAVES = {
    "int": "i; j; me.id; me.tick; 0; 1; 2; 3; -1; 7; self.whole; LIMIT",
    "num": "a; b; i; me.x; me.y; me.health; 0; 0.0; -0.0; 0.5; -1.5; 2; 2.5; self.real; self.whole; me.random()",
    "bool": "True; False; me.has_enemy; self.switch; (me.id % 3 == 0)",
    "str": "s; me.kind; 'a'; ''; 'medic'; 'Two words '; self.word",
    "list": "xs; []; [1, 2.5]; [a, b, i]; list(self.table)",
    "ints": "[i, j, 3]; list(range(4))",
    "key": "i; 1; 1.0; 'a'; s; (1, 2); Phase.CALM; me; None",
    "dict": "d; dict(); dict(a=1, b=2.5)",
    "set": "seen; set(); {1, 2}",
    "pair": "(a, b); (1, 2.0); self.pair",
    "vec": "me.position; Vec(1, 0); self.home",
    "fighter": "me",
    "phase": "Phase.CALM; Phase.WILD; self.phase",
    "flag": "Mood(0); Mood.HURT; Mood.ALONE",
    "spot": "Spot(me.position)",
    "bag": "bag; Bag()",
    "maybe": "None; m",
    "any": "a",
}
EXPRESSIONS = {
    "int": """
        random.randint(-3, {int} % 9); random.randrange(1, 50, 7); random.choice({ints}); random.getrandbits(40) % 99;
        ({int} + {int}); ({int} - {int}); ({int} * {int} % 97); ({int} // {int}); ({int} % {int}); ({int} // 4);
        ({int} % 8); ({int} // -3); ({int} & {int}); ({int} | {int}); ({int} ^ {int}); (~{int}); ({int} << {int} % 5);
        ({int} >> {int} % 70 // 2); (-{int}); abs({int}); ({bool} + {bool}); int({num}); round({num});
        math.floor({num}); math.ceil({num}); math.trunc({num}); (+{bool}); len({list}); len({str}); len({dict});
        len({set}); len(range({int} % 9, {int} % 7, {int} % 5 - 2)); {list}.count({num}); {str}.find({str});
        {phase}.value; {flag}.value; ({int} % 4) ** ({int} % 4); sum(1 for o in me.allies_within(abs({num})));
        len(me.enemies_within(2)); divmod({int}, 5)[{bool}]; {fighter}.id; ({int} if {bool} else {int});
        ({int}).bit_length(); math.gcd({int}, {int}); {ints}[{int} % 3]; int({flag}); ord(({str} + 'a')[0]);
        (Rank.HIGH + {int}); [1, 2, 0].index({int} % 4)""",
    "num": """
        random.random(); random.uniform({num}, {num}); random.gauss({num}, 2); random.expovariate(2);
        me.state(Mind).worth;
        {int}; {bool}; ({num} + {num}); ({num} - {num}); tame({num} * {num}); tame({num} / {num});
        tame({num} // {num}); ({num} % {num}); (-{num}); abs({num}); tame({num} ** 2); float({num});
        abs({num}) ** 0.5; 2.0 ** ({num} % 5); 2 ** ({int} % 5 - 2); ({num} and {num}); ({num} or {num});
        min({num}, {num}); max({num}, {num}, {num}); min({list}, default={num}); max({list}, key=abs, default=0);
        sum({list}); sum(v * 0.1 for v in {list}); sum({dict}.values(), {int}); round({num}, {int} % 4);
        math.sqrt({num}); math.sin({num}); math.cos({num}); tame(math.tan({num})); math.atan({num});
        math.exp({num} % 3); math.log(abs({num}) + 1); math.log({num}, 3); math.atan2({num}, {num});
        math.hypot({num}, {num}); math.copysign({num}, {num}); math.radians({num}); math.tanh({num});
        math.fmod({num}, 1.5); math.log2(abs({num}) + 0.1); math.dist({vec}, {vec}); math.acos({num} % 1);
        ({num} if {bool} else {num}); ({list} + [1])[-1]; {list}[{int} % 2]; {dict}.get({key}, {num}); {vec}.x;
        {vec}.length; {pair}[{int} % 2]; {spot}.worth; {spot}.double(); {bag}.weight; me.distance_to({vec});
        me.distance_to({fighter}); helper({num}, scale={num}); helper({num}); WEIGHTS.get({str}, {num});
        sum(n * 0.1 for n in {set}); min({set}, key=lambda n: n % 3, default={num}); next(iter({set}), {num});
        self.table[{int} % 3]; (lambda v, w=a: v - w)({num}); {phase}.pace;
        next((v for v in {list} if v > {num}), {num}); len({pair})""",
    "bool": """
        ({num} < {num}); ({num} >= {num}); ({num} == {num}); ({num} != {num}); ({num} < {num} <= {num}); (not {any});
        bool({any}); ({bool} and {bool}); ({bool} or {bool}); ({bool} ^ {bool}); ({num} in {list}); ({key} in {dict});
        ({int} not in {set}); ({num} in (0, 1.0, 2)); ({str} in {str}); ({str} == {str}); ({str} < {str});
        ({str} >= {str}); ({pair} < {pair}); ({pair} == {pair}); ({list} == {list}); ({set} <= {set});
        ({set} == {set}); ({dict} == {dict}); ({vec} == {vec}); ({phase} is {phase}); ({phase} != {phase});
        ({flag} in {flag}); ({flag} == {flag}); ({bag} == {bag}); ({fighter} is me); ({fighter} == {fighter});
        ({maybe} is None); ({maybe} == {num}); ({str} in KINDS); any(v > {num} for v in {list}); all({list});
        isinstance({num}, int); isinstance({any}, str | tuple); {str}.startswith({str}); {str}.endswith(('a', {str}));
        math.isclose({num}, {num}); (type({num}) is float)""",
    "str": """
        ({str} + {str})[:20]; {str}[{int} % 3 :]; {str}[::-1]; ({str} * ({int} % 3))[:20]; {str}.upper();
        {str}.lower(); {str}.strip(); {str}.capitalize(); str({int}); str({bool}); str(abs({num}) + 1);
        fields({int}, {num}); padded({str}, {int}); str(round({num}, 2)); {phase}.name; str({phase});
        '-'.join(str(n) for n in {ints}); {str}.replace('a', 'bb')[:20]; ({str} or {str}); repr({ints});
        '-'.join({{{str}, {str}, 'b'}})[:20]; min(KINDS, key=lambda kind: {num});
        '|'.join({str}.split()); '|'.join({str}.split('d')); repr(({int}, {str}, None)); chr(97 + {int} % 26)""",
    "list": """
        random.sample(range({int} % 99 + 7), 7); random.choices({ints}, k=2); random.choices({pair}, [1, abs({num})]);
        me.state(Mind).marks[-3:];
        [{num}, {num}]; [{num} for v in {list}]; [v + {num} for v in {list} if v != {num}]; ({list} + {list})[:9];
        {list}[{int} % 4 - 1 : {int} % 5]; {list}[:: {int} % 5 - 2]; sorted({list}); list(reversed({list}));
        sorted({list}, key=lambda v: abs(v - a), reverse={bool}); list({dict}.values()); [*{pair}, *{list}][:9];
        [o.health + o.x for o in me.allies_within(1.5)][:9]; [n * v for n, v in enumerate({list})]; {ints};
        [v - w for v, w in zip({list}, {list})]; list(map(abs, {list})); list(filter(None, {list}));
        list({set})[:9]; [*{set}, {num}][:9]; [tell(k) for k in {{{key}, {key}, {phase}, {fighter}}}];
        [o.x for o in set(me.allies_within(2))][:9]; [v - w for v, w in {{({int}, 2), (1, {int}), (1, 0.5)}}];
        ([{num}] * ({int} % 4)); [v + w for v in {pair} for w in {list}][:9]; list(halves({list})); {list}.copy()""",
    "ints": "[{int}, {int}, {int}]; sorted([{int}, {int}, {int}, 0])",
    "key": "{int}; {str}; {fighter}; ({int} % 2, {bool})",
    "dict": """
        {{{key}: {num}, {key}: {num}}}; {{k: v + 1 for k, v in {dict}.items() if v > {num}}}; ({dict} | {dict});
        {{n % 13: {num} for n in range({int} % 30)}}; dict(zip({ints}, {list})); dict(WEIGHTS)""",
    "set": """
        {{{int}, {int}}}; set({ints}); {{n * 7 % 23 for n in range({int} % 30)}}; ({set} | {set}); ({set} & {set});
        ({set} - {set}); ({set} ^ {set}); {set}.union({ints})""",
    "pair": "({num}, {num}); divmod({num}, 2); max({pair}, {pair}); {pair}[::-1]",
    "vec": """
        Vec({num}, {num}); ({vec} + {vec}); ({vec} - {pair}); ({vec} * ({num} % 3)); ({vec} / 2); (-{vec});
        ({pair} + {vec}); me.direction_to({vec}); (2 * {vec}); {vec}._replace(y={num})""",
    "fighter": """
        (me.nearest_ally() or me); min(me.enemies_within(3), key=me.distance_to, default=me);
        max(me.allies_within(2), key=lambda o: (o.team, o.y * {int}), default=me)""",
    "phase": "Phase({int} % 3 + 1); list(Phase)[{int} % 3]; Phase['TIRED']",
    "flag": "({flag} | {flag}); ({flag} & ~{flag}); Mood({int} % 8)",
    "spot": "Spot({vec}, {num}); Spot(worth={num}, at={vec})",
    "bag": "Bag({num}); Bag({num}, {list}); dataclasses.replace({bag}, weight={num})",
    "maybe": "({num} if {bool} else None); {dict}.get({key})",
    "any": "{num}; {str}; {list}; {dict}; {set}; {pair}; {phase}; {flag}; {maybe}; {fighter}",
}
STATEMENTS = """
    random.shuffle(xs); me.state(Mind).worth = {num}; me.state(Mind).marks.append({num});
    me.team_state(Mind).worth = {num};
    a = {num}; b = {num}; i = {int} % 100; j = {int} % 100; s = {str}; xs = {list}; d = {dict}; seen = {set};
    m = {maybe}; a, b = {pair}; a += {num} % 3; i -= {int} % 3; a, *xs = {list} + [0]; xs.append({num});
    xs.extend({list}[:2]); xs.insert({int}, {num}); if xs:\n b = xs.pop({int} % len(xs)); xs.sort(reverse={bool});
    xs.reverse(); if xs:\n xs[-1] = {num}; del xs[{int} % 3 : 4]; xs[1:2] = {list}[:2]; d[{key}] = {num};
    d.pop({key}, 0); a = d.setdefault({key}, {num}); d[i] = d.get(i, 0) + 1; d |= {dict}; seen.add({int});
    seen.discard({int}); seen |= {set}; seen -= {set}; if seen:\n j = seen.pop() % 100;
    i, *xs = {{{int} % 100, 40, -7}}; xs.extend({{{int}, 9}});
    seen &= {set}; xs.clear(); bag.weight += {num} % 3;
    bag.things.append({num}); bag = {bag}; late = {num}; if {bool}:\n a = late; me.hurt({fighter}, abs({num}) / 999);
    me.move_towards({vec}); me.remember('r', {fighter}); look(out, {any}); look(out, {num}); look(out, {vec});
    look(out, {str}); assert {bool} or {bool} or {bool}"""
BLOCKS = """
    if {bool}:\n{block}; if {any}:\n{block}\nelse:\n{block}; if (m := {maybe}) is not None:\n a = m\n{block};
    for j in range({int} % 4):\n{block}; for b in {list}[:3]:\n{block}\n if {bool}:\n  break\nelse:\n{block};
    for b in {pair}:\n if {bool}:\n  continue\n{block}; for o in me.enemies_within(1):\n b = o.x\n{block};
    turns = [0]\nwhile len(turns) < 3 and {bool}:\n turns.append(0)\n{block};
    for b in {set} | {{8}}:\n a = a % 7 * 2 + b % 5\n{block}; for j in seen:\n if j == 1:\n  seen.add({int} % 9);
    for k, b in list(d.items())[:3]:\n{block};
    match {phase}:\n case Phase.CALM if {bool}:\n  a = 1\n case Phase.WILD | Phase.TIRED:\n  b = {num};
    match {any}:\n case 0 | 1:\n  i = 5\n case [u, *_] if u:\n  a = u\n case str(t):\n  s = t\n case None:\n  j = 9;
    match {spot}:\n case Spot(Vec(x, 0), w):\n  a = x + w\n case Spot(worth=float() as w):\n  b = w"""
MODULE = """
import dataclasses, math, random
from enum import Enum, IntEnum, IntFlag, auto
from typing import NamedTuple
from rulebots import Character, Vec

LIMIT, WEIGHTS, KINDS, NAMES = 5, dict(medic=2.0, a=1), {{"medic", "a"}}, "abcdefghijklmnopqrstuvwxyz"

class Phase(Enum):
    CALM = auto()
    WILD = auto()
    TIRED = auto()
    @property
    def pace(self):
        return 1.5 if self is Phase.WILD else 1

class Rank(IntEnum):
    HIGH = 4

class Mood(IntFlag):
    HURT = auto()
    ALONE = auto()
    BOLD = auto()

class Spot(NamedTuple):
    at: Vec
    worth: float = 1
    def double(self):
        return self.worth * 2

@dataclasses.dataclass
class Bag:
    weight: float = 0
    things: list = dataclasses.field(default_factory=list)

@dataclasses.dataclass
class Mind:
    worth: float = 1
    marks: list[float] = dataclasses.field(default_factory=list)

def tame(v):
    return v if v == 0 or 1e-3 < abs(v) < 1000 else 1

def helper(v, *, scale=0.5):
    return v if v > 1 else tame(v * scale)

def halves(values):
    for v in values:
        if v:
            yield v / 2

def tell(k):
    if isinstance(k, Enum):
        return k.value + 0.5
    return -1 if k is None else k.id if isinstance(k, Character) else k if isinstance(k, int | float) else len(k) / 8

def fields(n, v):
    return f"{{n:+04d}} {{v:.2f}} {{v:>7.0%}} {{n * 1001:,}}"

def padded(t, n):
    return f"{{t[:5]:*^8}}{{n:<3}}{{t[:5]!r}}"

def note(out, sort, number):
    out[0] = (out[0] * 31 + sort) % 1000003
    out.append(number)

def number(out, v):
    note(out, (1 if isinstance(v, bool) else 2 if isinstance(v, int) else 3) + (4 if math.copysign(1, v) < 0 else 0), v)

def look(out, v):
    if v is None:
        note(out, 8, 0)
    elif isinstance(v, Enum):
        note(out, 9, v.value)
    elif isinstance(v, int | float):
        number(out, v)
    elif isinstance(v, str):
        for letter in v:
            out[0] = (out[0] * 31 + ord(letter)) % 1000003
    elif isinstance(v, Character):
        note(out, 10, v.id)
    elif isinstance(v, set):
        note(out, len(v), sum(n for n in range(-9, 99) if n in v))
    else:
        for each in v.values() if isinstance(v, dict) else v:
            number(out, each)

class Made:
    whole, real, word, switch, pair = 3, 1.25, "dad", True, (0, 0.5)
    table, home, phase = [4, 0.25, -2], Vec(1, 2.0), Phase.TIRED

    def can_execute(self, me):
        return True

    def execute(self, me):
        try:
            self.work(me)
        except Exception:
            me.memory["raised"] += 1

    def work(self, me):
        a, b, i, j, s, m = me.x, 1, me.id - 9, me.id % 4, "abc", None
        xs, d, seen, bag, out = [b, 0.5], {{}}, set(), Bag(), [0]
        if me.id % 8:
            late = 1
{body}
        for v in {results}:
            look(out, v)
        for place, v in enumerate(out):
            me.memory[NAMES[place % 26]] += v
"""
_VARIABLES = {"s": "s", "xs": "xs", "d": "d", "seen": "seen", "m": "m", "bag": "bag.weight, bag.things"}


def choice(rng, choices):
    return rng.choice(choices.split(";")).strip()


def expression(rng, sort, depth):
    return choice(rng, LEAVES[sort]) if depth <= 0 else filled(rng, choice(rng, EXPRESSIONS[sort]), depth)


def filled(rng, template, depth):
    def part(found):
        if found[1] == "block":
            return "\n".join(f" {line}" for line in block(rng, rng.randint(1, 2), depth - 1))
        return expression(rng, found[1], rng.randrange(min(depth, 3))) if found[1] else found[0][0]

    text = re.sub(r"\{(\w+)\}|\{\{|\}\}", part, template)
    return f"({text})" if " ** " in template and "\n" not in template else text


def block(rng, count, depth):
    choices = [choice(rng, BLOCKS if depth > 2 and rng.random() < 0.3 else STATEMENTS) for _ in range(count)]
    return [line for template in choices for line in filled(rng, template, depth).splitlines()]


def source_of(seed, statements=5):
    body = "\n".join(f"        {line}" for line in block(random.Random(seed), statements, 4))
    used = [looked_at for name, looked_at in _VARIABLES.items() if re.search(rf"\b{name}\b", body)]
    return MODULE.format(body=body, results=f"({', '.join(['a', 'b', 'i', 'j', *used])})")


def compare(module):
    """Assert that compiling changes nothing, and that Python was left only the turns that raise. Returns the turns."""
    worlds, rule = [World(seed=1, size=6, compile=compile) for compile in (True, False)], module.Made()
    for world in worlds:
        for index in range(24):
            me = world.factory.create(index % 2, rules=[rule], kind="medic" if index % 3 else "soldier", max_health=99)
        for name in [*"abcdefghijklmnopqrstuvwxyz", "raised"]:
            me.memory[name] = 0
        me.remember("r", None)
        me.state(module.Mind).worth = me.team_state(module.Mind).worth = 2  # a first use hands back
        world.table.call_in_lent()
        world.table.proposed[schema_of(module.Mind).title], world.table.make_pool_room(10_000)
    profile = worlds[0].profile()
    assert profile.rows()[0].status == "compiled", profile.rows()[0].status
    for _ in range(3):
        for world in worlds:
            world.step()
        assert worlds[0].digest() == worlds[1].digest(), "the digests differ"
    row, raised = profile.rows()[0], sum(me.memory["raised"] for me in worlds[1].characters)
    assert row.handed_back == raised, f"{row.handed_back} turns were handed back, but {raised} raise"
    return row.chosen - row.handed_back


def main(first, end):
    native, failures = 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(first, end):
            path = Path(folder, f"made{seed}.py")
            path.write_text(source_of(seed))
            spec = importlib.util.spec_from_file_location(path.stem, path)
            module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(module)
            try:
                native += compare(module)
            except AssertionError as error:
                failures += 1
                print(f"seed {seed}: {error}", flush=True)
    print(f"{end - first} rules, {native} turns in machine code, {failures} failures")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
