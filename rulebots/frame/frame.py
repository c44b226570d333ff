"""One picture of a world."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rulebots.core.vec import Vec
from rulebots.frame.fighters import FighterCopy, Fighters
from rulebots.frame.shapes import Picture, Shape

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
    size: float
    source: Fighters | FighterCopy
    fallen: Fighters
    """Bodies that the world has removed, while they fade."""
    layers: tuple[Layer, ...]
    """From the ground up."""
    kinds: tuple[str, ...]
    shapes: tuple[int, ...]
    """For each kind, a place in `SHAPES`."""
    rules: tuple[str, ...]
    pictures: Mapping[str, Picture]
    """By the names that sprites and tiles give."""
    neighbours: tuple[tuple[Vec, "Frame"], ...] = ()
    """Other arenas in view, each with the place of its centre. A region has its own `tick`."""

    @property
    def fighters(self) -> Fighters:
        return self.source.read() if isinstance(self.source, FighterCopy) else self.source
