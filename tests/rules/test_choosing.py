"""Best and Machine."""

import random
from enum import Enum, auto

import pytest

from rulebots import InputError, Rule, World, load_scene, save
from rulebots.rules import (
    AttackEnemy,
    Best,
    Cooldown,
    Die,
    FindEnemy,
    FirstOf,
    Flee,
    FollowEnemy,
    Machine,
    Retarget,
    Scored,
    Wander,
    When,
)
from rulebots.workbench.changes import Edit
from rulebots.workbench.why import why
from tests.regions.worlds import March, open_world
from tests.rules.test_combinators import HOOKS, Say, story
from tests.tools import answers


def on(ticks):
    return lambda me: ticks[me.tick : me.tick + 1] == "x"


def worth(name, *scores, ticks="x" * 99):
    return Scored(Say(name, ticks), lambda me: scores[me.tick % len(scores)])


def test_the_highest_score_among_those_that_apply_wins():
    assert story(Best(worth("a", 1), worth("b", 2, 0), worth("c", 9, ticks="..x")), ticks=4) == "b a c a"
    assert " ".join(HOOKS) == "+b -b +a -a +c -c +a"
    assert story(Best(worth("a", -5, ticks="x"), worth("b", -5, ticks="x")), Say("z"), ticks=2) == "a z"


@pytest.mark.parametrize("shift", [0, -200])
def test_inertia_stops_dithering_but_not_a_clear_change(shift):
    options = worth("a", 100 + shift), worth("b", *(shift + score for score in (99, 101, 99, 120, 99, 80)))
    assert story(Best(*options), ticks=6) == "a a a b b a"
    assert story(Best(*options, inertia=0), ticks=6) == "a b a b a a"


def test_best_agrees_with_max():
    dice = random.Random(1)
    for _ in range(10):
        scores = {name: [dice.randint(-3, 3) for _ in range(8)] for name in "abcd"}
        expected = [max(scores, key=lambda name: scores[name][tick]) for tick in range(8)]
        assert story(Best(*(worth(name, *row) for name, row in scores.items()), inertia=0)).split() == expected


def test_a_score_comes_through_other_combinators():
    inner = Best(worth("b", 2), FirstOf(worth("c", 3, ticks="..x"), worth("d", 0)))
    assert story(Best(Cooldown(worth("a", 5), 0.05), inner, worth("e", 2.5, ticks="....x")), ticks=5) == "a b c a e"


def test_a_score_that_is_no_number_is_an_error_that_names_its_rule():
    for score in (None, float("nan")):
        with pytest.raises(ValueError, match=r"score of Scored\(a\) must be a number"):
            story(Best(worth("a", score)))


GO, BACK = on(".x"), on("...x")


@pytest.mark.parametrize(
    "transitions",
    [
        [("A", GO, "B"), ("B", BACK, "A")],
        [("A", "B", GO), ("B", "A", Say("", "...x"))],
        [("*", GO, "B"), (["A", "B"], BACK, "A")],
        [(None, GO, "B"), ("B", 2 / 60, "A")],
        [{"from": "A", "when": GO, "to": "B"}, {"after": 2 / 60, "to": "A"}],
        {"A": [(GO, "B")], "B": (BACK, "A")},
        {"A": {"B": GO}, "B": {"A": BACK}},
        {("A", "B"): GO, ("B", "A"): BACK},
    ],
)
def test_ways_to_write_transitions(transitions):
    assert story(Machine("A", {"B": [Say("x", ""), Say("b")], "A": Say("a")}, transitions), ticks=5) == "a b b a a"
    assert " ".join(HOOKS) == "+a -a +b -b +a"


def test_one_transition_a_tick_and_a_state_outlasts_an_interruption():
    machine = Machine("A", {"A": Say("a"), "B": [], "C": Say("c")}, [("A", on("xxx"), "B"), ("B", on("xxx"), "C")])
    assert story(Say("!", "..x"), machine, Say("z"), ticks=4) == "z c ! c"


def test_a_state_runs_its_passive_rules_and_goes_on():
    aside = Say("p")
    aside.passive = True
    assert story(Machine("A", {"A": [Say("a", "x"), aside, Say("b", ".x")]}), Say("z"), ticks=3) == "a pb pz"


class Mood(Enum):
    CALM = auto()
    AFRAID = auto()


def is_hurt(me):
    return me.health < 3


def danger(me):
    return 2 - me.health / 2


class Thorns(Rule):
    passive = True

    def can_execute(self, me):
        return me.has_enemy

    def execute(self, me):
        me.hurt(me.enemy, 0.01)


def moods():
    afraid = [Thorns(), Best(Scored(Flee(below=9), danger), Cooldown(Scored(AttackEnemy(), 1.2), 0.1))]
    states = {Mood.CALM: [Thorns(), AttackEnemy()], Mood.AFRAID: afraid}
    return Machine(Mood.CALM, states, [("*", is_hurt, Mood.AFRAID), (Mood.AFRAID, 0.5, Mood.CALM)])


def brawl(compile):
    world, machine = World(seed=2, size=8, compile=compile), moods()
    afraid = Rule.of(lambda me: machine.state_of(me) is Mood.AFRAID and me.tick % 9 == 0, lambda me: me.heal(me, 0.1))
    rules = [Die(), afraid, FirstOf(machine), FindEnemy(), FollowEnemy()]
    for number in range(12):
        world.factory.create(number % 2, rules=rules)
    return world, machine


def test_they_compile_and_rewind():
    (fast, machine), (plain, _) = brawl(True), brawl(False)
    fast.prepare()
    fast.step(100), plain.step(200)
    earlier = fast.snapshot()
    fast.step(100)
    assert {row.status for row in fast.profile().rows()} == {"compiled"}
    assert {machine.state_of(me) for me in fast.characters} == set(Mood)
    fast.restore(earlier)
    fast.step(100)
    assert fast.digest() == plain.digest()


