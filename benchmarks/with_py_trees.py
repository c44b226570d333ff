"""The reference battle with a py_trees behaviour tree for each fighter.

Behaviours hold their fighter, and trees are ticked at the root, which is quicker than a blackboard and a tree manager.
"""

import math

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Selector

from benchmarks.peers import COOLDOWN, STEP


class Action(Behaviour):
    def __init__(self, me, battle):
        super().__init__(type(self).__name__)
        self.me, self.battle = me, battle


class FindEnemy(Action):
    def update(self):
        me = self.me
        if me.target and me.target.health > 0:
            return Status.FAILURE
        foes = (other for other in self.battle.fighters if other.team != me.team)
        me.target = min(foes, key=me.distance_to, default=None)
        return Status.SUCCESS


class FollowEnemy(Action):
    def update(self):
        me, foe = self.me, self.me.target
        if (distance := me.distance_to(foe)) < 1:
            return Status.FAILURE
        self.battle.moves.append((me, (foe.x - me.x) / distance * STEP, (foe.y - me.y) / distance * STEP))
        return Status.SUCCESS


class AttackEnemy(Action):
    def update(self):
        if self.battle.tick >= self.me.ready:
            self.battle.hits.append(self.me.target)
            self.me.ready = self.battle.tick + COOLDOWN
        return Status.SUCCESS


class Fighter:
    def __init__(self, battle, team, x, y):
        self.team, self.x, self.y, self.health, self.target, self.ready = team, x, y, 5, None, 0
        actions = [action(self, battle) for action in (FindEnemy, FollowEnemy, AttackEnemy)]
        self.tree = Selector("Fight", memory=False, children=actions)

    def distance_to(self, other):
        return math.hypot(other.x - self.x, other.y - self.y)


class Battle:
    def __init__(self, rows):
        self.fighters, self.tick = [Fighter(self, *row) for row in rows], 0

    def step(self):
        self.moves, self.hits = [], []
        for me in self.fighters:
            me.tree.tick_once()
        for me, dx, dy in self.moves:
            me.x += dx
            me.y += dy
        for foe in self.hits:
            foe.health -= 1
        self.fighters = [me for me in self.fighters if me.health > 0]
        self.tick += 1

    def survivors(self):
        return [sum(me.team == team for me in self.fighters) for team in (0, 1)]
