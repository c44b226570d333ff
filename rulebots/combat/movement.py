"""Where a character is, and walking."""

import math
import numbers

from rulebots.combat.effects import EffectColumns, effective, is_stunned
from rulebots.combat.health import HealthColumns, Living
from rulebots.compiler.twins import fail
from rulebots.core.vec import Vec
from rulebots.engine.chance import FLEE, chance
from rulebots.engine.fields import column, draft, value
from rulebots.engine.handle import DT, TICKS_PER_SECOND
from rulebots.engine.kernel import share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.reasons import is_explaining, last_counts, no_effect

RADIUS = 0.35
"""Of a fighter's body."""
TOWARDS, AWAY, FLEEING = 1, 2, 3
_RUN_OUT, _EDGE_MARGIN = 5.0, 1.0
_FAR = 1e150  # squaring anything further would overflow


class RectangleColumns(HealthColumns, asleep="rectangle"):
    rectangle = value(int)
    arena_width = value(float, saved=True)
    arena_height = value(float, saved=True)


class MovementColumns(RectangleColumns, EffectColumns):
    half = value(float, saved=True)
    """Half the arena's longer side. The grid of its ground is a square of that."""
    half_width = value(float)
    half_height = value(float)
    open_edges = value(int)
    """Whether there is more ground beyond the arena."""
    next_x = draft("x", float)
    next_y = draft("y", float)
    # Kept as a vector of any length, since an angle would cost an arctangent on every step.
    face_x = column(float, 1)
    face_y = column(float)
    velocity_x = column(float, hashed=False)
    velocity_y = column(float, hashed=False)

    def lay_arena(self, width: float, height: float) -> None:
        self.half, self.half_width, self.half_height = max(width, height) / 2, width / 2, height / 2
        if width != height:
            self.wake("rectangle")
            self.arena_width, self.arena_height = width, height

    def restored(self) -> None:
        super().restored()
        self.lay_arena(*(self.arena_width, self.arena_height) if self.rectangle else (2 * self.half,) * 2)


def _finite_point(x: float, y: float) -> tuple[float, float]:
    if not (abs(x) < _FAR and abs(y) < _FAR):
        fail("the point ({}, {}) is NaN or infinite; check the arithmetic that gave it", x, y)
    return x, y


def point(target: "Target") -> tuple[float, float]:
    if isinstance(target, Moving):
        return target._table.x[target._slot], target._table.y[target._slot]
    try:
        x, y = target
    except (TypeError, ValueError):
        x = y = None  # type: ignore[assignment]
    if not (isinstance(x, float | numbers.Real) and isinstance(y, float | numbers.Real)):
        fail("a target is a character, a Vec or a pair, not {!r}; check what a search returns with `if`", target)
    return _finite_point(float(x), float(y))


def head_for(table: MovementColumns, slot: int, x: float, y: float) -> None:
    """Say where someone will be when the tick ends. The arena's edge stops them."""
    right, top = table.half_width, table.half_height
    table.next_x[slot] = right if x > right else -right if x < -right else x
    table.next_y[slot] = top if y > top else -top if y < -top else y


def _clear_of_edges(table: MovementColumns, slot: int, dx: float, dy: float) -> tuple[float, float]:
    """The direction nearest to this one in which there is room to run. It bends along an edge, and round a corner."""
    x, y, shortest = table.x[slot], table.y[slot], min(table.half_width, table.half_height)
    run, margin = min(_RUN_OUT, shortest / 2), min(_EDGE_MARGIN, shortest / 10)
    right, top = table.half_width - margin, table.half_height - margin
    if table.open_edges or (abs(x + dx * run) <= right and abs(y + dy * run) <= top):
        return dx, dy
    face_x, face_y = table.face_x[slot], table.face_y[slot]
    keenness = 0.3 / (math.sqrt(face_x * face_x + face_y * face_y) + 1e-300)  # to keep on, or it would waver
    wish_x, wish_y, best = dx + face_x * keenness, dy + face_y * keenness, -math.inf
    for way in range(8):  # a run can end in two places on each of four edges
        sign = 1 - (way & 2)
        to_edge = (sign * top - y if way & 4 else sign * right - x) / run
        if abs(to_edge) <= 1:
            along = math.sqrt(1 - to_edge * to_edge) * (1 - 2 * (way & 1))
            way_x, way_y = (along, to_edge) if way & 4 else (to_edge, along)
            fits = abs(x + way_x * run) <= right if way & 4 else abs(y + way_y * run) <= top
            if fits and (score := way_x * wish_x + way_y * wish_y) > best:
                dx, dy, best = way_x, way_y, score
    return dx, dy


