"""Finding the few whose inventory changes in a tick, since only they need Python."""

from rulebots.crafting.columns import AIM, CRAFT, DROP, EMPTIED, PLANNED, CraftColumns, look_around
from rulebots.engine.chance import CLAIM, chance
from rulebots.engine.kernel import kernel

ALL_DONE, UNPLANNED_FIRST, CHORES_LEFT = range(3)


def _note(table: CraftColumns, me: int) -> None:
    table.with_chores[table.chore_takers] = me
    table.chore_takers += 1


@kernel
def list_chores(table: CraftColumns) -> int:
    """List those who lack a plan. With none, move crafts on, and list those who finish a job or have died."""
    table.chore_takers = table.has_crafting_orders = 0
    for me in range(table.count):
        if table.planned[me] != PLANNED and table.health[me] > 0 and table.present[me]:
            _note(table, me)
    if table.chore_takers:
        return UNPLANNED_FIRST
    for me in range(table.count):
        if not table.present[me]:
            continue
        if table.health[me] == 0:
            if table.planned[me] != EMPTIED:
                _note(table, me)
        elif table.doing[me]:
            table.progress[me] += table.doing[me] == CRAFT
            if table.doing[me] != CRAFT or table.progress[me] >= table.craft_ticks:
                table.lot[me] = chance(table.seed, table.id[me], table.tick, CLAIM)
                _note(table, me)
    for order in range(table.orders):
        table.has_crafting_orders |= table.order_what[order] in (AIM, DROP)
    if table.chore_takers or table.has_crafting_orders:
        return CHORES_LEFT
    look_around(table)
    return ALL_DONE