def test_why_shows_the_state_its_transitions_and_the_scores():
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), [moods()], health=1)
    me.set_enemy(world.factory.create(1, (0.5, 0), []))
    world.step()
    world.step()
    lines = answers(why(world, me).rules[0])
    assert lines[0].startswith('Machine(CALM, AFRAID): yes. state = "AFRAID", seconds in it = 0.03')
    assert lines[1:4] == ["  AFRAID → CALM after 0.5 s: no.", "  AFRAID: yes.", "    Thorns: passive. has_enemy = True"]
    assert 'best = "Scored(Flee)", inertia favours = "Scored(Flee)"' in lines[4]
    assert lines[5].strip() == "Scored(Flee): yes. score = 1.5, health = 1"
    assert lines[7].strip().startswith("Cooldown(Scored(AttackEnemy)): outscored. score = 1.2")
    world.actors[me.id].rules = [Rule.of(bool, bool), moods()]
    assert [part.name for part in why(world, me).rules[1].parts] == ["AFRAID → CALM after 0.5 s", "AFRAID"]


SCENE = """
size = 8
teams = [{ spawn = [{ kind = "moody", count = 4 }] }, { spawn = [{ count = 4 }] }]

[[kinds.moody.rules]]
rule = "Machine"
start = "calm"
states.calm = ["Die", "Retarget", "FindEnemy", "FollowEnemy", "AttackEnemy"]
states.afraid = { rule = "Best", options = [
    { rule = "Scored", part = { rule = "Flee", below = 9 }, score = "moods.py:danger" },
    { rule = "Scored", part = "AttackEnemy", score = 1 },
] }
transitions = [
    { from = "calm", when = "moods.py:is_hurt", to = "afraid" },
    { from = "afraid", after = 0.5, to = "calm" },
    ["*", "Die", "calm"],
]
"""


@pytest.fixture
def scene(tmp_path):
    def load(old="", new=""):
        (tmp_path / "moods.py").write_text("is_hurt = lambda me: me.health < 4\ndanger = lambda me: 2 - me.health / 2")
        (tmp_path / "moody.toml").write_text(SCENE.replace(old, new))
        return load_scene(tmp_path / "moody.toml", compile=False)

    return load


def test_a_scene_writes_them_and_a_save_keeps_them(scene, tmp_path):
    world = scene()
    (machine,) = world.factory.kinds["moody"].rules
    while "afraid" not in map(machine.state_of, world.characters):
        world.step()
        assert world.tick < 600
    save(world, tmp_path / "moody.save")
    resumed = load_scene(tmp_path / "moody.save", compile=False)
    world.step(60), resumed.step(60)
    assert resumed.digest() == world.digest()


def test_an_edit_leaves_a_fighter_in_its_state(scene):
    world = scene()
    old, new = (each.factory.kinds["moody"].rules for each in (world, scene("after = 0.5", "after = 9")))
    while "afraid" not in (states := list(map(old[0].state_of, world.characters))):
        world.step()
        assert world.tick < 600
    Edit("moody", old, new).apply(world)
    assert list(map(new[0].state_of, world.characters)) == states


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('start = "calm"', 'start = "clam"', 'the start is "clam", which is not a state. Did you mean "calm"'),
        ('to = "afraid"', 'to = "afriad"', 'leads to "afriad", which is not a state'),
        ("after = 0.5", "afer = 0.5", "transitions: a transition has no key 'afer'. Did you mean"),
        ("after = 0.5", 'after = "soon"', "in the transition afraid → calm: seconds must be 0 or more"),
        ('"*", "Die"', '"*", "Dye"', r"transitions\[2\]: no stock rule named"),
        ('"Retarget"', '"Retraget"', r"states.calm\[1\]: no stock rule named"),
        ("score = 1", 'score = "high"', "score"),
    ],
)
def test_a_mistake_in_a_scene(scene, old, new, message):
    with pytest.raises(InputError, match=message):
        scene(old, new)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Best(When(on("xxx"), Wander())), r"Wander has no score\(me\) method"),
        (lambda: Best(Retarget()), "Retarget is passive"),
        (lambda: Best(worth("a", 1), inertia=-1), "inertia must be 0 or more"),
        (lambda: Machine("A", [Die()]), "the states must be a dict"),
        (lambda: Machine("A", {"A": Die}), 'in the state "A": Die is a class'),
        (lambda: Machine("A", {"A": []}, [("A", "A")]), r"write \(from, condition, to\)"),
        (lambda: Machine("A", {"A": []}, [("A", Die, "A")]), "in the transition A → A: the condition must be"),
        (lambda: Machine("A", {"A": []}, [("B", on("xxx"), "A")]), 'a transition leaves "B", which is not a state'),
    ],
)
def test_what_cannot_work_is_refused(make, message):
    with pytest.raises((TypeError, ValueError), match=message):
        make()


def test_a_state_and_its_timer_cross_a_border(tmp_path):
    world = open_world(tmp_path)
    states = {"setting out": [], "marching": March(), "resting": []}
    machine = Machine("setting out", states, [("setting out", 0, "marching"), ("marching", 1, "resting")])
    id = world.parts[0].factory.create(0, (4.9, 0), [machine]).id
    seen = {}
    for _ in range(800):
        world.step()
        if (me := world.parts[1].characters.get(id)) is not None:
            seen.setdefault(machine.state_of(me), me.age)
        if "resting" in seen:
            break
    assert seen["marching"] < 60 and seen["resting"] == 61