class Moving(Living):
    __slots__ = ()
    _table: MovementColumns

    @property
    def x(self) -> float:
        return self._table.x[self._slot]

    @x.setter
    def x(self, x: float) -> None:
        self.position = (x, self.y)

    @property
    def y(self) -> float:
        return self._table.y[self._slot]

    @y.setter
    def y(self, y: float) -> None:
        self.position = (self.x, y)

    @property
    def position(self) -> Vec:
        return Vec(self._table.x[self._slot], self._table.y[self._slot])

    @position.setter
    def position(self, target: "Target") -> None:
        if self._may_assign("use me.move_towards(target)"):
            head_for(self._table, self._slot, *point(target))
            self._table.write(self._slot, {"x": self._table.next_x[self._slot], "y": self._table.next_y[self._slot]})

    @property
    def velocity(self) -> Vec:
        """How it really moved in the last tick, in units a second: after walls, slow ground and shoves."""
        return Vec(self._table.velocity_x[self._slot], self._table.velocity_y[self._slot])

    @property
    def facing(self) -> float:
        """In radians, anticlockwise from the x axis: the way it last walked or struck."""
        return math.atan2(self._table.face_y[self._slot] + 0.0, self._table.face_x[self._slot])

    def distance_to(self, target: "Target") -> float:
        x, y = point(target)
        dx, dy = x - self._table.x[self._slot], y - self._table.y[self._slot]
        return math.sqrt(dx * dx + dy * dy)

    def is_at(self, target: "Target") -> bool:
        """Whether it has arrived: it is nearer than one unit."""
        return self.distance_to(target) < 1

    def direction_to(self, target: "Target") -> Vec:
        """A Vec of length 1, or of length 0 if the target is on this very spot."""
        x, y = point(target)
        dx, dy = x - self.x, y - self.y
        distance = math.sqrt(dx * dx + dy * dy)
        return Vec(dx / distance, dy / distance) if distance > 0 else Vec(0.0, 0.0)

    def move_towards(self, target: "Target") -> None:
        """Take a step, stopping on the target if it is that near. The last move of a tick counts."""
        self._obey()
        table, slot = self._table, self._slot
        x, y = point(target)
        if self._can_act() and is_there(target):
            dx, dy = x - table.x[slot], y - table.y[slot]
            distance, step = math.sqrt(dx * dx + dy * dy), self._stride()
            self._note_move(TOWARDS, x, y, step)
            if distance > step:
                scale = step / distance
                x, y = table.x[slot] + dx * scale, table.y[slot] + dy * scale
            head_for(table, slot, x, y)
            if is_explaining():
                self._explain_move(step, "it is there already" if distance == 0 else "it is at the arena's edge")

    def move_away_from(self, target: "Target") -> None:
        """Take a step straight away from a point. From a character, who may follow, it makes for open ground."""
        self._obey()
        table, slot = self._table, self._slot
        (x, y), (dx, dy) = point(target), self.direction_to(target)
        if self._can_act() and is_there(target):
            if dx == 0 and dy == 0:
                angle = math.tau * chance(table.seed, table.id[slot], table.tick, FLEE)
                dx, dy = math.cos(angle), math.sin(angle)
                x, y = x + dx, y + dy
            step = self._stride()
            self._note_move(FLEEING if isinstance(target, Moving) else AWAY, x, y, step)
            dx, dy = _clear_of_edges(table, slot, -dx, -dy) if isinstance(target, Moving) else (-dx, -dy)
            head_for(table, slot, table.x[slot] + dx * step, table.y[slot] + dy * step)
            if is_explaining():
                self._explain_move(step, "it is at the arena's edge")

    def _explain_move(self, step: float, if_still: str) -> None:
        last_counts("move")
        if step == 0:
            no_effect("it is stunned" if is_stunned(self._table, self._slot) else "its speed is 0")
        elif (self._table.next_x[self._slot], self._table.next_y[self._slot]) == (self.x, self.y):
            no_effect(if_still)

    def _stride(self) -> float:
        """How far it can walk in this tick."""
        table, slot = self._table, self._slot
        return 0.0 if is_stunned(table, slot) else effective(table, slot, "speed", table.speed[slot]) * DT

    def _note_move(self, how: int, x: float, y: float, step: float) -> None:
        """Told that the last move was TOWARDS a point, AWAY from it, or FLEEING from somebody there."""


Target = Moving | tuple[float, float]


def is_there(target: Target) -> bool:
    """False for a character that has been removed."""
    is_gone = isinstance(target, Moving) and target._table.present[target._slot] == 0
    return not is_gone or no_effect("the target has been removed")


@shared_kernel
def face_forwards(table: MovementColumns) -> None:
    for slot in share_of(table):
        dx, dy = table.next_x[slot] - table.x[slot], table.next_y[slot] - table.y[slot]
        moved = (dx != 0) | (dy != 0)
        face_x, face_y = table.face_x[slot], table.face_y[slot]
        table.face_x[slot], table.face_y[slot] = (dx if moved else face_x), (dy if moved else face_y)


@shared_kernel
def note_velocities(table: MovementColumns) -> None:
    for slot in share_of(table):
        table.velocity_x[slot] = (table.next_x[slot] - table.x[slot]) * TICKS_PER_SECOND
        table.velocity_y[slot] = (table.next_y[slot] - table.y[slot]) * TICKS_PER_SECOND


MOVEMENT = Mechanics(MovementColumns, Moving, {"move": face_forwards, "fly": note_velocities})
