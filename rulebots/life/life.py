"""Life, as programs see it, and its part of a tick."""

import numpy as np

from rulebots.core.limits import MAX_TEAMS
from rulebots.engine.chance import chance
from rulebots.engine.columns import Array
from rulebots.engine.handle import DT, TICKS_PER_SECOND
from rulebots.engine.kernel import kernel
from rulebots.files.problems import at
from rulebots.life import epidemics
from rulebots.life.columns import BERRIES, BUSH, SOURCE, SPRING, TAINTED, LifeColumns
from rulebots.life.generations import pass_time
from rulebots.life.needs import INLAND, SOW_X, SOW_Y, meet_needs
from rulebots.life.section import Settings
from rulebots.world.arena import Arena

SOWN = {"springs": SPRING, "tainted_springs": TAINTED, "bushes": BUSH}
_ORDERS_EACH = 4  # the most that a tick of life gives for one fighter, besides one for each venomous blow


@kernel
def live(table: LifeColumns) -> None:
    meet_needs(table)
    pass_time(table)


class Life:
    """This is `world.systems["life"]`."""

    def __init__(self, table: LifeColumns, settings: Settings) -> None:
        self._table = table
        table.wake("condition")
        table.wake("spawning")
        table.load("world_census", np.zeros(MAX_TEAMS, np.int64))
        self.revise(settings)
        self._sow()

    @property
    def sources(self) -> Array:
        return self._table.array("sources")[: SOURCE * self._table.source_count].reshape(-1, SOURCE)

    @property
    def outbreaks(self) -> int:
        """How many epidemics have begun here."""
        return self._table.outbreaks

    def populations(self) -> list[int]:
        """The living of every team, as the check for epidemics counts them."""
        counts: list[int] = epidemics.populations(self._table).tolist()
        return counts

    def revise(self, settings: Settings) -> None:
        table, self.settings = self._table, settings
        table.hunger_rate, table.thirst_rate = DT / settings.starve_after, DT / settings.parch_after
        table.regrow_rate, table.room_for = DT / settings.regrow, settings.capacity
        self._interval = round(settings.check_every * TICKS_PER_SECOND)

    def resolve(self) -> None:
        table, settings = self._table, self.settings
        table.reserve_orders(table.orders + _ORDERS_EACH * table.count)
        live(table)
        if settings.epidemics and (table.tick + 1) % self._interval == 0:
            for team in epidemics.dominant(epidemics.populations(table), settings.dominance):
                epidemics.strike(table, team, settings.toll)

    def _sow(self) -> None:
        table, rows = self._table, list[list[float]]()
        for key, sort in SOWN.items():
            given = getattr(self.settings, key)
            for index in range(given if isinstance(given, int) else len(given)):
                if isinstance(given, int):
                    draws = (chance(table.seed, len(rows), 0, axis) for axis in (SOW_X, SOW_Y))
                    place = [(draw - 0.5) * INLAND * side for draw, side in zip(draws, Arena.of(table), strict=True)]
                else:
                    with at("life", key, index):
                        place = Arena.of(table).inside("the point", given[index], 2)
                rows.append([sort, *place, BERRIES, 0])
        table.source_count = len(rows)
        table.load("sources", np.array(rows, float).ravel())
