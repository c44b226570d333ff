"""A world inside someone else's game, which keeps its own loop, sprites and player.

It imports `world` and what lies below that, and no window library.
"""

from rulebots.host.happenings import Death, Hit, Shot
from rulebots.host.host import Host
from rulebots.host.roster import Fighter, Roster

__all__ = ["Death", "Fighter", "Hit", "Host", "Roster", "Shot"]
