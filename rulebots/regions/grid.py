"""Where regions lie. They are numbered row by row from the top left, as a map is written."""

from dataclasses import dataclass

from rulebots.engine.chance import SPAWN, chance
from rulebots.regions.section import Settings

EAST, NORTH, WEST, SOUTH = range(4)
STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))
"""By edge, the way over it. As in an arena, y runs upwards."""


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    biomes: tuple[str, ...]

    def beside(self, region: int, right: int, up: int) -> int:
        row, column = divmod(region, self.columns)
        return (row - up) % self.rows * self.columns + (column + right) % self.columns


def lay_out(settings: Settings, seed: int) -> Grid:
    """A map is repeated or cut to fit the grid. Without one, biomes get equal shares in a seeded order."""
    (columns, rows), drawn, names = settings.shape, settings.map, settings.names
    if drawn:
        biomes = [drawn[row % len(drawn)][column % len(drawn[0])] for row in range(rows) for column in range(columns)]
    else:
        order = sorted(range(columns * rows), key=lambda region: chance(seed, region, 1, SPAWN))
        biomes = [names[place % len(names)] for place in order]
    return Grid(columns, rows, tuple(biomes))


def seed_of(seed: int, region: int) -> int:
    return int(chance(seed, region, 0, SPAWN) * 2**53)
