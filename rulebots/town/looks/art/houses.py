"""Twenty styles of house. Each has a roof colour and an outline of its own, so that it is known from afar."""

from collections.abc import Callable
from typing import NamedTuple

from rulebots.frame.palette import Colour
from rulebots.town.looks.art.canvas import (
    BRICK,
    DARK,
    EARTH,
    FLOWERS,
    GOLD,
    LAWN,
    MARBLE,
    PAVING,
    PLASTER,
    STONE,
    WOOD,
    Canvas,
    shade,
    spaced,
)

_SAND, _GRAVEL = (222, 190, 134), (206, 194, 164)


def _hut(c: Canvas, roof: Colour, x: float, y: float) -> None:
    radius = 0.23 + 0.012 * c.variant
    c.tower(x + 0.36, y + 0.22, radius, 0.16, (150, 116, 78), c.varied(roof))
    c.disc(DARK, x + 0.32, y + 0.155, 0.042, 1.4)


def _shack(c: Canvas, roof: Colour, x: float, y: float) -> None:
    c.block((x + 0.05, y + 0.06, 0.58, 0.36), 0.8, (150, 136, 116), roof, "ridge", "door planks blind")
    for left, up in c.scattered(x + 0.1, y + 0.32, 0.34, 0.08, 2):
        c.rect(c.varied((150, 118, 82), 0.2), left, up, 0.13, 0.09, edge=0.7)


def _cabin(c: Canvas, roof: Colour, x: float, y: float) -> None:
    c.block((x + 0.06, y + 0.04, 0.56, 0.38), 0.9, (190, 136, 78), roof, "gable", "door courses")


def _croft(c: Canvas, roof: Colour, x: float, y: float) -> None:
    c.block((x, y + 0.06, 0.68, 0.42), 0.9, MARBLE, roof, "hip", "door chimney")


def _cottage(c: Canvas, roof: Colour, x: float, y: float) -> None:
    c.block((x + 0.02, y + 0.04, 0.64, 0.44), 1, PLASTER, roof, "ridge", "door beams chimney")


def _stone_cottage(c: Canvas, roof: Colour, x: float, y: float) -> None:
    c.block((x, y + 0.16, 0.7, 0.42), 1.1, STONE, roof, "ridge", "courses chimney")
    c.block((x + 0.34 * (c.variant % 2), y, 0.36, 0.24), 1, STONE, roof, "gable", "door courses")


def _row_house(c: Canvas, roof: Colour, x: float, y: float) -> None:
    for left in (x - 0.04, x + 0.36):
        c.block((left, y, 0.4, 0.5), 2, c.varied(BRICK, 0.15), roof, "ridge", "door courses chimney")


def _gabled_house(c: Canvas, roof: Colour, x: float, y: float) -> None:
    wall = (PLASTER, MARBLE, (236, 200, 170), (226, 220, 160))[c.variant % 4]
    c.block((x, y, 0.7, 0.46), 2.1, wall, roof, "gable", "door beams chimney")


def _lodging_house(c: Canvas, roof: Colour) -> None:
    c.ground(EARTH)
    c.block((0.14, 0.85, 1.72, 0.75), 2, PLASTER, roof, "ridge", "door beams chimney")
    c.block((c.either(0.14, 0.62), 0.2, 0.62, 0.7), 2, PLASTER, roof, "gable", "door beams")
    c.barrel(c.either(1.05), 0.55)
    c.tree(c.either(1.6), 0.2, 0.18)


def _tenement(c: Canvas, roof: Colour) -> None:
    c.ground(shade(PAVING, 0.8))
    c.block((c.either(0.12, 1.0), 0.5, 1.0, 1.05), 4, c.varied(BRICK), roof, "flat", "door chimney")
    c.block((c.either(1.08, 0.8), 0.2, 0.8, 1.15), 3, c.varied(_SAND), roof, "flat", "door chimney")
    for at in spaced(c.either(0.15, 0.8), 0.8, 0.16):
        c.rect(c.varied(FLOWERS[round(at * 6 + c.variant) % 4]), at - 0.05, 0.2, 0.1, 0.12)
    c.line(DARK, 0.012, (c.either(0.12), 0.32), (c.either(1.08), 0.32))


