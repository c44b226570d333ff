"""Who goes over an edge, and where they come out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from rulebots.combat.grid import WALL
from rulebots.engine.columns import Array
from rulebots.engine.handle import TICKS_PER_SECOND
from rulebots.regions.grid import EAST, NORTH, SOUTH, STEPS, WEST, Grid
from rulebots.regions.travellers import Travellers, pack, settle
from rulebots.world.world import World

NO_RETURN = 3 * TICKS_PER_SECOND
"""For so many ticks, the edge that someone came in by is a wall to them."""
CAME_BY, CAME_AT = "came by edge", "came_at"
"""Names in `rule_state`: the edge, counted from 1, and the age at which it was crossed."""
LED = "led over edges"
"""A name in `rule_state`. Exchanges pass over those who have it set, since a program moves them."""
_INSET = 0.05
_TRAIL = 2.0  # how far beyond the edge a pursuer takes its quarry to be
_WAYS = np.array(STEPS, float)


def exchange(regions: Sequence[World], grid: Grid, senders: Iterable[int]) -> None:
    """All leave before any arrive, so the order of the regions does not matter."""
    bound_for: defaultdict[int, list[Travellers]] = defaultdict(list)
    for sender in senders:
        table = regions[sender].table
        slots = np.flatnonzero(np.maximum(np.abs(table.array("x")), np.abs(table.array("y"))) >= table.half)
        if LED in table.rule_state:
            slots = slots[table.array(f"rule_state.{LED}")[slots] == 0]
        for receiver, group in _depart(regions, grid, sender, slots, NO_RETURN):
            bound_for[receiver].append(group)
    for receiver, groups in bound_for.items():
        settle(regions[receiver], groups)


def cross_alone(regions: Sequence[World], grid: Grid, region: int, slot: int, no_return: int) -> int:
    """Let one fighter over if it is on an edge. Returns the region that it is then in."""
    table = regions[region].table
    if max(abs(table.x[slot]), abs(table.y[slot])) >= table.half:
        for receiver, group in _depart(regions, grid, region, np.array([slot]), no_return):
            settle(regions[receiver], [group])
            return receiver
    return region


def _depart(
    regions: Sequence[World], grid: Grid, sender: int, slots: Array, no_return: int
) -> Iterator[tuple[int, Travellers]]:
    if not len(slots):
        return
    world = regions[sender]
    column, half = world.table.array, world.table.half
    x, y = column("x")[slots], column("y")[slots]
    is_recent = world.tick - column("born")[slots] - column(f"rule_state.{CAME_AT}")[slots] < no_return
    barred = np.where(is_recent, column(f"rule_state.{CAME_BY}")[slots] - 1, -1)
    edges = np.full(len(slots), -1)
    for edge, reach in ((SOUTH, -y), (NORTH, y), (WEST, -x), (EAST, x)):
        edges[(reach >= half) & (barred != edge)] = edge
    shift = _WAYS[edges].T * 2 * half
    x, y = np.clip(np.array([x, y]) - shift, _INSET - half, half - _INSET)
    going = (edges >= 0) & (column("health")[slots] > 0)
    receivers = [grid.beside(sender, *step) for step in STEPS]
    for edge in set(edges[going].tolist()):
        going &= (edges != edge) | _is_open(regions[receivers[edge]], x, y)
    if not going.any():
        return
    slots, edges = slots[going], edges[going]
    leave_trails(world, slots, edges)
    group = pack(world, slots)
    group["x"][:], group["y"][:] = x[going], y[going]
    group[f"rule_state.{CAME_BY}"][:] = (edges + 2) % 4 + 1
    group[f"rule_state.{CAME_AT}"][:] = world.tick - group["born"]
    _carry_trails(group, shift[:, going], half)
    world.table.dismiss(slots)
    for edge in sorted(set(edges.tolist())):
        yield receivers[edge], group.only(edges == edge)


def _is_open(world: World, x: Array, y: Array) -> Array | bool:
    if (ground := world.terrain.ground) is None:
        return True
    rows, columns = ((np.array([y, x]) + world.table.half) * world.table.cells_a_unit).astype(int)
    is_open: Array = ground[rows, columns] != WALL
    return is_open


def leave_trails(world: World, slots: Array, edges: Array) -> None:
    """Pursuers last saw them beyond the edge, so `Search` takes up the chase."""
    table = world.table
    if table.senses:
        edge_of = np.full(table.count + 1, -1)  # the last cell is NOBODY's
        edge_of[slots] = edges
        pursuers = np.flatnonzero(edge_of[table.array("enemy")] >= 0)
        quarry = table.array("enemy")[pursuers]
        x, y = np.array([table.array("x")[quarry], table.array("y")[quarry]]) + _WAYS[edge_of[quarry]].T * _TRAIL
        table.write(pursuers, {"has_trail": 1, "trail_x": x, "trail_y": y})


def _carry_trails(group: Travellers, shift: Array, half: float) -> None:
    """One that does not lead into the new region is forgotten."""
    if "has_trail" in group.manifest.places:
        trail = np.array([group["trail_x"], group["trail_y"]]) - shift
        group["has_trail"][np.abs(trail).max(axis=0) > half] = 0
        group["trail_x"][:], group["trail_y"][:] = np.where(group["has_trail"], trail, 0.0)
