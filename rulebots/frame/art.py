"""How a battle looks where its author has said: teams' colours, kinds' sprites and the map's tiles."""

from collections.abc import Sequence
from typing import Any, Protocol

from rulebots.frame.palette import TEAM_COLOURS, Colour
from rulebots.frame.shapes import Array
from rulebots.frame.sheet import Sheet


class MapArt(Protocol):
    """A map's own tiles. Its cells count from the top left, and `roofs` are what is drawn over the fighters."""

    columns: int
    rows: int
    pixels: int
    """Across a cell, in full detail."""

    def has(self, roofs: bool) -> bool: ...

    def paint(self, roofs: bool, left: int, top: int, columns: int, rows: int, pixels: int) -> Array: ...

    def corner_in(self, arena: Any) -> tuple[float, float]:
        """Where its top left lies."""

    def changes_in(self, world: Any) -> Array:
        """For each cell, whether the world's ground is no longer what the map says."""


class Art:
    """The stock look. None of it is state. A scene's own is in `files`, and opens no image until it is drawn."""

    team_colours: Sequence[Colour] = TEAM_COLOURS
    """One for every team that there could be."""

    def sheet(self, kind: str) -> Sheet | None:
        return None

    def map(self) -> MapArt | None:
        return None

    def problems(self) -> list[str]:
        """What was wrong with the images when they were last asked for."""
        return []
