"""Each rule here must compile, never hand back for long, and play exactly as it does in Python."""

import math
from dataclasses import dataclass
from math import cos
from types import SimpleNamespace

import pytest

from rulebots import Rule, Vec
from tests.tools import played_both_ways

LOW = 3
TUNING = SimpleNamespace(radius=2.5)
WEIGHTS = {"medic": 2.0}


def threat(other, scale=1.5, *, floor=0):
    return max(other.damage * other.health * scale, floor)


class Base(Rule):
    radius = 3

    def can_execute(self, me):
        return me.has_enemy and self.is_hurt(me)

    def is_hurt(self, me):
        return me.health < LOW


class Helpers(Base):
    def __init__(self):
        self.prey, self.home, self.nothing = "medic", Vec(1, -1), None
        self.post = [2, 2.5]

    @property
    def wide(self):
        return self.radius * 2

    @staticmethod
    def half(number):
        return number / 2

    def can_execute(self, me):
        return super().can_execute(me) or me.age % 7 == 0

    def execute(self, me):
        total = 0
        for other in me.enemies_within(TUNING.radius):
            if other.kind == self.prey and other != me:
                total += threat(other, floor=1) * WEIGHTS["medic"]
                break
            total += self.half(other.health)
        for turn in range(1, 4):
            total -= cos(turn * math.pi / self.wide)
        enemy = me.nearest_enemy(kind=self.prey, within=self.wide) or me.nearest_enemy()
        if enemy and enemy.kind in ("medic", "soldier") and self.nothing is None:
            x, y = (self.home - me.direction_to(enemy) * 2 + (1, 0)) / 3
            me.move_towards((x, y) if 0 < total <= 4 else (y, 1))
        else:
            me.move_away_from(self.post)
        me.memory["total"] += total + me.facing + me.position.length + me.stats["mana"]


@dataclass
class Reductions(Rule):
    passive = True
    radius: float = 2.0

    def can_execute(self, me):
        return any(other.health < 5 for other in me.allies_within(self.radius)) or not me.enemies_within(1)

    def execute(self, me):
        near = me.enemies_within(self.radius)
        me.memory["a"] += sum(other.health * 0.1 for other in near) + sum(1 for other in near if other.in_cooldown)
        me.memory["b"] += all([other.x < me.x for other in near]) + len(near)  # noqa: C419
        me.memory["c"] += max((me.distance_to(other) for other in near), default=0)
        if (weakest := min(near, key=lambda other: (other.health, other.id), default=None)) is not None:
            me.set_enemy(weakest)
        if near:
            me.remember("worst", max(near, key=threat))
        if me.recall("worst") == weakest:
            me.add_stat(me, "mana", me.random())


@pytest.mark.parametrize("rule", [Helpers(), Reductions()], ids=lambda rule: rule.name)
def test_everyday_python_compiles(rule):
    _, row = played_both_ways(rule, ticks=300)
    assert row.status == "compiled"
    assert row.chosen > 200
    assert row.handed_back < 10


def test_lambdas_on_one_line_are_told_apart():
    low = 4
    rules = [Rule.of(lambda me: me.health < low, lambda me: me.heal(me, 0.01)), Rule.of(lambda me: None, lambda me: 0)]
    _, row = played_both_ways(*rules)
    assert row.compiled
    assert row.chosen > 0


def test_a_truth_may_be_a_number_or_none():
    class Sometimes(Rule):
        def can_execute(self, me):
            if me.tick % 2:
                return me.id % 3

        def execute(self, me):
            return me.move_towards((0, 0))

    _, row = played_both_ways(Sometimes(), ticks=10)
    assert (row.status, row.chosen) == ("compiled", 80)
