"""Where to be when there is nobody to fight."""

import math

from rulebots.combat.character import Character
from rulebots.core.rule import Rule
from rulebots.core.vec import Vec

Place = str | tuple[float, float]
"""A point, or the name of one."""
_GRUDGE = 3.0  # seconds


def _spot(me: Character, place: Place) -> Vec:
    if isinstance(place, str):
        return me.place(place)
    return Vec(place[0], place[1])


def _checked(place: Place) -> Place:
    if isinstance(place, str):
        return place
    x, y = place
    return float(x), float(y)


class Guard(Rule[Character]):
    """Keep within `radius` of a post: walk back to it, and let go of an enemy who has left it behind.

    Whoever shoots into the circle from outside counts as an intruder too, for a few seconds after each hit.
    """

    waits = True  # standing still is its job, so `rulebots check` does not report that

    def __init__(self, post: Place, radius: float = 3.0) -> None:
        self.post, self.radius = _checked(post), float(radius)

    def can_execute(self, me: Character) -> bool:
        post = _spot(me, self.post)
        if not me.is_alive or me.close_to_enemy:
            return False
        shooter = self._shooter(me)
        if me.has_enemy and (me.enemy == shooter or me.enemy.distance_to(post) < self.radius + me.reach):
            return False
        return me.has_enemy or shooter is not None or me.distance_to(post) > self.radius

    def execute(self, me: Character) -> None:
        me.set_enemy(self._shooter(me) or me.nearest_enemy())
        if me.distance_to(_spot(me, self.post)) > self.radius:
            me.move_towards(_spot(me, self.post))

    def _shooter(self, me: Character) -> Character | None:
        if me.unhurt_for < _GRUDGE and (other := me.last_attacker) and me.is_enemy(other) and me.can_reach(other):
            return other if other.distance_to(_spot(me, self.post)) < self.radius + other.reach else None
        return None


class Patrol(Rule[Character]):
    """Walk from stop to stop, round and round. Of a stop that it cannot reach, it visits the nearest point."""

    def __init__(self, stops: list[Place]) -> None:
        if not stops:
            raise ValueError("a patrol needs at least one stop")
        self.stops = tuple(map(_checked, stops))

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.close_to_enemy

    def execute(self, me: Character) -> None:
        heading_for = me.rule_state["patrol stop"] % len(self.stops)
        for index, stop in enumerate(self.stops):
            if index == heading_for:
                me.move_towards(_spot(me, stop))
                if me.is_at(me.nearest_reachable(_spot(me, stop))):
                    me.rule_state["patrol stop"] = index + 1


class Wander(Rule[Character]):
    """Stroll on a drifting course, turning from walls and the arena's edge."""

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.close_to_enemy

    def execute(self, me: Character) -> None:
        course = (me.rule_state["course"] or math.tau * me.random()) + (me.random() - 0.5) * 0.3
        for _ in range(math.ceil(16 * me.dt)):  # where a tick is a whole turn, one wall must not use it up
            ahead = me.position + Vec(math.cos(course), math.sin(course)) * 0.8
            if me.can_reach(ahead):
                me.move_towards(ahead)
                break
            course = math.tau * me.random()
        me.rule_state["course"] = course


class Flock(Rule[Character]):
    """Move with the allies within `radius`: towards their middle, the way they face, and off their toes."""

    def __init__(self, radius: float = 3.0) -> None:
        self.radius = float(radius)

    def can_execute(self, me: Character) -> bool:
        return me.is_alive and not me.close_to_enemy and bool(me.allies_within(self.radius))

    def execute(self, me: Character) -> None:
        pull = Vec(math.cos(me.facing), math.sin(me.facing)) * 4
        for ally in me.allies_within(self.radius):
            attraction = 0.3 if me.distance_to(ally) > 1.2 else -1.5
            pull += me.direction_to(ally) * attraction + Vec(math.cos(ally.facing), math.sin(ally.facing))
        ahead = me.position + pull / max(pull.length, 1e-9)
        me.move_towards(ahead if me.can_reach(ahead) else me.position + Vec(-pull.y, pull.x))


class Search(Rule[Character]):
    """Go to where a lost enemy was last seen."""

    def can_execute(self, me: Character) -> bool:
        spot = me.last_seen
        return me.is_alive and not me.has_enemy and spot is not None and me.can_reach(spot)

    def execute(self, me: Character) -> None:
        if spot := me.last_seen:
            me.move_towards(spot)
