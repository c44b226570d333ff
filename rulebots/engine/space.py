"""Who is near: a grid, with ever coarser levels above it that let a search skip empty ground.

The index is built only on ticks that ask for it. It depends on nothing but the rows that are present, so the
order in which it lists neighbours is repeatable. The nearest does not depend on that order, so a few such searches
make do with an old index, by looking a little further.
"""

import math
from collections.abc import Iterator
from typing import Generic, TypeVar

from rulebots.compiler.twins import compiled_as, view
from rulebots.engine.few import Placed, are_few, nearest_of_few
from rulebots.engine.fields import NOBODY, scratch, value
from rulebots.engine.kernel import service

H = TypeVar("H")
Cursor = tuple[int, int, int]
Wish = tuple[int, int, int]
"""The slot to skip, the badge bits wanted and the kind wanted."""
Found = tuple[float, int]
"""The least squared distance so far, and whose it is."""
ANY_KIND = -1
_ROWS_A_CELL = 4
_SLACK = 1e-6  # of a cell, so that rounding never hides a neighbour
_DRIFT = 0.25  # of a cell: how far a row may be from where an old index has it
_ROWS_A_SEARCH = 32  # with more searches than this allows, a new index pays
_LEVELS = 16
_MEMOS = 37  # no two of the first 36 bits leave the same remainder


