"""A coarse picture of the ground, for finding long ways.

The ground is cut into blocks. Each part of a block that is joined within it has one cell as its hub, which is linked to
the hubs that it can walk to within the nine blocks around. All this follows from the ground alone, and is worked out
when it is first needed, so what happens to be known changes no result.
"""

import numpy as np

from rulebots.combat.grid import Grid, by_ground
from rulebots.combat.steps import CELL_BITS, cost_of_step, label_regions, steps_on, turns_from
from rulebots.compiler.twins import compiled_as
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY, scratch, value
from rulebots.engine.kernel import service

BLOCK = 8
SPOTS_ACROSS = 32
SPOTS = SPOTS_ACROSS * SPOTS_ACROSS
"""A flood numbers its spots within a square that is wide enough for three blocks, and a rim that keeps it in."""
_RIM, DRY = 0, 2**40
_NO_HUB, _UNLINKED = 0, 1
SPARE_LIST = 0
"""Where there is room in `links` for those of a cell that is no hub."""


class Hubs(Grid, asleep="terrain"):
    region = scratch(int, by_ground)
    """Cells that can be walked between have the same number. Walls have 0."""
    steps = scratch(int, by_ground)
    surveyed = scratch(int, by_ground)
    """For each block, whether `first_link` holds for its cells."""
    first_link = scratch(int, by_ground)
    links = scratch(int, by_ground)
    """Lists of a cost and a hub in one word, each ended by NOBODY."""
    links_used = value(int)
    link_room = value(int)
    all_linked = value(int)
    fitted_side = value(int)
    depth = scratch(int, lambda rows: SPOTS)
    """The cost from where a flood began."""
    flowing = scratch(int, lambda rows: SPOTS)
    is_flowing = scratch(int, lambda rows: SPOTS)

    def fit_hubs(self, ground: Array) -> None:
        """Forget what is known around wherever the ground has changed."""
        side, blocks, steps = len(ground), _blocks(self), steps_on(ground)
        lengths = dict.fromkeys(("region", "steps", "first_link"), side**2)
        self.resize(lengths | {"surveyed": blocks**2, "links": 2 * side**2 + 2 * SPOTS})
        known = self.array("steps")[: side**2].reshape(side, side)
        surveyed = self.array("surveyed")[: blocks**2].reshape(blocks, blocks)
        if self.fitted_side == side:
            changed = np.zeros((blocks + 2, blocks + 2), bool)
            changed[tuple(lines // BLOCK + 1 for lines in np.nonzero(known != steps))] = True
            for up, across in np.ndindex(3, 3):
                surveyed[changed[up : up + blocks, across : across + blocks]] = 0
        else:
            surveyed[:], self.links_used = 0, SPOTS
        known[:], self.fitted_side, self.all_linked, self.link_room = steps, side, 0, len(self.array("links"))
        self.array("region")[: side**2] = label_regions(ground).ravel()


def _blocks(table: Hubs) -> int:
    return (table.grid_side + BLOCK - 1) // BLOCK


def drain(table: Hubs, rows: int, columns: int) -> None:
    for row in range(rows + 2):
        for column in range(SPOTS_ACROSS):
            table.depth[row * SPOTS_ACROSS + column] = DRY if 0 < row <= rows and 0 < column <= columns else _RIM


def flood(table: Hubs, corner: int, source: int) -> None:
    """Write the cost from a spot to all that it can reach. `corner` is the cell under spot 0."""
    depth, flowing, side = table.depth, table.flowing, table.grid_side
    depth[source], flowing[0], first, end = 0, source, 0, 1
    while first < end:  # on so little ground, a queue that goes back over a few spots is quicker than a heap
        spot, first = flowing[first % SPOTS], first + 1
        cell, table.is_flowing[spot] = corner + spot // SPOTS_ACROSS * side + spot % SPOTS_ACROSS, 0
        here, so_far = table.steps[cell], depth[spot]
        for up, across in turns_from(here):
            cost = so_far + cost_of_step(here, table.steps[cell + up * side + across], up, across)
            if cost < depth[other := spot + up * SPOTS_ACROSS + across]:
                depth[other], flowing[end % SPOTS] = cost, other
                end, table.is_flowing[other] = end + 1 - table.is_flowing[other], 1


def _survey(table: Hubs, block_row: int, block_column: int) -> None:
    """Choose a block's hubs: on its quickest ground, and then as near to its middle as can be."""
    side, bottom, left = table.grid_side, block_row * BLOCK, block_column * BLOCK
    rows, columns, corner = min(BLOCK, side - bottom), min(BLOCK, side - left), (bottom - 1) * side + left - 1
    drain(table, rows, columns)
    while True:
        least, hub, source = DRY, NOBODY, NOBODY
        for row in range(1, rows + 1):
            for column in range(1, columns + 1):
                cell, spot = corner + row * side + column, row * SPOTS_ACROSS + column
                if table.depth[spot]:  # a flood began at each hub so far
                    table.first_link[cell] = _NO_HUB
                up, across = 2 * row - BLOCK - 1, 2 * column - BLOCK - 1
                flaws = (table.steps[cell] >> 8 << 8) + up * up + across * across
                if flaws < least and table.steps[cell] and table.depth[spot] == DRY:
                    least, hub, source = flaws, cell, spot
        if hub == NOBODY:
            break
        table.first_link[hub] = _UNLINKED
        flood(table, corner, source)
    table.surveyed[block_row * _blocks(table) + block_column] = 1


@service
def list_links(table: Hubs, cell: int, place: int) -> int:
    """Write a cell's links from `place` on. Returns where they end."""
    side, blocks = table.grid_side, _blocks(table)
    row, column = divmod(cell, side)
    bottom, left = max(row // BLOCK - 1, 0), max(column // BLOCK - 1, 0)
    top, right = min(row // BLOCK + 2, blocks), min(column // BLOCK + 2, blocks)
    for block_row in range(bottom, top):
        for block_column in range(left, right):
            if not table.surveyed[block_row * blocks + block_column]:
                _survey(table, block_row, block_column)
    rows, columns = min(top * BLOCK, side) - bottom * BLOCK, min(right * BLOCK, side) - left * BLOCK
    corner = (bottom * BLOCK - 1) * side + left * BLOCK - 1
    drain(table, rows, columns)
    flood(table, corner, (row - bottom * BLOCK + 1) * SPOTS_ACROSS + column - left * BLOCK + 1)
    for up in range(1, rows + 1):
        for across in range(1, columns + 1):
            other, cost = corner + up * side + across, table.depth[up * SPOTS_ACROSS + across]
            if table.first_link[other] != _NO_HUB and cost != DRY:
                table.links[place], place = cost << CELL_BITS | other, place + 1
    table.links[place] = NOBODY
    return place + 1


def links_of(table: Hubs, hub: int, row: int, column: int) -> int:
    """Where a hub's list begins. It holds until this is next called."""
    if table.first_link[hub] == _UNLINKED or not table.surveyed[row // BLOCK * _blocks(table) + column // BLOCK]:
        if table.links_used + SPOTS > table.link_room:
            table.links_used = SPOTS
            for block in range(_blocks(table) * _blocks(table)):
                table.surveyed[block] = 0
        first = table.links_used
        table.links_used = list_links(table, hub, first)
        table.first_link[hub] = first
    return table.first_link[hub]


def link_ahead(table: Hubs) -> None:
    """Link every hub now, so that no later tick has to stall for a long way. Python would take too long."""


@compiled_as(link_ahead)
def _link_ahead(table: Hubs) -> None:
    side, blocks, table.all_linked = table.grid_side, _blocks(table), 1
    for block in range(blocks * blocks):
        bottom, left = block // blocks * BLOCK, block % blocks * BLOCK
        if not table.surveyed[block]:
            list_links(table, bottom * side + left, SPARE_LIST)
        for row in range(bottom, min(bottom + BLOCK, side)):
            for column in range(left, min(left + BLOCK, side)):
                if table.first_link[row * side + column] != _NO_HUB:
                    links_of(table, row * side + column, row, column)
