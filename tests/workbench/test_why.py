import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebots import Character, InputError, Rule, World, why
from rulebots.rules import AttackEnemy, Cooldown, FirstOf, FollowEnemy, When, default_rules
from tests.tools import always, answers, brawl


def duel(*rules):
    world = World(compile=False)
    me = world.factory.create(0, (0, 0), rules or None, mana=3)
    me.enemy = world.factory.create(1, (0.5, 0), [], health=4)
    return world, me


def when(condition, name="Mine"):
    return Rule.of(condition, lambda me: None, name)


def test_each_rule_above_the_chosen_one_shows_what_it_read():
    world, me = duel(AttackEnemy(), when(lambda me: True), FollowEnemy())
    world.step()
    assert answers(why(world, me)) == [
        "fighter 0 at tick 1 chooses Mine.",
        "  AttackEnemy: no. close_to_enemy = True, in_cooldown = True",
        "  Mine: yes.",
        "  FollowEnemy: not asked.",
        "stats: health = 5, max_health = 5, speed = 2.5, damage = 1, cooldown = 1, reach = 1, mana = 3",
    ]
    assert why(world, 0).last == "AttackEnemy"


@pytest.mark.parametrize(
    ("condition", "evidence"),
    [
        (lambda me: me.enemy.health > 9, "enemy = <fighter 1>, enemy.health = 4"),
        (lambda me: me.stats["mana"] < me.memory["fear"], 'stats["mana"] = 3, memory["fear"] = 0'),
        (lambda me: me.distance_to(me.enemy) > 1, "enemy = <fighter 1>, distance_to(enemy) = 0.5"),
        (lambda me: me.nearest_ally(within=2), "nearest_ally(within=2) = None"),
        (lambda me: any(e.x < 0 for e in me.enemies_within(2)), "len(enemies_within(2)) = 1, <fighter 1>.x = 0.5"),
        (lambda me: me.nearest_enemy() is not me.enemy, "nearest_enemy() = <fighter 1>, enemy = <fighter 1>"),
        (lambda me: not isinstance(me, Character) or me not in {me} or me.position.x, "position = (0, 0)"),
    ],
)
def test_reads_are_spelled_as_in_the_source(condition, evidence):
    assert str(why(*duel(when(condition)))["Mine"]) == f"Mine: no. {evidence}"


def test_a_value_just_short_of_a_threshold_is_not_rounded_onto_it():
    world, me = duel(when(lambda me: me.health >= 2))
    me.health = 1.99999
    assert why(world, me)["Mine"].evidence == ["health = 1.99999"]


def test_lower_rules_see_what_a_passive_one_would_write():
    note = always(lambda me: me.memory.__setitem__("fear", 7), "Note")
    note.passive = True
    world, me = duel(note, when(lambda me: me.memory["fear"] == 7))
    assert [verdict.outcome for verdict in why(world, me).rules] == ["passive", "yes"]
    assert me.memory["fear"] == 0


class Both(Rule):
    def __init__(self, *parts):
        self.parts = parts

    def can_execute(self, me):
        return me.is_alive and all(part.can_execute(me) for part in self.parts)

    def execute(self, me):
        self.parts[0].execute(me)


def test_parts_are_explained_under_their_rule():
    inner = Both(AttackEnemy(), FollowEnemy(), when(lambda me: True))
    assert answers(why(*duel(Both(inner))).rules[0]) == [
        "Both: no. is_alive = True",
        "  Both: no. is_alive = True",
        "    AttackEnemy: yes. close_to_enemy = True, in_cooldown = False",
        "    FollowEnemy: no. has_enemy = True, close_to_enemy = True",
        "    Mine: not asked.",
    ]
    assert list(vars(inner)) == ["parts"]


