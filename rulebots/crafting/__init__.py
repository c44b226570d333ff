"""Gathering, making and trading. A designer changes the recipe table, and every NPC adapts.

`tables` reads a `book`, `payment` is the exact check, `plan` and `planner` decide, and `advisor` imitates them.
In battle, rules hold a `crafter`, and the `workshop` carries out what they ask.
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
