"""Where each place of a formation lies. Places are numbered from the front, and distances are in spacings."""

import math

FORMATIONS = ("line", "column", "wedge", "ring")
LINE, COLUMN, WEDGE, RING = range(4)
_SMALLEST_RING = 1.3  # leaves room for someone in the middle
_FEWER_INSIDE = 7  # places that a ring has less than the one around it


def usual_files(shape: int, size: int) -> int:
    """How many stand abreast, unless told otherwise. Of a ring, how many are on the outside."""
    if shape == COLUMN:
        return min(max(round(math.sqrt(size) / 2.5), 2), size)
    return math.ceil((math.sqrt(8 * size + 1) - 1) / 2) if shape == WEDGE else size


def fewest_files(shape: int, size: int) -> int:
    """A ring must have room inside for the rest."""
    return min(math.ceil(math.sqrt(2 * _FEWER_INSIDE * size)) + 4, size) if shape == RING else 1


def radius_of(files: int) -> float:
    return max(files / math.tau, _SMALLEST_RING)


def width_of(shape: int, files: int) -> float:
    return 2 * radius_of(files) if shape == RING else files - 1.0


def offset_of(shape: int, place: int, size: int, files: int) -> tuple[float, float]:
    """How far to the left of the front's middle, and how far behind it."""
    if shape == RING:
        return _in_ring(place, size, files)
    point = files * (files - 1) // 2 if shape == WEDGE else 0  # the places in ranks that are not of full width
    if place < point:
        rank = int((math.sqrt(8 * place + 1) - 1) / 2)
        first, room = rank * (rank + 1) // 2, rank + 1
    else:
        behind = (place - point) // files
        rank, first, room = behind + (files - 1) * (shape == WEDGE), point + behind * files, files
    return (min(room, size - first) - 1) / 2 - (place - first), float(rank)


def _in_ring(place: int, size: int, files: int) -> tuple[float, float]:
    radius = radius_of(files)
    while place >= files:
        place, size = place - files, size - files
        has_room_inside = files > 2 * _FEWER_INSIDE
        files, radius = (files - _FEWER_INSIDE, radius - 1) if has_room_inside else (size, size / math.tau / 2)
    angle = math.tau * place / min(files, size)
    return radius * math.sin(angle), -radius * math.cos(angle)
