"""A town in the window: its picture, the tools that build it, and the cards that explain it."""

from rulebots.view.systems.town.view import View

__all__ = ["View"]
