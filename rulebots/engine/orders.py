"""Commands as data, and the end of the tick."""

import zlib

from rulebots.engine.kernel import kernel, share_of, shared_kernel
from rulebots.engine.native_table import copy_bytes, fill_bytes
from rulebots.engine.table import THIN, Table


def command(name: str) -> int:
    """The number that marks one command's orders. It is the same in every process, whichever systems are loaded."""
    return zlib.crc32(name.encode())


CANCELLED = 0
LEAVE = command("leave")
_KEEP = Table.KEEP


def push(table: Table, what: int, source: int, target: int, key: int, amount: float) -> None:
    order = table.orders
    if order >= table.order_room:
        table.make_room()
    table.order_what[order] = what
    table.order_source[order] = source
    table.order_target[order] = target
    table.order_key[order] = key
    table.order_amount[order] = amount
    table.orders = order + 1


@kernel
def rank_orders(table: Table) -> None:
    """List the orders by amount. Sums taken in that order depend neither on batches nor on who came first."""
    rank, amount, count = table.order_rank, table.order_amount, table.orders
    in_order = True
    for order in range(count):
        rank[order] = order
        in_order &= order == 0 or amount[order - 1] <= amount[order]
    if in_order:
        return
    for root in range(count // 2 - 1, -1, -1):  # heapsort, which needs no more memory
        _sift(table, root, count)
    for end in range(count - 1, 0, -1):
        rank[0], rank[end] = rank[end], rank[0]
        _sift(table, 0, end)


def _sift(table: Table, root: int, end: int) -> None:
    rank, amount = table.order_rank, table.order_amount
    while 2 * root + 1 < end:
        child = 2 * root + 1
        if child + 1 < end and amount[rank[child]] < amount[rank[child + 1]]:
            child += 1
        if amount[rank[root]] >= amount[rank[child]]:
            return
        rank[root], rank[child] = rank[child], rank[root]
        root = child


@shared_kernel
def land_drafts(table: Table) -> None:
    rows = share_of(table)
    land(table, rows.start, rows.stop)


def land(table: Table, first: int, end: int) -> None:
    """Put these rows' drafts into effect, and wipe their marks."""
    for chore in range(0, 4 * table.chore_count, 4):
        start, size = first * table.chores[chore + 3], (end - first) * table.chores[chore + 3]
        if table.chores[chore + 1]:
            copy_bytes(table.chores[chore] + start, table.chores[chore + 1] + start, size)
        if table.chores[chore + 2] != _KEEP:
            fill_bytes(table.chores[chore] + start, table.chores[chore + 2], size)


@kernel
def end_tick(table: Table) -> bool:
    land_drafts(table)
    return move_on(table)


@kernel
def move_on(table: Table) -> bool:
    """Remove those who leave and move the clock on. Returns whether to compact the table."""
    for order in range(table.orders):
        slot = table.order_target[order]
        if table.order_what[order] == LEAVE and table.present[slot]:
            table.present[slot] = 0
            table.gone += 1
            table.regroup |= THIN
    table.kept_orders = table.orders  # they stay readable, for events, until the next is given
    table.orders = 0
    table.tick += 1
    table.version += 1
    return 4 * table.gone > table.count + 64


def forget_rows(table: Table, first: int, end: int) -> None:
    """Do what `Table.forget_tick` does, where only these rows have decided anything."""
    for chore in range(0, 4 * table.chore_count, 4):
        start, size = first * table.chores[chore + 3], (end - first) * table.chores[chore + 3]
        if table.chores[chore + 2] != _KEEP:
            fill_bytes(table.chores[chore] + start, table.chores[chore + 2], size)
        else:
            copy_bytes(table.chores[chore + 1] + start, table.chores[chore] + start, size)
    table.orders = 0
