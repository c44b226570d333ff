"""Crafting, as a world loads it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rulebots.crafting.chores import list_chores
from rulebots.crafting.columns import CraftColumns, look_around
from rulebots.crafting.crafter import Crafter
from rulebots.crafting.looks import CraftingLooks
from rulebots.crafting.section import checked
from rulebots.crafting.workshop import Workshop
from rulebots.engine.system import System
from rulebots.files.problems import at


def load(given: Mapping[str, Any]) -> System:
    with at("crafting"):
        settings, book = checked(given, Path())
    workshop: Workshop

    def start(world: Any) -> Workshop:
        nonlocal workshop
        workshop = Workshop(world.table, book, settings)
        world.options["systems"]["crafting"] = settings.model_dump(exclude_defaults=True)  # a save needs no file
        return workshop

    def revise(edited: Mapping[str, Any]) -> None:
        workshop.revise(*checked(edited, Path())[::-1])

    resolvers = {"notice": lambda table: workshop.resolve()}
    live = ("recipes", "craft_time", "kinds")
    return System(
        CraftColumns,
        Crafter,
        resolvers,
        (list_chores, look_around),
        start=start,
        live=live,
        revise=revise,
        looks=CraftingLooks,
    )
