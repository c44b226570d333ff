"""One picture of a world."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulebots.core.vec import Vec
from rulebots.frame.drawn import Drawn
from rulebots.frame.fighters import FighterCopy, Fighters
from rulebots.frame.palette import Colour
from rulebots.frame.shapes import Picture, Shape
from rulebots.frame.sheet import Sheet

Depth = Literal["ground", "below", "above"]
"""Where a layer lies. The fighters stand between the last two."""


class Layer(NamedTuple):
    name: str
    shapes: tuple[Shape, ...]
    version: int | None = None
    """Layers with the same version are the same, so whoever has drawn or sent one need not again. None may differ."""
    depth: Depth = "ground"


@dataclass(frozen=True, eq=False)
class Frame:
    """A value: nothing that the world does later changes it."""

    tick: int
    width: float
    height: float
    source: Fighters | FighterCopy
    fallen: Fighters
    """Bodies that the world has removed, while they fade."""
    layers: tuple[Layer, ...]
    """From the ground up."""
    kinds: tuple[str, ...]
    shapes: tuple[int, ...]
    """For each kind, a place in `SHAPES`."""
    sheets: tuple[Sheet | None, ...]
    """For each kind, its own sprite, which is drawn in place of its shape unless it is far off."""
    team_colours: tuple[Colour, ...]
    rules: tuple[str, ...]
    pictures: Mapping[str, Picture]
    """By the names that sprites and tiles give."""
    drawn: Drawn
    """What rules drew, for whomever the viewer asked. The layer "drawn" has the same as shapes."""
    behind: float = 0.0
    """How far before `tick` it is, from 0 to 1. The fighters and their shots have been moved back by that much."""
    neighbours: tuple[tuple[Vec, "Frame"], ...] = ()
    """Other arenas in view, each with the place of its centre. A region has its own `tick`."""

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def fighters(self) -> Fighters:
        return self.source.read() if isinstance(self.source, FighterCopy) else self.source