def _courtyard_house(c: Canvas, roof: Colour) -> None:
    c.ground(_GRAVEL)
    c.block((0.12, 1.3, 1.76, 0.48), 1.6, _SAND, roof, "hip", "chimney")
    for left in (0.12, 1.46):
        c.block((left, 0.4, 0.42, 0.95), 1, _SAND, roof, "gable", "")
    c.tree(1.0, 0.92, 0.16, FLOWERS[c.variant]) if c.variant % 2 else c.fountain(1.0, 1.02, 0.2)
    c.block((0.12, 0.12, 1.76, 0.36), 1, _SAND, roof, "hip", "gate")


def _townhouse(c: Canvas, roof: Colour) -> None:
    c.ground(PAVING)
    walls = ((238, 196, 186), MARBLE, (190, 210, 226), (238, 218, 150))
    for place, left in enumerate((0.12, 0.71, 1.3)):
        c.block((left, 0.36, 0.58, 0.95), 3, walls[(place + c.variant) % 4], roof, "gable", "door")
        c.bed(left + 0.06, 0.1, 0.46, 0.14)


def _merchants_house(c: Canvas, roof: Colour) -> None:
    c.ground(PAVING)
    c.block((c.either(0.12, 1.45), 0.5, 1.45, 0.95), 3, PLASTER, roof, "hip", "gate dormers chimney")
    c.tower(c.either(1.62), 0.5, 0.24, 0.95, PLASTER, roof)
    c.crate(c.either(0.2, 0.16), 0.14)
    c.bed(0.7, 0.1, 0.6, 0.16)


def _grounds(c: Canvas, drive: float) -> None:
    c.ground(shade(LAWN, 0.66))
    c.ground(LAWN, 0.1, 0.1, c.size - 0.2, c.size - 0.2)
    c.ground(_GRAVEL, c.size / 2 - 0.17, 0.0, 0.34, drive, radius=0)


def _hall(c: Canvas, roof: Colour) -> None:
    _grounds(c, 1.2)
    c.tree(c.either(0.4), 2.5, 0.24)
    c.block((0.25, 1.3, 2.5, 1.05), 2, PLASTER, roof, "ridge", "beams chimney dormers")
    c.block((1.05, 0.95, 0.9, 0.75), 2, PLASTER, roof, "gable", "gate beams")
    c.bed(c.either(0.3, 0.8), 0.35, 0.8, 0.4)
    c.tree(c.either(2.35), 0.35, 0.27)


def _villa(c: Canvas, roof: Colour) -> None:
    _grounds(c, 1.8)
    c.block((0.25, 1.75, 2.5, 0.8), 2, MARBLE, roof, "hip", "door")
    c.block((c.either(0.25, 0.8), 0.6, 0.8, 1.15), 1.4, MARBLE, roof, "gable", "columns")
    c.pool(c.either(1.82, 0.85), 0.8, 0.85, 0.65)
    for at in spaced(c.either(1.8, 1.0), 1.0, 0.25):
        c.cypress(at, 0.22)


def _manor(c: Canvas, roof: Colour) -> None:
    _grounds(c, 1.4)
    c.block((0.45, 1.35, 2.1, 1.0), 3, BRICK, roof, "hip", "gate courses chimney dormers")
    for at in (0.46, 2.54):
        c.tower(at, 1.35, 0.29, 0.95, BRICK, roof)
    c.bed(c.either(0.3, 0.85), 0.3, 0.85, 0.55)
    c.tree(c.either(2.3), 0.3, 0.22, FLOWERS[0])


