"""Turn-based play in the window."""

from rulebots.view.systems.turns.view import View

__all__ = ["View"]
