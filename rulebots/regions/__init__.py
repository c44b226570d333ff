"""An open world: a grid of ordinary worlds that wraps round, and whose fighters walk from one to the next.

It imports `files`, `jobs`, `world` and what lies below them, and no other system.
"""

from rulebots.regions.open_world import OpenWorld, Watch

__all__ = ["OpenWorld", "Watch"]
