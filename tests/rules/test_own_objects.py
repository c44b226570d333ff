"""Combinators on a game's own objects, with no World."""

import copy
import gc
import math
import weakref
from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Actor, InputError, Rule, RuleError, World
from rulebots.rules import Best, Commit, Cooldown, FirstOf, Machine, Parallel, Scored, Steps, When


@dataclass(slots=True)
class Cat:
    hungry: bool = False
    did: list = field(default_factory=list)


def does(name, when=lambda me: True):
    return Rule.of(when, lambda me: me.did.append(name), name=name)


def story(rules, acts, seconds=1.0, **traits):
    actor = Actor(Cat(**traits), rules)
    for _ in range(acts):
        actor.act(seconds)
    return "".join(actor.me.did)


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        ([Cooldown(does("a"), 3), does("-")], "a--a--"),
        ([Commit(does("a", lambda me: not me.did), 2), does("-")], "aa----"),
        ([Steps(does("a"), does("b"), seconds=2), does("-")], "aabb-a"),
        ([FirstOf(does("a", lambda me: len(me.did) < 2), does("b"))], "aabbbb"),
        ([Parallel(does("a"), does("b", lambda me: len(me.did) < 2))], "abaaaaa"),
        ([When(lambda me: len(me.did) % 2, does("a")), does("-")], "-a-a-a"),
        ([Best(Scored(does("a"), 2.5), Scored(does("b"), lambda me: len(me.did)))], "aaabbb"),
        ([Machine("x", {"x": does("a"), "y": does("b")}, [("x", 2, "y"), ("y", 3, "x")])], "aabbba"),
    ],
)
def test_each_combinator_keeps_time_by_the_seconds_that_pass(rules, told):
    assert story(rules, 6) == told


@given(st.sampled_from([10, 30, 60, 144]), st.integers(1, 4))
def test_a_cooldown_takes_as_long_at_any_frame_rate(rate, seconds):
    assert story([Cooldown(does("a"), seconds)], 12 * rate, 1 / rate) == "a" * (12 // seconds)


def test_objects_that_share_a_rule_and_are_equal_keep_their_own_state():
    bark = Cooldown(Rule.of(lambda me: True, lambda me: None), 1)
    first, second = Actor({}, [bark]), Actor({}, [bark])
    assert [first.act(), first.act(), second.act()] == [bark, None, bark]


def test_a_machine_tells_the_state_of_an_object():
    moods = Machine("calm", {"calm": [], "angry": []}, [("calm", lambda me: me.hungry, "angry")])
    actor = Actor(Cat(hungry=True), [moods])
    assert moods.state_of(actor.me) == "calm"
    actor.act()
    assert moods.state_of(actor.me) == "angry"


def test_a_copy_goes_on_from_where_the_actor_was():
    actor = Actor(Cat(), [Cooldown(does("a"), 2), does("-")])
    actor.act(1)
    twin = copy.deepcopy(actor)
    twin.act(1), twin.act(1)
    assert (actor.me.did, twin.me.did) == (["a"], ["a", "-", "a"])


def test_an_object_goes_with_its_actor():
    class Dog:
        pass

    actor = Actor(Dog(), [Cooldown(Rule.of(lambda me: True, lambda me: None), 1)])
    actor.act()
    dog = weakref.ref(actor.me)
    del actor
    gc.collect()
    assert dog() is None


def test_a_combinator_that_is_called_without_an_actor_says_what_to_do():
    with pytest.raises(RuleError, match=r"Actor\(me, rules\)"):
        Cooldown(does("a"), 1).can_execute(Cat())


@pytest.mark.parametrize("seconds", [-1, math.nan, math.inf])
def test_time_that_cannot_pass_is_refused(seconds):
    with pytest.raises(InputError, match="seconds must be"):
        Actor(Cat(), []).act(seconds)


def test_a_fighters_actor_still_acts_by_the_worlds_clock():
    world = World(compile=False)
    step = Cooldown(Rule.of(lambda me: True, lambda me: None), 1)
    actor = world.actors[world.factory.create(0, (0, 0), [step]).id]
    assert [actor.act(5), actor.act(5)] == [step, None]
