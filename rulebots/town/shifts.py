"""Who is due on a tick, without a search.

Rows are chained in order: one chain for each shift of the day, and after those one for each tick of a walker's step.
"""

from rulebots.engine.fields import NOBODY, Cells
from rulebots.town.columns import DAY, PACE, Buildings


def _append(table: Buildings, chain: int, links: Cells[int], slot: int) -> None:
    if table.first_in_chain[chain] == NOBODY:
        table.first_in_chain[chain] = slot
    else:
        links[table.last_in_chain[chain]] = slot
    table.last_in_chain[chain], links[slot] = slot, NOBODY


def first_due(table: Buildings, chain: int) -> int:
    """The start of a chain, once any new rows have joined theirs. Rows that are gone may still be in it."""
    if not table.chained:
        for each in range(DAY + PACE):
            table.first_in_chain[each] = NOBODY
    for slot in range(table.chained, table.count):
        _append(table, table.shift[slot], table.next_on_shift, slot)
        if table.sends[table.kind[slot]] != NOBODY:
            _append(table, DAY + table.shift[slot] % PACE, table.next_walker, slot)
    table.chained = table.count
    return table.first_in_chain[chain]
