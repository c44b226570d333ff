"""Where each fighter is trying to go, and whether it is getting there. Only walls and bodies can stop it."""

import math

from rulebots.combat.movement import FLEEING, RADIUS, TOWARDS, MovementColumns, Moving
from rulebots.engine.fields import column, detail, mark, scratch, value
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.engine.kernel import share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.reasons import is_explaining, remark

IDLE, WALKING, QUEUING, GOING_ROUND, BLOCKED, SETTLED = range(6)
"""Gaits. One who is blocked or settled stands still until there is room, and only the first is stuck."""
SAME_AIM = 0.5
"""Aims that are nearer than this count as one."""
STUCK_AFTER = 2 * TICKS_PER_SECOND
_NOWHERE, _FLIGHT = 1e9, 8.0
_WORTH_STRIDES, _MOST_LOSS, _LONGEST = 8, 1.0, 2**30


class ProgressColumns(MovementColumns, asleep="walking"):
    walking = value(int)
    routed = mark(bits=8)
    """How it moves in relation to the goal: TOWARDS, AWAY or FLEEING."""
    goal_x = detail("routed")
    goal_y = detail("routed")
    stride = detail("routed")
    heading_x = scratch(float)
    heading_y = scratch(float)
    pace = scratch(float)
    """With the heading, the step that it would take if nothing stood in its way."""
    goal_moves = scratch(int, bits=8)

    sought_x = column(float, _NOWHERE, local=True)
    sought_y = column(float, _NOWHERE, local=True)
    """Where it last made for."""
    gait = column(int, IDLE, local=True, bits=8)
    held_for = column(int, local=True, bits=32)
    """For how many ticks it has tried without getting anywhere."""
    headway = column(float, local=True)
    """How far it has come in that time, less how far it was pushed back."""
    detour_side = column(int, local=True, bits=8)
    """1 if it is going round some bodies by the left, and -1 by the right."""


class Progressing(Moving):
    __slots__ = ()
    _table: ProgressColumns

    @property
    def is_stuck(self) -> bool:
        """Whether it has been trying to walk somewhere for two seconds, and has got no nearer."""
        table, slot = self._table, self._slot
        if not table.walking or table.gait[slot] not in (WALKING, BLOCKED) or table.held_for[slot] < STUCK_AFTER:
            return False
        if table.gait[slot] == WALKING and self.velocity.length > table.speed[slot] / 2:  # it has just got free
            return False
        return not self.is_at((table.sought_x[slot], table.sought_y[slot]))

    def _note_move(self, how: int, x: float, y: float, step: float) -> None:
        table, slot = self._table, self._slot
        if table.walking:
            table.routed[slot], table.goal_x[slot], table.goal_y[slot], table.stride[slot] = how, x, y, step
            if is_explaining() and step > 0:
                self._explain_way(how, x, y)

    def _explain_way(self, how: int, x: float, y: float) -> None:
        table, slot = self._table, self._slot
        if not _keeps_aim(table, slot, *_aim(table, slot)):
            return
        gait, seconds = table.gait[slot], table.held_for[slot] // TICKS_PER_SECOND
        if self.is_stuck:
            state = "cornered" if how == FLEEING else "stuck behind others" if gait == BLOCKED else "stuck"
            remark("It is {}, and has got nowhere for {} seconds.", state, seconds)
        elif gait == GOING_ROUND:
            remark("It is going round others, by the {}.", "left" if table.detour_side[slot] > 0 else "right")
        elif gait == SETTLED:
            remark("It is as near as the crowd lets it get.")
        elif gait in (QUEUING, BLOCKED):
            remark("It waits for those in front.")


def _aim(table: ProgressColumns, me: int) -> tuple[float, float]:
    x, y = table.goal_x[me], table.goal_y[me]
    if table.routed[me] != TOWARDS:
        dx, dy = table.x[me] - x, table.y[me] - y
        scale = _FLIGHT / (math.sqrt(dx * dx + dy * dy) + 1e-9)
        return table.x[me] + dx * scale, table.y[me] + dy * scale
    return x, y


def _keeps_aim(table: ProgressColumns, me: int, x: float, y: float) -> bool:
    dx, dy = x - table.sought_x[me], y - table.sought_y[me]
    return dx * dx + dy * dy < SAME_AIM * SAME_AIM


@shared_kernel
def take_aim(table: ProgressColumns) -> None:
    for me in share_of(table):
        dx, dy = table.next_x[me] - table.x[me], table.next_y[me] - table.y[me]
        table.pace[me] = pace = math.sqrt(dx * dx + dy * dy)
        scale = 1 / (pace + 1e-300)
        table.heading_x[me], table.heading_y[me] = dx * scale, dy * scale
        if table.routed[me] and table.stride[me] > 0:
            x, y = _aim(table, me)
            if not _keeps_aim(table, me, x, y):
                table.gait[me], table.held_for[me], table.headway[me] = WALKING, 0, 0.0
            table.goal_moves[me] = (x != table.sought_x[me]) | (y != table.sought_y[me])
            table.sought_x[me], table.sought_y[me], table.gait[me] = x, y, max(table.gait[me], WALKING)
        else:
            table.gait[me] = IDLE


@shared_kernel
def count_progress(table: ProgressColumns) -> None:
    """Only new ground counts, so a crowd that pushes to and fro runs out of patience, and comes to rest."""
    for me in share_of(table):
        dx, dy = table.next_x[me] - table.x[me], table.next_y[me] - table.y[me]
        if table.gait[me] == IDLE:
            table.headway[me] = max(table.headway[me] - abs(dx) - abs(dy), -_MOST_LOSS)
            continue
        gain = table.headway[me] + dx * table.heading_x[me] + dy * table.heading_y[me]
        if gain >= min(RADIUS, _WORTH_STRIDES * table.stride[me]):
            table.held_for[me], table.headway[me] = 0, 0.0
            table.detour_side[me] *= table.gait[me] != WALKING
        else:
            table.held_for[me] = min(table.held_for[me] + (table.gait[me] not in (QUEUING, SETTLED)), _LONGEST)
            table.headway[me] = max(gain, -_MOST_LOSS)


PROGRESS = Mechanics(ProgressColumns, Progressing, {"move": take_aim, "fly": count_progress})
