"""An open world: a grid of ordinary worlds that wraps round, and whose fighters walk from one to the next."""

from rulebots.regions.open_world import OpenWorld, Watch

__all__ = ["OpenWorld", "Watch"]
