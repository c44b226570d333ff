"""A town, as a world loads it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.engine.system import System, TablePlan
from rulebots.files.problems import at
from rulebots.town.advice import Surveyed
from rulebots.town.clock import KERNELS
from rulebots.town.house import House
from rulebots.town.looks.looks import TownLooks
from rulebots.town.raider import RaidColumns, Raider
from rulebots.town.section import HOUSE_KIND, checked
from rulebots.town.town import Town


def load(given: Mapping[str, Any]) -> System:
    with at("town"):
        settings, levels = checked(given, Path())
    town: Town

    def start(world: Any) -> Town:
        nonlocal town
        with at("town"):
            town = Town(world, settings, levels)
        world.options["systems"]["town"] = settings.model_dump(exclude_defaults=True)  # a save needs no file
        return town

    return System(
        RaidColumns,
        Raider,
        {"route": lambda table: town.clock.end_tick()},  # first, to leave the fighters' kernels in one piece
        arrivals=lambda table: town.army.arrivals(),
        start=start,
        extra_tables={HOUSE_KIND: TablePlan(Surveyed, House, lambda table, lists: town.clock.group(lists), KERNELS)},
        live=("levels", "danger", "rebuild", "recruits", "drill", "people_per_fighter"),
        revise=lambda edited: town.revise(*checked(edited, Path())),
        report=lambda: town.report(),
        looks=TownLooks,
    )
