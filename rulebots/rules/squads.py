"""Fighting as a squad. Those that move go above FindEnemy, FollowEnemy and AttackEnemy, which do the fighting."""

import math

from rulebots.combat.character import Character
from rulebots.core.rule import Rule
from rulebots.core.vec import Vec
from rulebots.rules.roaming import Place


def is_in_ranks(me: Character, leash: float) -> bool:
    """Whether it has a squad, and no enemy whom it can strike from within `leash` of its place."""
    if not me.has_squad or me.close_to_enemy:
        return False
    leash *= 1.5 if me.has_enemy else 1.0  # or one who has just left would turn straight back
    enemy = me.nearest_enemy(within=me.reach + leash)
    if enemy is None or not me.has_line_to(enemy):
        return True
    return me.distance_to(enemy) >= me.reach and enemy.distance_to(me.place_in_squad) >= me.reach + leash


def fall_in(me: Character) -> None:
    """Let go of any enemy, so that the next is the one at hand, and go to its place."""
    me.set_enemy(None)
    me.keep_formation()


class KeepFormation(Rule[Character]):
    """Keep to its place, wherever the squad has been sent."""

    waits = True

    def __init__(self, leash: float = 1.5) -> None:
        self.leash = float(leash)

    def can_execute(self, me: Character) -> bool:
        return is_in_ranks(me, self.leash)

    def execute(self, me: Character) -> None:
        fall_in(me)


class HoldLine(Rule[Character]):
    """March to a post, or stay where it is, and stand there facing the enemy."""

    waits = True

    def __init__(self, post: Place | None = None, leash: float = 1.0) -> None:
        self.post, self.leash = post, float(leash)

    def can_execute(self, me: Character) -> bool:
        return is_in_ranks(me, self.leash)

    def execute(self, me: Character) -> None:
        squad = me.squad
        post, enemy = squad.front if self.post is None else me.place(self.post), squad.leader.nearest_enemy()
        can_turn = enemy is not None and squad.has_reached(post) and enemy.distance_to(post) > squad.width / 2
        squad.march_to(post, facing=enemy if can_turn else None)
        fall_in(me)


class March(Rule[Character]):
    """March from stop to stop. Once the squad is drawn up at the last, the rules below take over."""

    def __init__(self, stops: list[Place], leash: float = 1.5) -> None:
        self.stops, self.leash = list(stops), float(leash)

    def can_execute(self, me: Character) -> bool:
        return is_in_ranks(me, self.leash) and self._leg(me) < len(self.stops)

    def execute(self, me: Character) -> None:
        squad, leg = me.squad, min(self._leg(me), len(self.stops) - 1)
        squad.march_to(stop := me.place(self.stops[leg]))
        me.rule_state["march leg"] = leg + (squad.has_reached(stop) and (squad.is_formed or leg + 1 < len(self.stops)))
        fall_in(me)

    def _leg(self, me: Character) -> int:
        """One who was fighting when the squad passed a stop learns of it from the leader."""
        return int(max(me.rule_state["march leg"], me.squad.leader.rule_state["march leg"]))


class Advance(Rule[Character]):
    """March on the nearest enemy, or on the nearest of a kind while there is one."""

    def __init__(self, kind: str | None = None, leash: float = 3.0) -> None:
        self.kind, self.leash = kind, float(leash)

    def can_execute(self, me: Character) -> bool:
        return is_in_ranks(me, self.leash) and me.squad.leader.nearest_enemy() is not None

    def execute(self, me: Character) -> None:
        leader = me.squad.leader
        if (
            enemy := (self.kind and leader.nearest_enemy(self.kind))
            or leader.nearest_target()
            or leader.nearest_enemy()
        ):
            me.squad.march_to(enemy)
        fall_in(me)


class Flank(Rule[Character]):
    """Go round the nearer end of the enemy, `berth` clear of it. Once past, or after `seconds`, it is done."""

    def __init__(self, kind: str | None = None, berth: float = 5.0, seconds: float = 20.0) -> None:
        self.kind, self.berth, self.seconds = kind, float(berth), float(seconds)

    def can_execute(self, me: Character) -> bool:
        is_over = me.rule_state["flanked"] or me.age * me.dt >= self.seconds
        return not is_over and is_in_ranks(me, 1.0) and me.squad.leader.nearest_enemy(self.kind) is not None

    def execute(self, me: Character) -> None:
        squad = me.squad
        if enemy := squad.leader.nearest_enemy(self.kind):
            middle, width = (enemy.squad.position, enemy.squad.width) if enemy.has_squad else (enemy.position, 0.0)
            ahead = enemy.squad.heading if enemy.has_squad else Vec(math.cos(enemy.facing), math.sin(enemy.facing))
            side, apart = Vec(-ahead.y, ahead.x), squad.front - middle
            out = math.copysign((width + squad.width) / 2 + self.berth, apart.x * side.x + apart.y * side.y)
            squad.march_to(middle + side * out - ahead * self.berth)
            me.rule_state["flanked"] = apart.x * ahead.x + apart.y * ahead.y < 0
        fall_in(me)


class Escort(Rule[Character]):
    """Go wherever the nearest ally of a kind goes. A ring has it in the middle."""

    waits = True

    def __init__(self, kind: str, leash: float = 2.0) -> None:
        self.kind, self.leash = kind, float(leash)

    def can_execute(self, me: Character) -> bool:
        return is_in_ranks(me, self.leash) and me.squad.leader.nearest_ally(self.kind) is not None

    def execute(self, me: Character) -> None:
        if ward := me.squad.leader.nearest_ally(self.kind):
            me.squad.march_to(ward.position if me.squad.formation == "ring" else ward.position - me.squad.heading * 1.5)
        fall_in(me)


class FallBack(Rule[Character]):
    """Once the squad's strength is `below` a share, all break off, march to a place and stand there for `seconds`."""

    waits = True

    def __init__(self, to: Place, below: float = 0.5, seconds: float = 5.0) -> None:
        self.to, self.below, self.seconds = to, float(below), float(seconds)

    def can_execute(self, me: Character) -> bool:
        if not (me.has_squad and me.squad.strength < self.below):
            return False
        rallied = me.rule_state["rallied at"]
        return not rallied or ((me.age - rallied) * me.dt < self.seconds and is_in_ranks(me, 1.0))

    def execute(self, me: Character) -> None:
        squad, to = me.squad, me.place(self.to)
        squad.march_to(to, facing=squad.front + squad.heading * 100)
        if squad.has_reached(to) and not me.rule_state["rallied at"]:
            me.rule_state["rallied at"] = me.age
        fall_in(me)


class FocusFire(Rule[Character]):
    """Take aim together at the enemies nearest the squad, with as many on each as it takes to fell it."""

    passive = True

    def can_execute(self, me: Character) -> bool:
        return me.has_squad and not me.in_cooldown and bool(me.enemies_within(me.reach))

    def execute(self, me: Character) -> None:
        front = me.squad.front
        aimed = sum(mate.damage for mate in me.squad if mate.id < me.id)
        targets = [enemy for enemy in me.enemies_within(me.reach) if me.has_line_to(enemy)]
        for enemy in sorted(targets, key=lambda enemy: (enemy.distance_to(front), enemy.id)):
            me.set_enemy(enemy)
            aimed -= enemy.health
            if aimed < 0:
                break
