"""One region, in whichever process it is played."""

from collections.abc import Mapping
from typing import Any

from rulebots.world.world import World


def make_region(options: Mapping[str, Any], compile: bool, regions: int) -> World:
    """Each of so many `regions` takes every so-manyth id, and needs to ask none of the others."""
    world = World(**options, compile=compile, start=False)
    world.table.open_edges, world.table.id_step = 1, regions
    return world
