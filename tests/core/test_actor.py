import subprocess
import sys

import pytest

from rulebots import Actor, IRule, Rule


class Note(Rule):
    def __init__(self, name, applies=True, passive=False):
        self.name, self.applies, self.passive = name, applies, passive

    def can_execute(self, log):
        return self.applies

    def execute(self, log):
        log.append(self.name)

    def on_enter(self, log):
        log.append(f"+{self.name}")

    def on_exit(self, log):
        log.append(f"-{self.name}")


def test_only_the_first_rule_that_applies_runs():
    actor = Actor([], [Note("a", False), second := Note("b"), Note("c")])
    assert actor.act() is second is actor.current
    assert actor.me == ["+b", "b"]


def test_hooks_are_called_once_for_each_change():
    first, second = Note("a", False), Note("b")
    actor = Actor([], [first, second])
    actor.act()
    actor.act()
    first.applies = True
    actor.act()
    first.applies = second.applies = False
    assert actor.act() is None
    actor.stop()
    assert actor.me == ["+b", "b", "b", "-b", "+a", "a", "-a"]


def test_a_passive_rule_runs_and_the_search_goes_on():
    actor = Actor([], [Note("mana", passive=True), chosen := Note("b"), Note("late", passive=True)])
    assert actor.act() is chosen
    assert actor.me == ["mana", "+b", "b"]


def test_editing_the_list_stops_the_current_rule():
    actor = Actor([], [old := Note("a")])
    actor.act()
    actor.rules.insert(0, new := Note("b"))
    actor.act()
    assert actor.rules == [new, old]
    assert actor.me == ["+a", "a", "-a", "+b", "b"]


def test_any_object_with_both_methods_is_a_rule():
    class Duck:
        def can_execute(self, me):
            return True

        def execute(self, me):
            me.append("quack")

    actor = Actor([], [Duck()])
    assert isinstance(actor.act(), IRule)
    assert actor.me == ["quack"]


def test_a_rule_from_two_functions():
    def grow(me):
        me.append(len(me))

    actor = Actor([], [Rule.of(lambda me: len(me) < 2, grow)])
    assert [getattr(actor.act(), "name", None) for _ in range(3)] == ["grow", "grow", None]
    assert Rule.of(bool, print, name="Shout").name == "Shout"


@pytest.mark.parametrize(
    ("wrong", "message"), [(Note, r"Note\(\)"), ("Die", "no can_execute"), (Rule(), "no can_execute")]
)
def test_what_is_not_a_rule_is_refused(wrong, message):
    with pytest.raises(TypeError, match=message):
        Actor(None, [wrong])


def test_the_core_loads_no_heavy_library():
    code = "import sys; from rulebots import Actor, Rule; print({'llvmlite', 'numpy', 'arcade'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
