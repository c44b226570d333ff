"""Life, as a world loads it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.engine.columns import Array
from rulebots.files.problems import at
from rulebots.life import epidemics, section
from rulebots.life import rules as stock
from rulebots.life.columns import LifeColumns
from rulebots.life.creature import Creature
from rulebots.life.life import SOWN, Life, live
from rulebots.life.looks import LifeLooks
from rulebots.systems import Mechanics, System
from rulebots.systems.plugins import rules_in


class LifeSystem(System):
    name = "life"
    looks = LifeLooks
    rules = rules_in(stock)
    live = tuple(key for key in section.Settings.model_fields if key not in SOWN)

    @classmethod
    def read(cls, given: Mapping[str, Any], scene: Path) -> dict[str, Any]:
        return section.read(given, scene)

    def mechanics(self) -> Mechanics:
        return Mechanics(LifeColumns, Creature, {"wear": lambda table: self._life.resolve()}, (live,))

    def attach(self) -> Life:
        with at(self.name):
            settings = section.checked(self.settings)
        self._life = Life(self.world.table, settings)
        return self._life

    def revise(self, settings: Mapping[str, Any]) -> None:
        self._life.revise(section.checked(settings))

    def census(self) -> Array:
        return epidemics.census(self.world.table)

    def hear_census(self, total: Array) -> None:
        epidemics.hear_census(self.world.table, total)
