"""Keeping the spatial index true as pieces move one at a time. Rebuilding it each time would make a round quadratic."""

from rulebots.engine.space import Space, note_indexed


def reindex(table: Space, slot: int) -> None:
    """Count a change to one row's position or badge as a new version, and patch the index if there is one."""
    table.version += 1
    if table.indexed != table.version:
        return
    u, v, side = (table.x[slot] - table.left) * table.scale, (table.y[slot] - table.bottom) * table.scale, table.side
    if not (0 <= u < side and 0 <= v < side):
        return  # it has left the ground that the index covers, so the next search builds another
    across, row, start, rows = int(u), int(v), table.cell_start, table.by_cell
    cell, goal = table.cell_of[slot], row * side + across
    place = start[cell]
    while rows[place] != slot:
        place += 1
    # Hand the row from cell to cell, by swapping it to the border and moving the border past it.
    while cell != goal:
        if cell < goal:
            cell += 1
            start[cell] -= 1
            border = start[cell]
        else:
            border = start[cell]
            start[cell] += 1
            cell -= 1
        rows[place], rows[border], place = rows[border], slot, border
    table.cell_of[slot] = goal
    note_indexed(table, slot)
    for level in range(table.levels + 1):  # bits that no longer hold only make a search look further
        node = (row >> level) * (((side - 1) >> level) + 1) + (across >> level)
        table.badges[table.level_start[level] + node] |= table.badge[slot]
    table.indexed = table.version + 1
