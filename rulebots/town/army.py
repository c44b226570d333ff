"""Where the town meets the battle: barracks raise fighters, and its enemies set fires."""

from typing import Any

import numpy as np

from rulebots.combat.teams import NEUTRAL
from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.chance import chance
from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.town.columns import STANDING
from rulebots.town.land import Land
from rulebots.town.masonry import regions_of, tiles_under
from rulebots.town.raider import RaidColumns
from rulebots.town.section import Settings
from rulebots.town.walkers import Streets, gate_of
from rulebots.world.teams import Teams

_TICKS_TO_CATCH = 150  # for one torch, and one tile of width
_LOOK_EVERY = 10
_PAIRS_AT_ONCE = 1_000_000
_DRAFT = -31  # a purpose for `chance`


class Army:
    def __init__(self, table: Streets, fighters: RaidColumns, land: Land, teams: Teams) -> None:
        self._table, self._fighters, self._land, self._teams = table, fighters, land, teams
        self._raised: list[tuple[int, int, Any, str]] = []

    def recruit(self, barracks: int, settings: Settings) -> None:
        """Draw one person by lot, who becomes the best kind that their house allows and the town can pay for."""
        table, column = self._table, self._fighters.array
        people = table.array("people").cumsum()
        serving = np.count_nonzero((column("team") == settings.team) & (column("health") > 0)) + len(self._raised)
        if serving >= people[-1] // settings.people_per_fighter or (gate := gate_of(table, barracks)) == NOBODY:
            return
        lot = int(chance(table.seed, table.id[barracks], table.tick, _DRAFT) * people[-1])
        house = int(people.searchsorted(lot, "right"))
        able = [r for r in settings.recruits if r.level <= table.level[house] + 1 and r.cost <= table.treasury]
        if able:
            best = [recruit for recruit in able if recruit.level == max(other.level for other in able)]
            recruit = best[table.enlisted % len(best)]
            table.people[house], table.enlisted = table.people[house] - 1, table.enlisted + 1
            table.treasury, table.wages = table.treasury - recruit.cost, table.wages + recruit.cost
            x, y = self._land.corner(*divmod(gate, table.side))
            self._raised.append((settings.team, 1, [x + 0.2, y + 0.2, x + 0.8, y + 0.8], recruit.kind))

    def arrivals(self) -> list[tuple[int, int, Any, str]]:
        raised, self._raised = self._raised, []
        return raised

    def raid(self) -> None:
        table, fighters, fires = self._table, self._fighters, self._table.fires
        for raider in fighters.array("torch").nonzero()[0].tolist():
            slot = self._land.slot_at(*self._land.tile_at((fighters.prey_x[raider], fighters.prey_y[raider])))
            if slot != NOBODY and table.state[slot] == STANDING and table.burns[table.kind[slot]]:
                table.risk["fire"][slot] += 1 / (_TICKS_TO_CATCH * table.size[slot])
                if table.risk["fire"][slot] >= 1:
                    self._land.wreck(slot, by_fire=True)
        if table.tick % _LOOK_EVERY == 0 or table.fires != fires:
            self._find_prey()

    def _find_prey(self) -> None:
        """For each enemy, the middle of the nearest tile that burns and that it can walk up to."""
        table, theirs, ours = self._table, self._fighters.array, self._table.array
        is_foe = np.ones(MAX_TEAMS + 1, bool)
        is_foe[[NEUTRAL, *self._teams.side(self._fighters.town_team)]] = False
        raiders = ((theirs("health") > 0) & is_foe[theirs("team")]).nonzero()[0]
        theirs("has_prey")[:] = 0
        if not len(raiders):
            return
        burns = np.append(ours("burns")[ours("kind")] * (ours("state") == STANDING), 0)[table.grid("owner")] != 0
        regions = regions_of(self._fighters, table.side)
        homes = regions.ravel()[tiles_under(self._fighters, table.side)[raiders]]
        for home in np.unique(homes[homes != 0]):
            around = np.pad(regions == home, 1)
            at_hand = around[1:-1, :-2] | around[1:-1, 2:] | around[:-2, 1:-1] | around[2:, 1:-1] | (regions == home)
            to_y, to_x = (lines + 0.5 - table.side / 2 for lines in np.nonzero(burns & at_hand))
            if len(to_x):
                self._give_nearest(raiders[homes == home], to_x, to_y)

    def _give_nearest(self, raiders: Array, to_x: Array, to_y: Array) -> None:
        theirs = self._fighters.array
        for some in np.array_split(raiders, 1 + len(raiders) * len(to_x) // _PAIRS_AT_ONCE):
            nearest = ((to_x - theirs("x")[some, None]) ** 2 + (to_y - theirs("y")[some, None]) ** 2).argmin(axis=1)
            theirs("prey_x")[some], theirs("prey_y")[some], theirs("has_prey")[some] = to_x[nearest], to_y[nearest], 1
