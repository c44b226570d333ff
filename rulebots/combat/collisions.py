"""Keeping the living apart."""

import math

from rulebots.combat.movement import RADIUS, MovementColumns, head_for
from rulebots.combat.teams import LIVING
from rulebots.engine.chance import JOSTLE, chance
from rulebots.engine.handle import DT
from rulebots.engine.kernel import share_of, shared_kernel
from rulebots.engine.mechanics import Mechanics
from rulebots.engine.space import first_cursor, next_cursor

MOST_NEIGHBOURS = 12
_STIFFNESS = 0.25  # the share of an overlap that each of the two makes good in a tick
_FASTEST_SHOVE = 2.5 * DT
_GRAIN = 2.0**40  # sums are taken in whole grains, so that the order of the neighbours cannot matter


@shared_kernel
def keep_apart(table: MovementColumns) -> None:
    """Push overlapping fighters apart, and turn a step into somebody into a slide along them."""
    for me in share_of(table):
        if table.health[me] == 0 or not table.present[me]:
            continue
        x, y = table.x[me], table.y[me]
        step_x, step_y = table.next_x[me] - x, table.next_y[me] - y
        step = math.sqrt(step_x * step_x + step_y * step_y)
        heading_x, heading_y = (step_x / step, step_y / step) if step > 0 else (0.0, 0.0)
        push_x = push_y = slide_x = slide_y = blockers = neighbours = 0
        cursor = first_cursor(table, y, 2 * RADIUS)
        while neighbours < MOST_NEIGHBOURS:
            cursor = next_cursor(table, x, y, me, LIVING, 2 * RADIUS, cursor)
            if cursor[0] < 0:
                break
            neighbours += 1
            other = table.by_cell[cursor[0]]
            dx, dy = x - table.x[other], y - table.y[other]
            distance = math.sqrt(dx * dx + dy * dy)
            if distance > 0:
                dx, dy = dx / distance, dy / distance
            else:
                angle = math.tau * chance(table.seed, table.id[me], table.tick, JOSTLE)
                dx, dy = math.cos(angle), math.sin(angle)
            overlap = (2 * RADIUS - distance) * _STIFFNESS
            push_x, push_y = push_x + int(dx * overlap * _GRAIN), push_y + int(dy * overlap * _GRAIN)
            into = -(heading_x * dx + heading_y * dy)
            if into > 0:
                slide_x, slide_y = slide_x + int(dx * into * _GRAIN), slide_y + int(dy * into * _GRAIN)
                blockers += 1
        if neighbours:
            share = step / max(blockers, 1)
            step_x += (push_x + slide_x * share) / _GRAIN
            step_y += (push_y + slide_y * share) / _GRAIN
            length, longest = math.sqrt(step_x * step_x + step_y * step_y), max(step, _FASTEST_SHOVE)
            scale = longest / length if length > longest else 1.0
            head_for(table, me, x + step_x * scale, y + step_y * scale)


COLLISIONS = Mechanics(MovementColumns, resolvers={"collide": keep_apart})
