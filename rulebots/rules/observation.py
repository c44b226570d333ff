"""What a learner sees of a fighter, unless it is given a function of your own."""

from typing import NamedTuple

from rulebots.combat.character import Character

_HALFWAY = 5.0


class Observation(NamedTuple):
    """Each number is from -1 to 1, and 0 where there is nobody to tell of. Health is a share of the most."""

    health: float
    in_cooldown: float
    hurt_lately: float
    x: float
    y: float
    enemy_distance: float
    """Of the enemy that it has chosen."""
    enemy_health: float
    nearest_x: float
    """The direction of the nearest enemy in sight."""
    nearest_y: float
    nearest_distance: float
    nearest_health: float
    nearest_in_cooldown: float
    is_targeted: float
    """By that nearest enemy."""
    can_reach: float
    can_be_reached: float
    ally_x: float
    ally_y: float
    ally_distance: float
    ally_health: float


def observe(me: Character) -> Observation:
    nearest = me.nearest_enemy()
    x, y, distance, health = _about(me, nearest)
    ally_x, ally_y, ally_distance, ally_health = _about(me, me.nearest_ally())
    _, _, enemy_distance, enemy_health = _about(me, me.enemy if me.has_enemy else None)
    return Observation(
        me.health / me.max_health,
        float(me.in_cooldown),
        1 / (1 + me.unhurt_for),
        _squeezed(me.x / 2),
        _squeezed(me.y / 2),
        _squeezed(enemy_distance),
        enemy_health,
        x,
        y,
        _squeezed(distance),
        health,
        float(nearest is not None and nearest.in_cooldown),
        float(nearest is not None and nearest.has_enemy and nearest.enemy == me),
        float(nearest is not None and distance < me.reach),
        float(nearest is not None and distance < nearest.reach),
        ally_x,
        ally_y,
        _squeezed(ally_distance),
        ally_health,
    )


def _about(me: Character, other: Character | None) -> tuple[float, float, float, float]:
    """The direction of somebody, their distance and their health."""
    if other is None:
        return 0.0, 0.0, 0.0, 0.0
    distance = me.distance_to(other)
    scale = 1 / (distance + 1e-9)
    return (other.x - me.x) * scale, (other.y - me.y) * scale, distance, other.health / other.max_health


def _squeezed(number: float) -> float:
    return number / (abs(number) + _HALFWAY)