def _cells(rows: int) -> int:
    return (math.isqrt(rows // _ROWS_A_CELL) + 2) ** 2


class Space(Placed):
    indexed = value(int, private=True)
    side = value(int, private=True)
    levels = value(int, private=True)
    left = value(float, private=True)
    bottom = value(float, private=True)
    scale = value(float, private=True)
    cell_of = scratch(int, private=True, bits=32)
    by_cell = scratch(int, private=True, bits=32)
    cell_start = scratch(int, lambda rows: _cells(rows) + 2, private=True, bits=32)
    badges = scratch(int, lambda rows: 2 * _cells(rows) + 4 * _LEVELS, private=True)
    """All the badges under each node, level after level."""
    level_start = scratch(int, lambda rows: _LEVELS, private=True)
    stack = scratch(int, lambda rows: 4 * _LEVELS, private=True)
    memo_ints = scratch(int, lambda rows: 5 * _MEMOS, private=True)
    memo_floats = scratch(float, lambda rows: 3 * _MEMOS, private=True)
    listed = scratch(int, private=True, bits=32)

    # The rows as the index has them.
    indexed_count = value(int, private=True)
    indexed_x = scratch(float, private=True)
    indexed_y = scratch(float, private=True)
    indexed_badge = scratch(int, private=True)
    vetted = value(int, private=True)
    outdated = value(int, private=True)
    """The badge bits for which an old index might miss somebody."""
    searches_left = value(int, private=True)


def note_indexed(table: Space, slot: int) -> None:
    table.indexed_x[slot], table.indexed_y[slot] = table.x[slot], table.y[slot]
    table.indexed_badge[slot] = table.badge[slot] & -table.present[slot]


@service
def build_index(table: Space) -> None:
    left = bottom = math.inf
    right = top = -math.inf
    count = 0
    for slot in range(table.count):
        note_indexed(table, slot)
        if table.present[slot]:
            x, y = table.x[slot], table.y[slot]
            left, right = (x if x < left else left), (x if x > right else right)
            bottom, top = (y if y < bottom else bottom), (y if y > top else top)
            count += 1
    if count == 0:
        left = right = bottom = top = 0.0
    side = int(math.sqrt(count / _ROWS_A_CELL)) + 1
    scale = side / (max(right - left, top - bottom) * 1.000001 + 0.001)
    table.side, table.left, table.bottom, table.scale = side, left, bottom, scale

    start, badges = table.cell_start, table.badges
    for cell in range(side * side + 2):
        start[cell] = badges[cell] = 0
    for slot in range(table.count):
        if table.present[slot]:
            cell = int((table.y[slot] - bottom) * scale) * side + int((table.x[slot] - left) * scale)
            table.cell_of[slot] = cell
            start[cell + 2] += 1
            badges[cell] |= table.badge[slot]
    for cell in range(side * side):
        start[cell + 2] += start[cell + 1]
    for slot in range(table.count):
        if table.present[slot]:
            cell = table.cell_of[slot] + 1
            table.by_cell[start[cell]] = slot
            start[cell] += 1

    level = below = 0
    while side > 1:
        above, half = below + side * side, (side + 1) >> 1
        for node in range(half * half):
            badges[above + node] = 0
        for row in range(side):
            for across in range(side):
                badges[above + (row >> 1) * half + (across >> 1)] |= badges[below + row * side + across]
        level, below, side = level + 1, above, half
        table.level_start[level] = above
    table.levels, table.indexed_count = level, table.count
    table.indexed = table.version + 1


def _index(table: Space) -> None:
    if table.indexed != table.version + 1:
        build_index(table)


def _old_index_serves(table: Space, bits: int) -> bool:
    if table.vetted != table.version + 1:
        table.vetted, table.searches_left, outdated = table.version + 1, 2 + table.count // _ROWS_A_SEARCH, -1
        if table.count == table.indexed_count:
            drift, outdated = _DRIFT / table.scale, 0
            for slot in range(table.count):  # with no branches, so that it takes several rows at a time
                dx, dy = abs(table.x[slot] - table.indexed_x[slot]), abs(table.y[slot] - table.indexed_y[slot])
                known = table.indexed_badge[slot] & -int((dx <= drift) & (dy <= drift))
                outdated |= table.badge[slot] & ~known & -table.present[slot]
        table.outdated = outdated
    table.searches_left -= 1
    return table.searches_left >= 0 and table.outdated & bits == 0 and table.outdated != -1


@service
def nearest(table: Space, me: int, wanted: int, hint: int, kind: int, within: float) -> int:
    """The closest other row that is nearer than `within`, has a bit of `wanted` and is of `kind`.

    Every such row must also have a bit of `hint`, by which whole areas are passed over.
    """
    x, y, now = table.x[me], table.y[me], table.version + 1
    skip = me if table.badge[me] & wanted else NOBODY
    # A rule often asks twice, and so does everyone who stands on one spot.
    ints, floats, i, f = table.memo_ints, table.memo_floats, 5 * (wanted % _MEMOS), 3 * (wanted % _MEMOS)
    same_search = ints[i] == now and ints[i + 1] == wanted and ints[i + 2] == kind and ints[i + 3] == skip
    if not (same_search and floats[f] == x and floats[f + 1] == y and floats[f + 2] == within):
        ints[i], ints[i + 1], ints[i + 2], ints[i + 3] = now, wanted, kind, skip
        floats[f], floats[f + 1], floats[f + 2] = x, y, within
        if are_few(table):
            squared, slot = nearest_of_few(table, x, y, skip, wanted, kind)
        else:
            squared, slot = _nearest_in_index(table, x, y, (skip, wanted, kind), hint, within)
        ints[i + 4] = slot if math.sqrt(squared) < within else NOBODY
    return ints[i + 4]


def _nearest_in_index(table: Space, x: float, y: float, wish: Wish, hint: int, within: float) -> Found:
    old = table.indexed != table.version + 1 and _old_index_serves(table, hint)
    while True:
        if not old:
            _index(table)
        found = _search(table, x, y, wish, hint, within, _SLACK + _DRIFT * old)
        if not old or found[0] > 0:
            return found
        old = False  # an old index may have those on one spot in any order


def _search(table: Space, x: float, y: float, wish: Wish, hint: int, within: float, slack: float) -> Found:
    found = within * within * 1.000001 + 1e-300, NOBODY
    side, dx, dy = table.side, x - table.left, y - table.bottom
    home = _cell(table, dy) * side + _cell(table, dx)
    if table.badges[home] & hint:
        found = _scan(table, x, y, wish, home, home, found)
    reach = math.sqrt(found[0]) * 1.000001 + slack / table.scale
    if reach * table.scale < 2:  # in a crowd, the answer is next door
        first, last = _cell(table, dx - reach), _cell(table, dx + reach)
        for row in range(_cell(table, dy - reach), _cell(table, dy + reach) + 1):
            found = _scan(table, x, y, wish, row * side + first, row * side + last, found)
    else:
        found = _descend(table, x, y, wish, hint, slack, found)
    return found


def _scan(table: Space, x: float, y: float, wish: Wish, first: int, last: int, found: Found) -> Found:
    """Improve on `found` with what is in a run of cells."""
    (skip, wanted, kind), (best, slot) = wish, found
    for place in range(table.cell_start[first], table.cell_start[last + 1]):
        other = table.by_cell[place]
        dx, dy = table.x[other] - x, table.y[other] - y
        squared = dx * dx + dy * dy if table.badge[other] & wanted else math.inf
        closer = squared < best or (squared == best and other < slot)
        if closer and other != skip and table.present[other] and (kind < 0 or table.kind[other] == kind):
            best, slot = squared, other
        if best == 0.0:  # those on one spot are in id order
            break
    return best, slot


def _descend(table: Space, x: float, y: float, wish: Wish, hint: int, slack: float, found: Found) -> Found:
    scale, stack, badges = table.scale, table.stack, table.badges
    u, v = (x - table.left) * scale, (y - table.bottom) * scale
    stack[0], depth = table.levels << 40, 1 if badges[table.level_start[table.levels]] & hint else 0
    while depth:
        depth -= 1
        level, row, across = stack[depth] >> 40, stack[depth] >> 20 & 0xFFFFF, stack[depth] & 0xFFFFF
        du = max((across << level) - u - slack, u - ((across + 1) << level) - slack, 0.0)
        dv = max((row << level) - v - slack, v - ((row + 1) << level) - slack, 0.0)
        if du * du + dv * dv > found[0] * scale * scale:
            continue
        if level == 0:
            cell = row * table.side + across
            found = _scan(table, x, y, wish, cell, cell, found)
            continue
        level -= 1
        side, first = ((table.side - 1) >> level) + 1, table.level_start[level]
        near = (1 if u >= (2 * across + 1) << level else 0) | (2 if v >= (2 * row + 1) << level else 0)
        for turn in range(3, -1, -1):  # the nearest child goes on last, to come off first
            child_across, child_row = 2 * across + ((near ^ turn) & 1), 2 * row + ((near ^ turn) >> 1)
            if child_across < side and child_row < side and badges[first + child_row * side + child_across] & hint:
                stack[depth] = level << 40 | child_row << 20 | child_across
                depth += 1
    return found


def _cell(table: Space, offset: float) -> int:
    return int(min(max(offset * table.scale, 0.0), table.side - 1.0))


def first_cursor(table: Space, y: float, radius: float) -> Cursor:
    _index(table)
    return -1, 0, _cell(table, y - radius * 1.000001 - table.bottom) - 1


def next_cursor(table: Space, x: float, y: float, me: int, wanted: int, radius: float, cursor: Cursor) -> Cursor:
    """Find the next row within `radius`. A cursor is a place in `by_cell`, the end of its strip, and the strip."""
    place, end, strip = cursor
    reach = radius * 1.000001
    while True:
        place += 1
        while place >= end:
            strip += 1
            if strip > _cell(table, y + reach - table.bottom):
                return -1, 0, 0
            place = table.cell_start[strip * table.side + _cell(table, x - reach - table.left)]
            end = table.cell_start[strip * table.side + _cell(table, x + reach - table.left) + 1]
        other = table.by_cell[place]
        dx, dy = table.x[other] - x, table.y[other] - y
        squared = dx * dx + dy * dy
        if squared <= reach * reach and table.badge[other] & wanted and other != me and math.sqrt(squared) < radius:
            return place, end, strip


@service
def list_within(table: Space, me: int, wanted: int, radius: float) -> int:
    x, y, count = table.x[me], table.y[me], 0
    cursor = next_cursor(table, x, y, me, wanted, radius, first_cursor(table, y, radius))
    while cursor[0] >= 0:
        table.listed[count] = table.by_cell[cursor[0]]
        count += 1
        cursor = next_cursor(table, x, y, me, wanted, radius, cursor)
    return count


@view
class Nearby(Generic[H]):
    """Those within a radius: something to loop over, count or test. Compiled, it allocates nothing."""

    __slots__ = ("_table", "_slot", "_wanted", "_radius")  # noqa: RUF023 - the constructor's order

    def __init__(self, table: Space, slot: int, wanted: int, radius: float) -> None:
        self._table, self._slot, self._wanted, self._radius = table, slot, wanted, radius

    def __len__(self) -> int:
        return list_within(self._table, self._slot, self._wanted, self._radius)

    def __bool__(self) -> bool:
        return nearest(self._table, self._slot, self._wanted, self._wanted, ANY_KIND, self._radius) != NOBODY

    def __iter__(self) -> Iterator[H]:
        count = list_within(self._table, self._slot, self._wanted, self._radius)
        return iter([self._table.handle(slot) for slot in self._table.array("listed")[:count].tolist()])


@compiled_as(Nearby.__iter__)
def _each_nearby(nearby: Nearby[H]) -> Iterator[H]:
    """In the same order, and with no list, which a search inside the loop would overwrite."""
    table, me, radius = nearby._table, nearby._slot, nearby._radius
    cursor = first_cursor(table, table.y[me], radius)
    while (cursor := next_cursor(table, table.x[me], table.y[me], me, nearby._wanted, radius, cursor))[0] >= 0:
        yield table.handle(table.by_cell[cursor[0]])
