import pytest

from rulebots import Rule, World
from rulebots.rules import Commit, Cooldown, Die, FirstOf, Parallel, Retarget, Steps, When


class Say(Rule):
    """Applies on the ticks marked x."""

    def __init__(self, name, ticks="x" * 99):
        self.name, self.ticks = name, ticks

    def can_execute(self, me):
        return self.ticks[me.tick : me.tick + 1] == "x"

    def execute(self, me):
        STORY[me.id][-1] += self.name

    def on_enter(self, me):
        HOOKS.append(f"+{self.name}")

    def on_exit(self, me):
        HOOKS.append(f"-{self.name}")


STORY, HOOKS = {}, []


def story(*rules, ticks=8):
    world = World(compile=False)
    me = world.factory.create(0, rules=rules)
    STORY[0], HOOKS[:] = [], []
    for _ in range(ticks):
        STORY[0].append("")
        world.step()
    assert not any(name.startswith("memory") for name in world.table.declared), me
    return " ".join(words or "." for words in STORY[0])


def test_each_step_runs_while_it_applies_and_one_that_does_not_is_passed_over():
    assert story(Steps(Say("a", "xx...x"), Say("b", ""), Say("c", "xxxx..x"))) == "a a c c . a c ."
    assert " ".join(HOOKS) == "+a -a +c -c +a -a +c -c"


def test_steps_with_a_time_limit():
    assert story(Steps(Say("a"), Say("b"), Say("c"), seconds=0)) == "a b c . a b c ."
    assert story(Steps(Say("a"), Say("b"), seconds=0.05)) == "a a a b b b . a"


def test_an_earlier_rule_interrupts_cleanly():
    assert story(Say("!", "..x"), Steps(Say("a"), Commit(Say("b"), 9), Say("c"), seconds=0), ticks=5) == "a b ! a b"
    assert " ".join(HOOKS) == "+a -a +b -b +! -! +a -a +b"


def test_parallel_runs_all_that_apply():
    assert story(Parallel(Say("a", "xx.x"), Say("b", ".xx")), ticks=5) == "a ab b a ."
    assert " ".join(HOOKS) == "+a +b -a -b +a -a"


def test_first_of_and_when():
    assert story(FirstOf(When(lambda me: me.tick % 2, Say("a")), When(Say("", "x"), Say("b"))), ticks=4) == "b a . a"


def test_cooldown_lets_lower_rules_run_and_lets_steps_finish():
    assert story(Cooldown(Say("a"), 0.05), Say("z")) == "a z z a z z a z"
    assert story(Cooldown(Steps(Say("a"), Say("b"), seconds=0), 0.05)) == "a b . . a b . ."


def test_commit_cures_dithering():
    assert story(Say("a", "x.x.x.x."), Say("z")) == "a z a z a z a z"
    assert story(Commit(Say("a", "x.x.x.x."), 0.05), Say("z")) == "a a a z a a a z"


def test_state_is_per_node_and_per_fighter():
    twice = Cooldown(Say("a"), 1)
    assert story(FirstOf(twice, twice), ticks=3) == "a a ."
    assert story(Cooldown(Say("a"), 1), Cooldown(Say("b"), 1), ticks=3) == "a b ."
    world, rule = World(compile=False), Cooldown(Rule.of(bool, lambda me: me.heal(me, 1)), 9)
    first = world.factory.create(0, rules=[rule], health=1)
    world.step(2)
    second = world.factory.create(0, rules=[rule], health=1)
    world.step(2)
    assert (first.health, second.health) == (2, 2)


def test_what_cannot_work_is_refused():
    rule = Die()
    with pytest.raises(ValueError, match="at most 8 deep"):
        for _ in range(9):
            rule = FirstOf(rule)
    with pytest.raises(ValueError, match="Retarget is passive"):
        Steps(Retarget())
    with pytest.raises(ValueError, match="from 1 to 32"):
        Parallel()
    assert When(print, Retarget()).passive