def _mansion(c: Canvas, roof: Colour) -> None:
    _grounds(c, 1.6)
    c.block((0.3, 1.65, 2.4, 0.9), 3, MARBLE, roof, "hip", "dormers chimney")
    for left in (0.2, 2.1):
        c.block((left, 0.9, 0.7, 0.95), 3, MARBLE, roof, "hip", "")
        c.bed(left + 0.04, 0.28, 0.62, 0.36)
    c.block((1.12, 1.45, 0.76, 0.35), 2.4, MARBLE, roof, "gable", "columns")
    c.fountain(1.5, 0.75, 0.3)


def _great_house(c: Canvas, roof: Colour) -> None:
    _grounds(c, 2.3)
    c.ground(_GRAVEL, 1.1, 1.2, 1.8, 1.2)
    c.block((0.3, 2.35, 3.4, 1.1), 3, _SAND, roof, "hip", "dormers chimney")
    for left in (0.25, 2.9):
        c.block((left, 1.2, 0.85, 1.35), 3, _SAND, roof, "gable", "door")
    c.block((1.6, 2.15, 0.8, 0.7), 5, _SAND, roof, "hip", "gate")
    c.flag(2.0, 3.63, FLOWERS[c.variant])
    c.bed(c.either(0.35, 1.25), 0.35, 1.25, 0.55)
    for at in spaced(c.either(2.35, 1.4), 1.4, 0.46):
        c.tree(at, 0.35, 0.2)


def _palace(c: Canvas, roof: Colour) -> None:
    _grounds(c, 2.0)
    c.ground(_GRAVEL, 0.2, 1.45, 3.6, 0.7)
    for at in (0.55, 3.45):
        c.tower(at, 3.1, 0.27, 0.9, MARBLE, roof)
    c.block((0.5, 2.0, 3.0, 1.1), 3, MARBLE, roof, "hip", "dormers")
    c.tower(2.0, 3.1, 0.4, 0.5, MARBLE, roof)
    c.block((1.45, 1.75, 1.1, 0.45), 3, MARBLE, roof, "gable", "columns")
    for at in (0.52, 3.48):
        c.tower(at, 1.95, 0.32, 1.0, MARBLE, roof)
        c.flag(at, 3.5, GOLD)
    for left in (0.4, 2.4):
        (c.bed if c.variant % 2 else c.pool)(left, 0.5, 1.2, 0.65)
    for at in (0.25, 1.72, 2.28, 3.75):
        c.cypress(at, 0.2)


def _estate(c: Canvas, roof: Colour) -> None:
    _grounds(c, 2.2)
    c.ground(_GRAVEL, 1.1, 0.55, 1.8, 1.8, radius=0.6)
    c.block((0.3, 2.35, 3.4, 1.05), 3, MARBLE, roof, "hip", "dormers")
    c.tower(2.0, 3.4, 0.52, 0.35, MARBLE, roof, dome=True)
    c.block((1.3, 2.05, 1.4, 0.5), 3, MARBLE, roof, "gable", "columns")
    for left in (0.22, 2.98):
        c.block((left, 1.35, 0.8, 1.15), 2.4, MARBLE, shade(MARBLE, 0.85), "flat", "columns")
        c.tower(left + 0.4, 2.3, 0.28, 0.22, MARBLE, roof, dome=True)
        (c.pool if c.variant % 2 else c.bed)(left + 0.1, 0.5, 0.62, 0.55)
    c.fountain(2.0, 1.25, 0.45)
    for at in (1.2, 1.65, 2.35, 2.8):
        c.cypress(at, 0.18)


class Style(NamedTuple):
    size: int
    roof: Colour
    paint: Callable[..., None]
    """Those of size 1 are also told where, since several may share a plot."""


