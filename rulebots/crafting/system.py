"""Crafting, as a world loads it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.crafting import rules as stock
from rulebots.crafting import section
from rulebots.crafting.chores import list_chores
from rulebots.crafting.columns import CraftColumns, look_around
from rulebots.crafting.crafter import Crafter
from rulebots.crafting.looks import CraftingLooks
from rulebots.crafting.workshop import Workshop
from rulebots.files.problems import at
from rulebots.systems import Mechanics, System
from rulebots.systems.plugins import rules_in


class CraftingSystem(System):
    name = "crafting"
    looks = CraftingLooks
    rules = rules_in(stock)
    live = ("recipes", "craft_time", "kinds")
    same_everywhere = ("recipes", "slots", "gear")  # they give an inventory its meaning

    def __init__(self, settings: Mapping[str, Any]) -> None:
        with at(self.name):
            self._settings, self._book = section.checked(settings, Path())
        super().__init__(self._settings.model_dump(exclude_defaults=True))  # a save needs no file

    @classmethod
    def read(cls, given: Mapping[str, Any], scene: Path) -> dict[str, Any]:
        return section.read(given, scene)

    def mechanics(self) -> Mechanics:
        return Mechanics(
            CraftColumns, Crafter, {"notice": lambda table: self._workshop.resolve()}, (list_chores, look_around)
        )

    def attach(self) -> Workshop:
        self._workshop = Workshop(self.world.table, self._book, self._settings)
        return self._workshop

    def revise(self, settings: Mapping[str, Any]) -> None:
        self._workshop.revise(*section.checked(settings, Path())[::-1])
