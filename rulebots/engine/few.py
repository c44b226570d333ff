"""The nearest in a small table. There, machine code looks at every candidate sooner than it walks an index."""

import math

from rulebots.compiler.twins import compiled_as
from rulebots.engine.fields import NOBODY, column, scratch
from rulebots.engine.state.plumbing import from_bits, to_bits
from rulebots.engine.table import Table

FEW = 256
_LISTS = 13  # by which the allies and the foes of the first two teams all leave different remainders
_NONE = 2**63 - 1


def _room(rows: int) -> int:
    return _LISTS * min(rows, FEW)


class Placed(Table):
    x = column(float)
    y = column(float)
    badge = column(int, hashed=False)
    """Bits that searches select by."""

    # Lists of the candidates of recent searches.
    few_heads = scratch(int, lambda rows: 4 * _LISTS, private=True)
    """For each list: the table's version, the bits and the kind that were wanted, and its length."""
    few_slots = scratch(int, _room, private=True)
    few_x = scratch(float, _room, private=True)
    few_y = scratch(float, _room, private=True)
    few_keys = scratch(int, lambda rows: FEW, private=True)


def are_few(table: Placed) -> bool:
    return False  # Python is always quicker with the index


@compiled_as(are_few)
def _are_few(table: Placed) -> bool:
    return table.count <= FEW


def nearest_of_few(table: Placed, x: float, y: float, skip: int, wanted: int, kind: int) -> tuple[float, int]:
    """The least squared distance, and the lowest slot at it. Its loops have no branches, to take several at a time."""
    first, count = _list(table, wanted, kind)
    least, found = _NONE, 0
    for place in range(count):
        dx, dy = table.few_x[first + place] - x, table.few_y[first + place] - y
        # Floats from 0 up are in the order of their bits, and LLVM may reorder the comparing of ints.
        key = to_bits(dx * dx + dy * dy) | _NONE & -int(table.few_slots[first + place] == skip)
        table.few_keys[place], least = key, min(least, key)
    if least == _NONE:
        return math.inf, NOBODY
    while table.few_keys[found] != least:
        found += 1
    return from_bits(least), table.few_slots[first + found]


def _list(table: Placed, wanted: int, kind: int) -> tuple[int, int]:
    heads, number = table.few_heads, (wanted + kind) % _LISTS
    head, first = 4 * number, table.count * number
    if heads[head] != table.version + 1 or heads[head + 1] != wanted or heads[head + 2] != kind:
        end = first
        for slot in range(table.count):
            table.few_slots[end], table.few_x[end], table.few_y[end] = slot, table.x[slot], table.y[slot]
            end += (table.badge[slot] & wanted != 0) & table.present[slot] & (kind < 0 or table.kind[slot] == kind)
        heads[head], heads[head + 1], heads[head + 2], heads[head + 3] = table.version + 1, wanted, kind, end - first
    return first, heads[head + 3]
