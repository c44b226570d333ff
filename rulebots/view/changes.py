"""What the window can do to a world. Each change is plain data, so that it can be logged and replayed."""

from dataclasses import dataclass
from typing import Protocol

from rulebots.world.world import World


class Change(Protocol):
    def apply(self, world: World) -> None: ...


@dataclass(frozen=True)
class Spawn:
    """Fighters at seeded random places."""

    team: int
    count: int = 1

    def apply(self, world: World) -> None:
        world.factory.create_many(self.team, self.count)


@dataclass(frozen=True)
class Place:
    """One fighter at a chosen place."""

    team: int
    position: tuple[float, float]

    def apply(self, world: World) -> None:
        world.factory.create(self.team, self.position)
