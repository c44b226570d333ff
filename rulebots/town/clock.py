"""The town's part of a tick."""

from collections.abc import Callable

from rulebots.combat.grid import OPEN
from rulebots.engine.kernel import kernel
from rulebots.engine.orders import CANCELLED, LEAVE, end_tick
from rulebots.town import columns
from rulebots.town.army import Army
from rulebots.town.catalogue import DESIGNS, KINDS
from rulebots.town.columns import STANDING
from rulebots.town.days import group_due, pass_time
from rulebots.town.land import Land
from rulebots.town.reshaping import Reshaping, absorb, bequeath
from rulebots.town.section import Settings
from rulebots.town.walkers import Streets, walk
from rulebots.world.world import World

_ENDED, _CROWDED, _LACKS_ROOM, _JOBS_LEFT, _RAID_LEFT = range(5)


@kernel
def pass_tick(table: Streets, fighters: int) -> int:
    """As much of the tick as needs no Python, which is usually all of it."""
    if table.orders + 2 * table.count > table.order_room:
        return _LACKS_ROOM
    walk(table)
    if pass_time(table):
        return _JOBS_LEFT
    return _RAID_LEFT if fighters else _CROWDED if end_tick(table) else _ENDED


KERNELS = (group_due, pass_tick, absorb, bequeath, end_tick)


class Clock:
    settings: Settings

    def __init__(self, world: World, table: Streets, land: Land, army: Army) -> None:
        self._world, self._table, self._land, self._army = world, table, land, army
        self._ground_version = 0
        reshaping = Reshaping(table, land)
        self._jobs: dict[int, Callable[[int], object]] = {
            columns.MERGE: reshaping.merge,
            columns.EXPAND: reshaping.expand,
            columns.SPLIT: reshaping.split,
            columns.IGNITE: lambda slot: land.wreck(slot, by_fire=True),
            columns.TOPPLE: lambda slot: land.wreck(slot, by_fire=False),
            columns.RECRUIT: lambda slot: army.recruit(slot, self.settings),
            columns.REBUILD: self._rebuild,
            LEAVE: land.remove,
        }

    def notice_ground(self) -> None:
        """The terrain may have been laid, painted or restored."""
        fighters = self._world.table
        if self._ground_version != (version := fighters.terrain and fighters.terrain_version):
            self._ground_version, ground = version, self._world.terrain.ground
            self._table.grid("rough")[:] = 0 if ground is None else ground != OPEN

    def group(self, lists: int) -> None:
        self.notice_ground()
        group_due(self._table, lists)

    def end_tick(self) -> None:
        table, fighters = self._table, self._world.table.count
        while (left := pass_tick(table, fighters)) == _LACKS_ROOM:
            table.reserve_orders(2 * table.count)
        if left == _JOBS_LEFT:
            self._do_the_rest()
        if fighters:
            self._army.raid()
        if left == _CROWDED or (left != _ENDED and end_tick(table)):
            table.compact()

    def _do_the_rest(self) -> None:
        table = self._table
        what, slots = (table.array(name)[: table.orders] for name in ("order_what", "order_source"))
        left, table.orders = what != CANCELLED, 0
        # Splits come first, so that no neighbour meets a house that is too large for its level.
        orders = zip(slots[left].tolist(), what[left].tolist(), strict=True)
        for slot, job in sorted(orders, key=lambda order: (order[1] != columns.SPLIT, order[0])):
            if table.present[slot] and (table.state[slot] == STANDING) != (job == columns.REBUILD):
                self._jobs[job](slot)

    def _rebuild(self, slot: int) -> None:
        """A house comes back as empty land."""
        table, kind = self._table, KINDS[self._table.kind[slot]]
        (row, column), lines = divmod(table.tile[slot], table.side), range(0, table.size[slot], DESIGNS[kind].size)
        if self.settings.rebuild and (cost := DESIGNS[kind].cost * len(lines) ** 2) <= table.treasury:
            table.treasury, table.spent = table.treasury - cost, table.spent + cost
            self._land.remove(slot)
            for up in lines:
                for across in lines:
                    self._land.add(kind, row + up, column + across)
