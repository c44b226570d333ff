"""What moves in a town: its walkers and its fires."""

from collections.abc import Iterator

import numpy as np

from rulebots.engine.columns import Array
from rulebots.engine.fields import NOBODY
from rulebots.frame import Circle, Line
from rulebots.frame.camera import Camera
from rulebots.frame.palette import EMBER, FLAME, NIGHT
from rulebots.town.catalogue import KINDS
from rulebots.town.columns import BURNING, PACE, Buildings
from rulebots.town.looks.art.services import LIVERIES
from rulebots.town.looks.art.sprites import luck_of

_WALKERS_FROM, _LIMBS_FROM = 9.0, 22.0  # pixels a tile
_MOST_FLAMES = 300  # beyond which each fire is only a glow
_COATS = np.array([LIVERIES.get(kind, NIGHT) for kind in KINDS])
_SKINS = np.array([(240, 200, 164), (214, 160, 116), (168, 112, 76), (118, 78, 54)])
_SMOKE = (52, 50, 54)


def middles(table: Buildings, tiles: Array) -> Array:
    return np.asarray(np.column_stack(np.divmod(tiles, table.side)[::-1]) + (0.5 - table.side / 2))


def _in_view(points: Array, camera: Camera, margin: float) -> Array:
    x, y, half_width, half_height = camera.extent
    return np.flatnonzero(
        (abs(points[:, 0] - x) < half_width + margin) & (abs(points[:, 1] - y) < half_height + margin)
    )


def walkers(table: Buildings, camera: Camera) -> Iterator[Line]:
    """Each glides to the tile that it has reached, in a lane of its own."""
    if camera.scale < _WALKERS_FROM:
        return
    slots = np.flatnonzero(table.array("walker") != NOBODY)
    slots = slots[_in_view(middles(table, table.array("walker")[slots]), camera, 1.5)]
    slots = slots[table.array("present")[slots] != 0]
    start, end = (middles(table, table.array(name)[slots]) for name in ("came_from", "walker"))
    share, luck = ((table.tick - 1 - table.array("shift")[slots]) % PACE + 1) / PACE, luck_of(table, slots)
    lane = np.column_stack([luck % 16 / 34 - 0.22, luck // 16 % 16 / 50 - 0.24])
    feet, coats = start + (end - start) * share[:, None] + lane, _COATS[table.array("kind")[slots]]
    if camera.scale < _LIMBS_FROM:
        yield Line(feet, np.add(feet, (0, 0.3)), 0.1 + 0.7 / camera.scale, NIGHT, 0.7)
    else:
        stride = np.sin(2 * np.pi * share)[:, None] * (end - start) * 0.08
        yield Line(feet, np.add(feet, (0.16, 0)), 0.06, NIGHT, 0.3)
        for side in (-1, 1):
            yield Line(feet + side * (stride + np.array([0.03, 0])), np.add(feet, (0, 0.12)), 0.03, _SMOKE)
        yield Line(np.add(feet, (0, 0.16)), np.add(feet, (0, 0.3)), 0.105, NIGHT, 0.7)
    yield Line(
        np.add(feet, (0, 0.15 * (camera.scale >= _LIMBS_FROM))),
        np.add(feet, (0, 0.2)),
        max(0.09, 1.8 / camera.scale),
        coats,
    )
    yield Circle(np.add(feet, (0, 0.34)), max(0.062, 1.5 / camera.scale), _SKINS[luck >> 8 & 3])


def fires(table: Buildings, camera: Camera) -> Iterator[Line]:
    slots = np.flatnonzero(table.array("state") == BURNING)
    slots = slots[_in_view(middles(table, table.array("tile")[slots]), camera, 5)]
    if not len(slots := slots[table.array("present")[slots] != 0]):
        return
    size = table.array("size")[slots]
    middle = middles(table, table.array("tile")[slots]) + (size[:, None] - 1) / 2
    yield Circle(middle, np.maximum(0.6 * size + 0.35, 4 / camera.scale), EMBER, 0.6, blur=0.8)
    if camera.scale < _WALKERS_FROM or (3 * size).sum() > _MOST_FLAMES:
        yield Circle(middle, 0.3 * size, FLAME, 0.9, blur=0.5)
        return
    fire = np.repeat(np.arange(len(slots)), 3 * size)
    place = np.arange(len(fire)) - fire.searchsorted(fire)
    luck = (luck_of(table, slots)[fire] * 1e-3 + place)[:, None] * (0.618, 0.414, 0.732) % 1
    root = middle[fire] + (luck[:, :2] - 0.5) * (size[fire, None] - 0.4) * (1, 0.7)
    bulk, time = 0.11 + 0.05 * size[fire], table.tick + 200 * luck[:, 2]
    for lag in (0.0, 0.5):
        age = (time / 100 + lag) % 1
        puff = root + np.column_stack([age**2 * 0.7, 0.3 + 1.6 * age])
        yield Circle(puff, bulk * (1.2 + 2 * age), _SMOKE, 0.6 * np.sin(np.pi * age), blur=0.7)
    tongue = np.column_stack([0.4 * np.sin(time / 5), 2.6 + 0.7 * np.sin(time / 3.1)]) * bulk[:, None]
    for colour, scale in ((EMBER, 1.0), (FLAME, 0.6)):
        for reach, width in ((0.3, 1.0), (0.65, 0.66), (1.0, 0.3)):
            yield Line(root, root + tongue * reach * scale, bulk * width * scale, colour, 0.9, blur=0.25)
