"""A whole world's state, between two ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulebots.engine.snapshot import Snapshot
from rulebots.systems.system import System
from rulebots.world.drawings import Strokes


@dataclass(frozen=True, kw_only=True)
class WorldSnapshot(Snapshot):
    code: Mapping[str, type[System]] = field(default_factory=dict)
    """Each system's class, since a live edit can change it."""
    strokes: tuple[Strokes, ...] = ()
    """What rules drew, so that a rewind shows it. A save leaves it out."""
    parts: tuple[Snapshot, ...] = ()
    """Of a world that has parts. Its own arrays then say only how they stand to one another."""

    @property
    def arenas(self) -> tuple[Snapshot, ...]:
        """One for each of `world.parts`."""
        return self.parts or (self,)
