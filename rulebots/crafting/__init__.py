"""Gathering, making and trading. A designer changes the recipe table, and every NPC adapts.

It imports `files`, `world` and what lies below them, and no other system.
"""

from rulebots.crafting.advisor import Advisor
from rulebots.crafting.crafter import Crafter
from rulebots.crafting.inventory import Inventory
from rulebots.crafting.payment import check, craft
from rulebots.crafting.planner import Planner
from rulebots.crafting.tables import read_recipes
from rulebots.crafting.training import train
from rulebots.crafting.trial import experiment, take_turn

__all__ = [
    "Advisor",
    "Crafter",
    "Inventory",
    "Planner",
    "check",
    "craft",
    "experiment",
    "read_recipes",
    "take_turn",
    "train",
]
