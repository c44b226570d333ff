"""Houses that grow by rules, and raise the army.

It imports `files`, `world` and what lies below them, and no other system.
"""

from rulebots.town.construction import Build, Demolish
from rulebots.town.house import House
from rulebots.town.levels import read_levels
from rulebots.town.raider import Raider
from rulebots.town.town import Town

__all__ = ["Build", "Demolish", "House", "Raider", "Town", "read_levels"]
