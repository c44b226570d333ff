"""One choice of one piece: which of its rules are asked, and what becomes of their commands.

Between `begin_choice` and `end_choice`, Python or machine code takes the sweeps of its list that are due.
"""

from rulebots.engine.compiled_rule import EXIT
from rulebots.engine.fields import NOBODY
from rulebots.engine.kernel import service
from rulebots.engine.orders import land
from rulebots.engine.space import build_index
from rulebots.turns.columns import TurnColumns
from rulebots.turns.deeds import take_orders

_DRAWS = 2**32  # set aside for each choice of a turn, so that no two draw the same numbers


def begin_choice(table: TurnColumns, me: int) -> None:
    if table.indexed != table.version + 1:  # only a fresh index is patched as pieces move
        build_index(table)
    table.queue[0], table.regroup = me, 1
    table.draws[me], table.enemy_before = table.choices * _DRAWS, _enemy_of(table, me)


def calls_for(table: TurnColumns, me: int, stage: int, number: int, passive: bool) -> bool:
    """Whether a sweep is due. After a turn's first choice, passive rules rest, and finding no rule changes nothing."""
    last, chosen, again = table.choice[me], table.next_choice[me], table.choices > 0
    if stage < EXIT:
        if chosen == NOBODY:
            table.free_orders = table.orders
        return chosen == NOBODY and not (again and passive)
    switches = last not in (chosen, NOBODY) and not table.switched[me] and not (again and chosen == NOBODY)
    return switches and (last if stage == EXIT else chosen) == number


def note_choice(table: TurnColumns, me: int) -> None:
    """After the last sweep."""
    if table.next_choice[me] == NOBODY:
        table.free_orders = table.orders
        if table.choices:
            table.next_choice[me] = table.choice[me]


@service
def end_choice(table: TurnColumns, me: int) -> None:
    land(table, me, me + 1)
    table.choices += 1
    table.draws[me] = table.choices * _DRAWS
    table.points_before = table.points[me] if _enemy_of(table, me) == table.enemy_before else NOBODY
    take_orders(table, table.free_orders)


def _enemy_of(table: TurnColumns, me: int) -> int:
    """One who has left counts as nobody, as it does after a save."""
    enemy = table.enemy[me]
    return enemy if enemy != NOBODY and table.present[enemy] else NOBODY