def test_conditions_and_timers_are_explained_and_left_as_they_were():
    def is_hurt(me):
        return me.health < 2

    first = When(is_hurt, FollowEnemy())
    world, me = duel(FirstOf(first, When(FirstOf(AttackEnemy(), when(lambda me: True)), Cooldown(AttackEnemy(), 2))))
    world.step()
    digest = world.digest()
    assert str(why(world, me).rules[0]).splitlines()[1:] == [
        "  When(FollowEnemy): no.",
        "    if is_hurt: no. health = 5",
        "    FollowEnemy: not asked.",
        "  When(Cooldown(AttackEnemy)): no.",
        "    if FirstOf(AttackEnemy, Mine): yes.",
        "      AttackEnemy: no. close_to_enemy = True, in_cooldown = True",
        "      Mine: yes.",
        "    Cooldown(AttackEnemy): no. tick = 1, until tick = 120 (seconds = 2)",
        "      AttackEnemy: not asked.",
    ]
    assert (world.digest(), world.actors[0].rules[0].parts[0].condition) == (digest, is_hurt)


def test_an_error_is_reported_and_not_raised():
    explanation = why(*duel(when(lambda me: me.attack(me.enemy)), AttackEnemy()))
    assert explanation.chosen is None
    assert re.match(
        r"Mine: error. RuleError: Mine \(test_why.py, line \d+\): a command was given", str(explanation["Mine"])
    )


def test_a_rule_that_holds_an_iterator_is_not_asked():
    numbers = itertools.count()
    assert why(*duel(when(lambda me: next(numbers))))["Mine"].outcome == "unknown"
    assert next(numbers) == 0


def test_a_missing_fighter_is_refused():
    with pytest.raises(InputError, match=r"no fighter 7 at tick 0\. The nearest id is 1"):
        why(duel()[0], 7)


def test_a_command_given_between_ticks_outlives_a_look():
    world, me = duel(when(lambda me: False))
    me.hurt(me.enemy, 1)
    me.move_towards((0, 9))
    why(world, me)
    world.step()
    assert (me.enemy.health, me.y > 0) == (3, True)


FICKLE = """
import random
import numpy as np
from rulebots import Rule

calls, seen, dice, cells = 0, {"ids": []}, np.random.default_rng(1), np.zeros(1)

def counter():
    count = 0
    def more():
        nonlocal count
        count += 1
        return count
    return more

class Slotted:
    __slots__ = ("count",)

class Fickle(Rule):
    total = 0
    def __init__(self):
        self.count, self.own, self.more, self.slotted = 0, random.Random(2), counter(), Slotted()
    def can_execute(self, me):
        global calls
        calls += 1
        self.count += 1
        Fickle.total += 1
        cells[0] += 1
        self.slotted.count = getattr(self.slotted, "count", 0) + 1
        seen["ids"].append(me.id)
        print("asked")
        counts = calls + self.count + Fickle.total + len(seen["ids"]) + self.more() + self.slotted.count + cells[0]
        me.memory["sum"] += counts + random.random() + np.random.rand() + dice.random() + self.own.random()
        return me.random() < 0.3
    def execute(self, me):
        me.move_towards((me.random(), 0))

class Drain(Rule):
    passive = True
    def can_execute(self, me):
        return True
    def execute(self, me):
        me.hurt(me, 0.01)
        me.move_towards((0, 0))
        if me.random() < 0.1:
            world.factory.create(2, rules=[])

random.seed(3)
np.random.seed(4)
"""


def test_looking_changes_nothing_even_for_rules_with_every_side_effect(module_from, capsys):
    def battle(look):
        mine = module_from(FICKLE)
        world = mine.world = brawl([mine.Drain(), mine.Fickle()], compile=False, count=4)
        for _ in range(8):
            for id in range(4 * look):
                assert why(world, id)["Fickle"].outcome in ("yes", "no")
            world.step()
        return world.digest(), capsys.readouterr().out

    assert battle(look=True) == battle(look=False)


@given(seed=st.integers(0, 99), ticks=st.integers(0, 40), id=st.integers(0, 5))
def test_it_names_the_rule_that_is_then_chosen(seed, ticks, id):
    world = World(seed=seed, size=3, compile=False)
    rules = [when(lambda me: me.random() < 0.2), *default_rules()]
    for number in range(6):
        world.factory.create(number % 2, rules=rules)
    world.step(ticks)
    foretold = why(world, id).chosen
    world.step()
    assert foretold == getattr(world.actors[id].current, "name", None)
