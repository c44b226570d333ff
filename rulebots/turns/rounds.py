"""Whose turn it is, and what a round begins and ends with."""

import numpy as np

from rulebots.combat.condition import mature
from rulebots.combat.effects import effective, is_stunned
from rulebots.combat.sight import lose_track
from rulebots.engine.chance import CLAIM, chance
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import kernel
from rulebots.engine.orders import end_tick
from rulebots.turns.agenda import REGENERATE, SUFFER, Deed, plan
from rulebots.turns.columns import MAX_POINTS, TurnColumns
from rulebots.turns.outcomes import harm_to, regained_by


def initiative_order(table: TurnColumns) -> Array:
    """Slots by initiative. Equals keep one seeded order all battle, so that no team gains by being made first."""
    slots = np.flatnonzero(table.array("present"))
    lots = chance(table.seed, table.array("id")[slots].astype(np.uint64), 0, CLAIM)
    return slots[np.lexsort((lots, -table.array("initiative")[slots]))]


def open_round(table: TurnColumns) -> None:
    order = initiative_order(table)
    table.array("place_in_round")[order] = np.arange(len(order))
    table.round_open, table.lined_up, table.blows = 1, 0, 0
    table.get_ready()
    if table.condition:
        plan_upkeep(table)


@kernel
def plan_upkeep(table: TurnColumns) -> None:
    """Effects bite, and then wounds close."""
    for what in (REGENERATE, SUFFER):
        for place in range(table.line_length):
            me = table.line[place]
            if table.health[me] > 0 and (harm_to(table, me) if what == SUFFER else regained_by(table, me)) > 0:
                plan(table, Deed(what, me))


@kernel
def close_round(table: TurnColumns) -> bool:
    """Returns whether to compact the table."""
    for me in range(table.count):
        table.next_choice[me], table.place_in_round[me] = table.choice[me], NOBODY
    if table.senses:
        lose_track(table)
    if table.condition:
        mature(table, 1.0)
    table.round_open = 0
    return end_tick(table)


def current(table: TurnColumns) -> int:
    """Whose turn it is, or NOBODY."""
    return table.turn_slot if table.turn_slot != NOBODY and table.present[table.turn_slot] else NOBODY


def begin_turn(table: TurnColumns) -> int:
    """Hand the turn to the next in line. Returns NOBODY if none is left."""
    end_turn(table)
    while table.line_length:
        table.line_length -= 1
        if table.present[me := table.line[table.line_length]]:
            table.turn_slot, table.turn_of, table.points_before = me, table.id[me] + 1, NOBODY
            table.place_in_round[me], table.has_pushed[me] = NOBODY, 0
            table.points[me] = int(min(table.points[me] * _pace(table, me), 2 * MAX_POINTS) + 0.5)
            return me
    return NOBODY


def _pace(table: TurnColumns, me: int) -> float:
    """What effects multiply its points by."""
    if is_stunned(table, me):
        return 0.0
    return effective(table, me, "speed", table.speed[me]) / table.speed[me] if table.speed[me] else 1.0


def end_turn(table: TurnColumns) -> None:
    if (me := current(table)) != NOBODY:
        table.points[me] = int(min(table.action_points[me], MAX_POINTS))
    table.turn_slot = NOBODY
    table.turn_of = table.choices = table.points_before = 0


def has_more_to_choose(table: TurnColumns, me: int) -> bool:
    """A turn goes on while each choice spends a point or changes the enemy. A body gets one choice."""
    points = table.points[me]
    if table.choices == 0:
        return points > 0 or table.health[me] == 0
    changed = points != table.points_before
    return changed and points > 0 and table.choices <= 2 * min(table.action_points[me], MAX_POINTS) + 2
