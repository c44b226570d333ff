"""The public door for systems, ours and users' alike: `System`, what it declares, and finding plug-ins.

It imports frames, combat and the engine. Worlds and files import it, and know no system by name.
"""

from rulebots.engine.mechanics import Mechanics
from rulebots.systems.data import command, per_fighter, per_team, shared
from rulebots.systems.events import event
from rulebots.systems.settings import setting
from rulebots.systems.system import System, compiled

__all__ = [
    "Mechanics",
    "System",
    "command",
    "compiled",
    "event",
    "per_fighter",
    "per_team",
    "setting",
    "shared",
]
