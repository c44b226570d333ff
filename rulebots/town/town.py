"""A town, as programs and the window see it between ticks."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from rulebots.core.errors import InputError, RuleError
from rulebots.engine.fields import NOBODY
from rulebots.town import advice, construction
from rulebots.town.army import Army
from rulebots.town.catalogue import KINDS, ROAD
from rulebots.town.clock import Clock
from rulebots.town.columns import ACCOUNTS, DAY, GOODS, HOUSE, MAX_SIDE, TAX
from rulebots.town.founding import found
from rulebots.town.house import House
from rulebots.town.land import Land
from rulebots.town.levels import Level, as_cells
from rulebots.town.masonry import Masonry
from rulebots.town.raider import RaidColumns
from rulebots.town.rules import house_rules
from rulebots.town.section import HOUSE_KIND, Settings
from rulebots.world.world import World

Point = Sequence[float]


class Town:
    """This is `world.systems["town"]`. A position names the tile that it lies in: a building's bottom left one."""

    def __init__(self, world: World, settings: Settings, levels: list[Level]) -> None:
        if world.arena.side("a town") % 1 or world.size > MAX_SIDE:
            raise InputError(f"needs a size that is a whole number up to {MAX_SIDE}, not {world.size:g}")
        self._world, self.table = world, cast(advice.Surveyed, world.extra_tables[HOUSE_KIND].table)
        fighters = cast(RaidColumns, world.table)
        self.table.lay_out(int(world.size))
        self.table.treasury, fighters.town_team = settings.treasury, settings.team
        self.land = Land(self.table, fighters)
        self.army = Army(self.table, fighters, self.land, world.teams)
        self.masonry = Masonry(self.table, fighters, world.terrain)
        self.clock = Clock(world, self.table, self.land, self.army)
        self.revise(settings, levels)
        world.factory.provide(HOUSE_KIND, house_rules(), House)
        world.terrain.guards.append(self.land.check_ground)
        found(self.table, self.land, settings)
        world.terrain.reserved += self.land.bounds()

    @property
    def day(self) -> int:
        return self.table.tick // DAY

    @property
    def treasury(self) -> int:
        return self.table.treasury

    @property
    def population(self) -> int:
        """Those who have a home."""
        return int(self.table.array("people").sum())

    @property
    def tax(self) -> int:
        """What a month would bring in, as things stand."""
        table = self.table
        return int(table.array("people") @ table.level_rows()[:, TAX].take(table.array("level"), mode="clip"))

    @property
    def stores(self) -> dict[str, int]:
        return dict(zip(GOODS, self.table.array("stores").tolist(), strict=True))

    @property
    def houses(self) -> list[House]:
        """Those that stand."""
        return list(map(self.table.handle, self.table.rows_of(HOUSE).tolist()))

    @property
    def accounts(self) -> dict[str, int]:
        """Running totals, which explain every person, good and coin."""
        return {name: getattr(self.table, name) for names in (["homeless"], *ACCOUNTS.values()) for name in names}

    def census(self) -> dict[str, int]:
        """How many houses are at each level that has any."""
        counts = np.bincount(self.table.array("level")[self.table.rows_of(HOUSE)]).tolist()
        return {level.name: count for level, count in zip(self.levels, counts, strict=False) if count}

    def kind_at(self, position: Point) -> str | None:
        row, column = self.land.tile_at(position)
        if (slot := self.land.slot_at(row, column)) != NOBODY:
            return KINDS[self.table.kind[slot]]
        return ROAD if min(row, column) >= 0 and self.table.grid("road")[row:, column:][:1, :1].any() else None

    def house_at(self, position: Point) -> House | None:
        is_house = self.kind_at(position) == HOUSE_KIND
        return self.table.handle(self.land.slot_at(*self.land.tile_at(position))) if is_house else None

    def advice(self, house: House) -> list[str]:
        """In plain words, what keeps a house from holding its level, or else from reaching the next."""
        if (slot := self.table.slot_of(house.id)) == NOBODY:
            raise InputError(f"{house!r} is no longer there")
        self.clock.notice_ground()
        return advice.advice(self.table, slot)

    def hindrances(self) -> Counter[str]:
        """How many houses each thing holds back."""
        self.clock.notice_ground()
        return advice.hindrances(self.table)

    def report(self) -> dict[str, Any]:
        figures = {"day": self.day, "population": self.population, "levels": self.census(), "tax": self.tax}
        groups = {group: {name: getattr(self.table, name) for name in names} for group, names in ACCOUNTS.items()}
        return figures | {"treasury": self.treasury, "held_back_by": dict(self.hindrances().most_common())} | groups

    def quote(self, kind: str, position: Point, to: Point | None = None) -> construction.Quote:
        """What `build` would do."""
        self.clock.notice_ground()
        ends = map(self.land.tile_at, (position, position if to is None else to))
        offer = construction.quote(self.land, self.table.side, kind, *ends)
        if offer.cost > self.treasury:
            return offer._replace(refusal=f"that costs {offer.cost:,}, and the treasury has {self.treasury:,}")
        return offer

    def build(self, kind: str, position: Point, to: Point | None = None) -> None:
        """With `to`, a road runs there and anything else fills the rectangle. A refusal costs nothing."""
        self._meddle()
        construction.carry_out(self.land, kind, offer := self.quote(kind, position, to))
        self.table.treasury, self.table.spent = self.treasury - offer.cost, self.table.spent + offer.cost

    def demolish(self, position: Point, to: Point | None = None) -> None:
        """Clear a tile or a rectangle, and every building that reaches into it. It is free."""
        self._meddle()
        ends = zip(*map(self.land.tile_at, (position, position if to is None else to)), strict=True)
        side = self.table.side
        rows, columns = (slice(min(max(min(pair), 0), side), min(max(max(pair) + 1, 0), side)) for pair in ends)
        for slot in sorted(set(self.table.grid("owner")[rows, columns].ravel().tolist()) - {NOBODY}):
            self.land.remove(slot)
        self.land.remove_roads(rows, columns)

    def revise(self, settings: Settings, levels: list[Level]) -> None:
        """Houses keep their level's number, as far as the table goes."""
        table, self.levels, self.clock.settings = self.table, levels, settings
        table.top, table.danger, table.drill = len(levels) - 1, settings.danger, settings.drill
        table.load("levels", as_cells(levels))
        table.array("level")[:] = table.array("level").clip(max=table.top)

    def _meddle(self) -> None:
        if self._world.table.deciding or self.table.deciding:
            raise RuleError("build and demolish are for use between ticks")
        self._world.table.version += 1  # so that a workbench knows, if it was not told
