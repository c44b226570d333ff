"""Building and demolishing, as changes that the workbench can log and replay."""

from dataclasses import dataclass
from typing import NamedTuple

from rulebots.core.errors import InputError
from rulebots.town.catalogue import ROAD, ROAD_COST, a, design_of
from rulebots.town.land import Land, Tile
from rulebots.world.world import World

Point = tuple[float, float]


class Quote(NamedTuple):
    tiles: list[Tile]
    """The bottom left of each that would be built."""
    cost: int
    refusal: str | None


def quote(land: Land, side: int, kind: str, start: Tile, end: Tile, *, strict: bool = False) -> Quote:
    """A road goes along and then up, and the rest fill the rectangle. Unless `strict`, they skip what is taken."""
    size, cost = (1, ROAD_COST) if kind == ROAD else (design_of(kind).size, design_of(kind).cost)
    if start != end and not strict:
        start, end = ((min(max(row, 0), side - 1), min(max(column, 0), side - 1)) for row, column in (start, end))
    for tile in (start, end):
        if not (min(tile) >= 0 and max(tile) < side):
            return Quote([], 0, _refusal(land, kind, tile))
    rows, columns = (
        range(one, other + 1, size) or range(one, other - 1, -size) for one, other in zip(start, end, strict=True)
    )
    if kind == ROAD:
        tiles = [*((start[0], column) for column in columns), *((row, end[1]) for row in rows[1:])]
    else:
        tiles = [(row, column) for row in rows for column in columns]
    found = {tile: land.obstacle(kind, *tile) for tile in tiles}
    free = [tile for tile in tiles if found[tile] is None]
    blocked = [tile for tile in tiles if found[tile] and not (kind == ROAD and found[tile] == "would overlap a road")]
    if (strict and blocked) or not (free or strict):
        return Quote([], 0, _refusal(land, kind, (blocked or tiles)[0]))
    return Quote(free, cost * len(free), None)


def _refusal(land: Land, kind: str, tile: Tile) -> str:
    x, y = land.corner(*tile)
    return f"{a(kind)} at ({x:g}, {y:g}) {land.obstacle(kind, *tile)}"


def carry_out(land: Land, kind: str, offer: Quote) -> None:
    if offer.refusal:
        raise InputError(offer.refusal)
    for tile in offer.tiles:
        land.add(kind, *tile)


@dataclass(frozen=True)
class Build:
    kind: str
    at: Point
    to: Point | None = None

    def apply(self, world: World) -> None:
        world.systems["town"].build(self.kind, self.at, self.to)


@dataclass(frozen=True)
class Demolish:
    at: Point
    to: Point | None = None

    def apply(self, world: World) -> None:
        world.systems["town"].demolish(self.at, self.to)