STYLES = (
    Style(1, (190, 164, 100), _hut),
    Style(1, (172, 176, 176), _shack),
    Style(1, (92, 56, 38), _cabin),
    Style(1, (226, 194, 104), _croft),
    Style(1, (218, 124, 64), _cottage),
    Style(1, (104, 124, 150), _stone_cottage),
    Style(1, (84, 80, 90), _row_house),
    Style(1, (186, 62, 54), _gabled_house),
    Style(2, (146, 100, 62), _lodging_house),
    Style(2, (132, 128, 126), _tenement),
    Style(2, (210, 106, 68), _courtyard_house),
    Style(2, (142, 76, 104), _townhouse),
    Style(2, (52, 138, 142), _merchants_house),
    Style(3, (140, 52, 48), _hall),
    Style(3, (238, 146, 84), _villa),
    Style(3, (78, 86, 104), _manor),
    Style(3, (66, 112, 196), _mansion),
    Style(4, (98, 182, 156), _great_house),
    Style(4, (134, 88, 190), _palace),
    Style(4, (232, 186, 62), _estate),
)


def paint_house(style: Style, c: Canvas) -> None:
    """A small style on a larger canvas is a merged house: three homes round a yard."""
    if style.size > 1:
        style.paint(c, style.roof)
        return
    rank = STYLES.index(style)
    yard = EARTH if rank < 4 else LAWN if rank < 6 else shade(PAVING, 0.9)
    if c.size == 1:
        c.ground(yard, 0.08, 0.06, 0.84, 0.72, radius=0.3 if rank < 4 else 0.08)
        if c.variant >= 2 and rank < 6:
            c.tree(c.either(0.8), 0.62, 0.14)
        style.paint(c, style.roof, 0.14 + (0.03 - 0.06 * (c.variant % 2)) * (rank < 6), 0.12 + 0.03 * (c.variant % 3))
        if c.variant < 2 and rank < 6:
            c.fence(c.either(0.58, 0.34), 0.03, 0.34)
        return
    c.ground(yard, 0.07, 0.07, 1.86, 1.8, radius=0.3 if rank < 4 else 0.08)
    for x, y in ((0.2, 1.12), (1.1, 1.06), (c.either(0.18, 0.7), 0.2)):
        style.paint(c, style.roof, x, y)
    c.tree(c.either(1.65), 0.5, 0.19)
    c.barrel(c.either(1.2), 0.6)
    c.bed(c.either(1.1, 0.42), 0.25, 0.42, 0.2) if rank >= 4 else c.crate(c.either(1.2, 0.16), 0.28)
    c.fence(c.either(1.05, 0.8), 0.07, 0.8, WOOD if rank < 4 else MARBLE)


def paint_plot(c: Canvas) -> None:
    """Where nobody lives yet."""
    c.ground(shade(EARTH, 0.95), 0.14, 0.14, 0.72, 0.72)
    corners = (0.14, 0.86), (0.86, 0.86), (0.86, 0.14), (0.14, 0.14)
    c.line(PLASTER, 0.016, *((x, y + 0.07) for x, y in (*corners, corners[0])))
    for x, y in corners:
        c.line(_SAND, 0.04, (x, y), (x, y + 0.12))


def paint_ruin(c: Canvas) -> None:
    span = c.size - 0.4
    c.ground((58, 52, 48), 0.06, 0.06, c.size - 0.12, c.size - 0.12, radius=0.25)
    for x, y in c.scattered(0.12, 0.2, span - 0.15, span - 0.1, c.size**2 + 1):
        teeth = (x + 0.36, y + 0.1), (x + 0.26, y + 0.14), (x + 0.2, y + 0.3), (x + 0.1, y + 0.24), (x, y + 0.36)
        c.poly(c.varied(shade(STONE, 0.7), 0.2), (x, y), (x + 0.36, y), *teeth, edge=0.5)
    for x, y in c.scattered(0.15, 0.12, span, span, 7 * c.size**2):
        c.crate(x, y, c.varied(shade(STONE, 0.72), 0.3), 0.08)
    for x, y in c.scattered(0.15, 0.15, span - 0.1, span, 2 * c.size**2):
        c.line((30, 24, 22), 0.04, (x, y), (x + 0.25, y + 0.3 * (x * 17 % 1) - 0.1))
