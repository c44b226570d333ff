"""Houses that grow by rules, and raise the army.

Buildings are rows of a table of their own, in `columns`. `levels` says what a house `needs`, `walkers` bring it, and
`days` carries out what its `rules` ask of its `house`. Programs and the window go through the `town`.
"""

from rulebots.town.construction import Build, Demolish
from rulebots.town.house import House
from rulebots.town.levels import read_levels
from rulebots.town.raider import Raider
from rulebots.town.town import Town

__all__ = ["Build", "Demolish", "House", "Raider", "Town", "read_levels"]
