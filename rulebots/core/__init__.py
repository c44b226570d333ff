"""Rules, actors and repositories. Standard library only, so they fit anyone's game.

It imports no other package of rulebots.
"""

import time

from rulebots.core.actor import Actor
from rulebots.core.repository import Repository
from rulebots.core.rule import IRule, Rule

__all__ = ["Actor", "IRule", "Repository", "Rule"]

IMPORTED_AT = time.time() - 2
"""No file of ours was read before this, even by a file system's coarse clock."""
