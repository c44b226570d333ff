"""A town, as a world loads it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.engine.mechanics import TablePlan
from rulebots.files.problems import at
from rulebots.systems import Mechanics, System
from rulebots.systems.plugins import rules_in
from rulebots.town import rules as stock
from rulebots.town import section
from rulebots.town.advice import Surveyed
from rulebots.town.clock import KERNELS
from rulebots.town.house import House
from rulebots.town.looks.looks import TownLooks
from rulebots.town.raider import RaidColumns, Raider
from rulebots.town.town import Town


class TownSystem(System):
    name = "town"
    looks = TownLooks
    rules = rules_in(stock)
    live = ("levels", "danger", "rebuild", "recruits", "drill", "people_per_fighter")

    def __init__(self, settings: Mapping[str, Any]) -> None:
        with at(self.name):
            self._settings, self._levels = section.checked(settings, Path())
        super().__init__(self._settings.model_dump(exclude_defaults=True))  # a save needs no file

    @classmethod
    def read(cls, given: Mapping[str, Any], scene: Path) -> dict[str, Any]:
        return section.read(given, scene)

    def mechanics(self) -> Mechanics:
        houses = TablePlan(Surveyed, House, lambda table, lists: self._town.clock.group(lists), KERNELS)
        return Mechanics(
            RaidColumns,
            Raider,
            {"route": lambda table: self._town.clock.end_tick()},  # first, to leave the fighters' kernels in one piece
            arrivals=lambda table: self._after_tick(),
            extra_tables={section.HOUSE_KIND: houses},
        )

    def _after_tick(self) -> list[tuple[int, int, Any, str]]:
        self._town.masonry.keep_up()
        return self._town.army.arrivals()

    def attach(self) -> Town:
        with at(self.name):
            self._town = Town(self.world, self._settings, self._levels)
        return self._town

    def revise(self, settings: Mapping[str, Any]) -> None:
        self._town.revise(*section.checked(settings, Path()))

    def report(self) -> Mapping[str, Any]:
        return self._town.report()
